#pragma once

#include <span>
#include <string>

#include "regress/runner.hpp"

namespace dlx::regress {

/// A JUnit XML report with one suite. A case's class is its file, and one that did not finish is skipped.
std::string to_junit(std::span<const Case> cases, std::span<const Verdict> verdicts);

}  // namespace dlx::regress
