#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

namespace dlx::testing {

inline std::filesystem::path source_path(const std::string& relative) {
    return std::filesystem::path(DLX_SOURCE_DIR) / relative;
}

/// Public corpora that may lie beside the checkout.
inline std::filesystem::path shared_path(const std::string& relative) { return source_path("../shared/" + relative); }

inline std::string contents(const std::filesystem::path& path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

}  // namespace dlx::testing

#define DLX_REQUIRE_SHARED() \
    if (!std::filesystem::exists(dlx::testing::shared_path("corpora"))) GTEST_SKIP() << "../shared is missing"
