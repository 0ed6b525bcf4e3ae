#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "questions/count/memo.hpp"
#include "search/root.hpp"
#include "symmetry/labelling.hpp"

namespace dlx::detail {

/// Looks for the symmetries of a count's root, and plans how to use them. All threads share one.
class Survey {
public:
    struct Plan {
        explicit Plan(MemoryPool& pool) : counts(pool) {}

        /// What the survey took, as a guide to what a canonical form may.
        std::uint64_t work = 0;
        bool is_symmetric = false;
        /// The items to branch on first, and by item the place among them, or their number for any other.
        std::vector<Item> sweep;
        std::vector<std::uint32_t> places;
        /// By place: whether residuals are most alike there.
        std::vector<bool> waists;
        /// By canonical form.
        Memo counts;
    };

    explicit Survey(const Root& root);

    /// Null until it is finished.
    [[nodiscard]] Plan* plan() const { return published_.load(std::memory_order_acquire); }
    /// The work below which it would not begin.
    [[nodiscard]] std::uint64_t least_work() const { return least_work_; }
    /// Works for a `slice`, but not past `allowance` in all. Returns the work done: 0 if there was none to do.
    std::uint64_t advance(std::uint64_t allowance, std::uint64_t slice);

private:
    void make_plan();
    [[nodiscard]] std::vector<Vertex> choose_sweep() const;

    const Root& root_;
    std::uint64_t least_work_ = 0;
    std::mutex mutex_;
    std::optional<ProblemGraph> drawing_;
    std::optional<Labelling> labelling_;
    std::unique_ptr<Plan> plan_;
    std::atomic<Plan*> published_ = nullptr;
};

}  // namespace dlx::detail
