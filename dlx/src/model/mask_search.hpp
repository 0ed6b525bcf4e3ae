#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "model/brancher.hpp"
#include "model/network.hpp"
#include "model/prepared.hpp"
#include "search/worker.hpp"

namespace dlx::modelling {

/// Backtracking over bit masks of values. It gives a variable a value, and then takes that away. Its tasks and
/// solutions are in the options of the model's skeleton.
class MaskSearch final : public detail::Worker {
public:
    /// Is given each solution, and says whether it counts.
    using Receiver = std::function<bool(Values)>;

    /// The model must outlive it. Without a receiver it only counts. With a seed other than 0 it guesses at random.
    MaskSearch(const Prepared& model, Receiver receive, std::uint64_t seed);

    /// Has it try this value first, wherever it can.
    void prefer(Option option);

    void begin(const detail::Task& task) override;
    void follow(const Solution& solution) override;
    void abandon() override;
    bool advance(std::uint64_t nodes, const std::atomic<bool>& interrupt) override;
    [[nodiscard]] detail::Task snapshot() const override;
    [[nodiscard]] std::size_t barren_depth() const override { return std::min(barren_depth_, frames_.size()); }
    [[nodiscard]] std::uint32_t spare() const override;
    detail::Task split() override;

    [[nodiscard]] std::uint64_t nodes() const override { return nodes_; }
    [[nodiscard]] double ticks() const override { return static_cast<double>(network_.ticks); }
    [[nodiscard]] detail::Tally tally() const override { return {solutions_, nodes_, 0}; }

private:
    struct Branch {
        Guess guess;
        bool takes;
    };
    /// A node on the path. The branch before `next` is the one that is being searched.
    struct Frame {
        std::size_t mark;
        std::uint32_t next;
        std::uint32_t end;
        std::uint32_t width;
        std::uint32_t fixed_count;
    };

    [[nodiscard]] Branch branch_of(detail::Step step) const;
    [[nodiscard]] detail::Step step_of(Branch branch) const;
    [[nodiscard]] detail::Task path_to(std::size_t depth, bool with_untried) const;
    [[nodiscard]] std::uint32_t branches_to_give(std::size_t level) const;
    void restart_if_due();
    void push_frame(std::size_t branches, std::uint32_t width);
    void branch_on(Guess guess);
    void try_next_branch();
    void note_solution();

    const Prepared& model_;
    Receiver receive_;
    Network network_;
    bool is_viable_;
    std::size_t root_mark_;
    Brancher brancher_;

    std::vector<Frame> frames_;
    std::vector<Branch> branches_;
    bool at_new_node_ = false;
    std::size_t barren_depth_ = 0;
    bool may_restart_ = false;  // While it has the whole tree, and has found nothing.
    std::size_t restarts_ = 0;
    std::uint64_t nodes_ = 0;
    std::uint64_t solutions_ = 0;
    std::vector<Value> solution_;
};

}  // namespace dlx::modelling
