#pragma once

#include <set>
#include <string>
#include <vector>

#include "regress/case.hpp"

namespace dlx::regress {

struct Corpus {
    std::vector<Case> cases;
    /// Every file that was read or named, also by the cases of other jobs.
    std::set<std::string> files;
};

/// The cases in these files and folders, each file once. What cannot be read becomes a case with a fault.
///
/// `job` may be null. Otherwise it picks the cases of manifests, and is the job of all other files.
Corpus gather(const std::vector<std::string>& paths, const Job* job);

}  // namespace dlx::regress
