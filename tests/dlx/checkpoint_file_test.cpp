#include "dlx/checkpoint_file.hpp"

#include <gtest/gtest.h>
#include <unistd.h>

#include <atomic>
#include <filesystem>
#include <thread>
#include <vector>

#include "dlx/search.hpp"

namespace dlx {
namespace {

std::string scratch_path() { return std::filesystem::temp_directory_path() / ("dlx-test-" + std::to_string(getpid())); }

TEST(CheckpointFile, CarriesASearchFromRunToRun) {
    Problem problem;
    for (int items = 0; items < 8; ++items) {
        const Item item = problem.add_primary();
        for (int copies = 0; copies < 2; ++copies) problem.add_option({item});
    }
    int runs = 0;
    CountResult result{Status::stopped, 0, {}};
    while (result.status == Status::stopped && ++runs < 100) {
        const CheckpointFile file(scratch_path());
        const Checkpoints checkpoints{.save = [&](const Checkpoint& saved) { file.save(saved); },
                                      .resume = file.load()};
        result = count(problem, {.engine = Engine::links, .checkpoints = checkpoints, .limits = {.work = 100 * runs}});
        if (result.status != Status::stopped) file.remove();
    }
    EXPECT_GT(runs, 1);
    EXPECT_EQ(result.count, 256);
    for (const char* suffix : {"", ".new", ".lock"}) EXPECT_FALSE(std::filesystem::exists(scratch_path() + suffix));
}

TEST(CheckpointFile, IsNeverHeldTwice) {
    std::atomic<int> holders = 0;
    std::atomic<int> overlaps = 0;
    std::atomic<int> turns = 0;
    const auto take_turns = [&] {
        while (turns < 5000) {
            try {
                const CheckpointFile file(scratch_path());
                if (++holders > 1) ++overlaps;
                std::this_thread::yield();
                ++turns;
                --holders;
            } catch (const Error&) {
                continue;  // The others kept it busy.
            }
        }
    };
    std::vector<std::jthread> threads(16);
    for (std::jthread& thread : threads) thread = std::jthread(take_turns);
    threads.clear();
    EXPECT_EQ(overlaps, 0);
}

}  // namespace
}  // namespace dlx
