#pragma once

#include <string>
#include <vector>

#include "regress/case.hpp"

namespace dlx::regress {

/// The cases in these files and folders, each file once. What cannot be read becomes a case with a fault.
///
/// `job` may be null. Otherwise it picks the cases of manifests, and is the job of all other files.
std::vector<Case> gather_cases(const std::vector<std::string>& paths, const Job* job);

}  // namespace dlx::regress
