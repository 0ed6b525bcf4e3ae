#pragma once

#include <string>

#include "dlx/why.hpp"
#include "techniques/arguments/conflict.hpp"
#include "techniques/arguments/narrow.hpp"

/// Reasons as people read them: a line that sums up, and then lines of detail.
namespace dlx::arguments {

std::string in_words(const Problem& problem, const Argument& argument, const ArgumentCheck& totals);
std::string in_words(const Problem& problem, const Conflict& conflict);
std::string in_words(const Problem& problem, const Clash& clash);

}  // namespace dlx::arguments
