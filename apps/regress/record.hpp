#pragma once

#include <cstddef>
#include <fstream>
#include <optional>
#include <string>

#include "regress/case.hpp"
#include "support/output.hpp"

namespace dlx::regress {

/// Writes results into the slots of their cases, replacing each file whole. Throws `app::Failure`.
class Recorder {
public:
    /// The cases of one file must come together, and in its order.
    void add(const Case& entry, const std::string& text);
    /// Completes the last file.
    void finish();

private:
    void copy_up_to(std::size_t offset);

    std::string file_;
    Stamp stamp_;
    std::ifstream old_;
    std::size_t position_ = 0;
    std::optional<app::Output> revised_;
};

}  // namespace dlx::regress
