#pragma once

#include <functional>
#include <optional>
#include <span>

#include "search/search.hpp"
#include "symmetry/representatives.hpp"

namespace dlx::detail {

/// Orderly generation: the question that meets one solution of each class. It keeps nothing of those that it has met,
/// so any task can be done alone.
class Orderly : public BasicQuestion {
public:
    /// Receives a solution in ascending order, and its number of symmetries. Returns whether that counts.
    using Receiver = std::function<bool(const Solution&, const Count&)>;

    Orderly(const Problem& problem, const Group& group, const Budget& budget, Receiver receive);

    Verdict enter(Tree& tree);
    void solution(Tree& tree);
    void leave(Tree& tree) {
        if (settled_at_ >= tree.depth()) settled_at_ = unsettled;
    }
    [[nodiscard]] Tally tally() const { return {classes_}; }

private:
    static constexpr std::size_t unsettled = SIZE_MAX;

    Representatives::Standing follow(Tree& tree);
    bool is_beaten(Tree& tree);
    void charge(Tree& tree);

    Representatives representatives_;
    Receiver receive_;
    std::size_t settled_at_ = unsettled;  // The depth of the first node on the path that had no pivot.
    float effort_of_comparing_ = 0;       // Lately.
    std::uint64_t charged_ = 0;
    std::uint64_t classes_ = 0;
    Solution solution_;
};

}  // namespace dlx::detail
