#include "common/cpu_quota.hpp"

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <string>

namespace dlx::testing {
namespace {

/// For a process in these groups, with these files under /sys/fs/cgroup.
unsigned quota_with(const std::string& groups, std::map<std::string, std::string> files) {
    namespace fs = std::filesystem;
    std::string root = fs::temp_directory_path() / "dlx-quota-XXXXXX";
    if (mkdtemp(root.data()) == nullptr) return 0;
    files["../../../proc/self/cgroup"] = groups;
    for (const auto& [name, text] : files) {
        const fs::path path = (fs::path(root) / "sys/fs/cgroup" / name).lexically_normal();
        fs::create_directories(path.parent_path());
        std::ofstream(path) << text << '\n';
    }
    const unsigned quota = cpu_quota(root);
    fs::remove_all(root);
    return quota;
}

TEST(CpuQuota, IsReadFromVersionTwo) {
    EXPECT_EQ(quota_with("0::/", {{"cpu.max", "100000 100000"}}), 1U);
    EXPECT_EQ(quota_with("0::/", {{"cpu.max", "max 100000"}}), no_cpu_quota);
    EXPECT_EQ(quota_with("0::/a/b", {{"a/cpu.max", "250000 100000"}, {"a/b/cpu.max", "800000 100000"}}), 3U);
    EXPECT_EQ(quota_with("0::/a/b", {{"a/b/cpu.max", "1000 100000"}}), 1U);
    EXPECT_EQ(quota_with("0::/a", {{"other/cpu.max", "1000 100000"}}), no_cpu_quota);
}

TEST(CpuQuota, IsReadFromVersionOne) {
    const std::string groups = "5:cpuset:/x\n4:cpu,cpuacct:/docker/1f\n0::/";
    EXPECT_EQ(quota_with(groups, {{"cpu/cpu.cfs_quota_us", "200000"}, {"cpu/cpu.cfs_period_us", "100000"}}), 2U);
    EXPECT_EQ(quota_with(groups, {{"cpu/cpu.cfs_quota_us", "-1"}, {"cpu/cpu.cfs_period_us", "100000"}}), no_cpu_quota);
    EXPECT_EQ(quota_with(groups, {{"cpu/x/cpu.cfs_quota_us", "1"}, {"cpu/x/cpu.cfs_period_us", "1"}}), no_cpu_quota);
}

}  // namespace
}  // namespace dlx::testing
