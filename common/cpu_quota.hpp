#pragma once

/// A container's share of the processors, which Linux keeps in its control groups.

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <limits>
#include <string>

namespace dlx {

inline constexpr unsigned no_cpu_quota = std::numeric_limits<unsigned>::max();

/// Of one group, in whole cores rounded up. A group without a quota has "max" in version 2, and -1 in version 1.
inline unsigned cpu_quota_of_group(const std::string& folder) {
    std::int64_t quota = 0;
    std::int64_t period = 0;
    if (!(std::ifstream(folder + "/cpu.max") >> quota >> period)) {
        std::ifstream(folder + "/cpu.cfs_quota_us") >> quota;
        std::ifstream(folder + "/cpu.cfs_period_us") >> period;
    }
    if (quota <= 0 || period <= 0) return no_cpu_quota;
    return static_cast<unsigned>(std::min<std::int64_t>((quota - 1) / period + 1, no_cpu_quota));
}

/// The least quota of the process's group and of those above it. A container may see its own group as the topmost.
inline unsigned cpu_quota(const std::string& root = "") {
    unsigned least = no_cpu_quota;
    std::ifstream groups(root + "/proc/self/cgroup");
    for (std::string id, controllers, path;
         std::getline(groups, id, ':') && std::getline(groups, controllers, ':') && std::getline(groups, path);) {
        const bool is_version_2 = controllers.empty();
        if (!is_version_2 && ("," + controllers + ",").find(",cpu,") == std::string::npos) continue;
        const std::string mount = root + (is_version_2 ? "/sys/fs/cgroup" : "/sys/fs/cgroup/cpu");
        if (!path.ends_with('/')) path += '/';
        for (std::size_t slash = path.find('/'); slash != std::string::npos; slash = path.find('/', slash + 1)) {
            least = std::min(least, cpu_quota_of_group(mount + path.substr(0, slash)));
        }
    }
    return least;
}

}  // namespace dlx
