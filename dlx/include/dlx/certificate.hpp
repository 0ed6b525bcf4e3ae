#pragma once

/// A certificate is a counting argument as text, in the names of the items. docs/why.md has the format. Any
/// thread may call these functions.

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dlx/why.hpp"

namespace dlx {

/// The names of an argument's items, from the highest number down.
using NamesByNumber = std::map<std::int32_t, std::vector<std::string>, std::greater<>>;
[[nodiscard]] NamesByNumber names_by_number(const Problem& problem, const Argument& argument);

/// Each line of `remarks` becomes a comment.
[[nodiscard]] std::string write_certificate(const Problem& problem, const Argument& argument,
                                            std::string_view remarks = {});

/// What `read_certificate` found. `check_argument` says whether it proves anything.
struct Certificate {
    Argument argument;
    /// The first name that is no item of the problem. The text is then sound, but about another problem.
    std::optional<std::string> stranger;
};

/// Throws `ParseError` for text that is not a certificate.
[[nodiscard]] Certificate read_certificate(std::string_view text, const Problem& problem);

}  // namespace dlx
