#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>
#include <optional>
#include <vector>

#include "common/budget.hpp"
#include "techniques/local_search/partial_search.hpp"
#include "techniques/local_search/written_options.hpp"

namespace dlx::detail {

/// The local searches that run beside the branch and bound of `partial`, on its threads. They get most of the work for
/// as long as they keep finding better choices, and a little after that.
class Improver {
public:
    /// The problem, the settings and the budget must outlive it. It heeds the forced and forbidden options.
    Improver(const Problem& problem, std::vector<ItemTerms> terms, std::optional<Cost> better_than,
             const Settings& settings, const Budget& budget);

    /// Notes so much work of the branch and bound, and takes any turn that is due. Returns a choice if it has a new
    /// best one. Any thread may call it.
    std::optional<Solution> keep_up_with(double ticks);

    /// The best choice so far. Only while no thread is at work.
    [[nodiscard]] const std::optional<Solution>& choice() const { return choice_; }

private:
    struct Lane {
        std::mutex mutex;
        Solution forced;
        Cost fixed_cost = 0;  // Of what the search leaves out.
        std::optional<PartialSearch<WrittenOptions>> search;
    };

    [[nodiscard]] bool is_due() const;
    void start(Lane& lane);
    bool take_turn(Lane& lane);

    const Problem& problem_;
    std::vector<ItemTerms> terms_;
    const Settings& settings_;
    const Budget& budget_;
    std::array<Lane, 4> lanes_;  // More would each take memory, and seldom win.

    std::atomic<bool> is_over_ = false;
    std::atomic<Ticks> theirs_ = 0;
    std::atomic<Ticks> ours_ = 0;
    std::atomic<Ticks> ours_at_record_ = 0;

    std::mutex record_mutex_;
    std::optional<Solution> choice_;
    Cost to_beat_;
};

}  // namespace dlx::detail
