#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "regress/case.hpp"

namespace dlx::regress {

inline constexpr std::string_view manifest_mark = "dlx-regress";
inline constexpr int manifest_version = 1;

struct Manifest {
    struct Include {
        std::size_t line;
        std::string path;
    };

    std::vector<Case> cases;
    std::vector<Include> includes;
};

/// Whether one of the lines begins with the mark.
bool is_manifest(std::string_view text);

/// Reads the text of `file`, to whose folder its paths are relative. A bad line becomes a case with a fault.
/// Throws `ParseError` unless the text has a version that we know.
Manifest read_manifest(std::string_view text, const std::string& file);

}  // namespace dlx::regress
