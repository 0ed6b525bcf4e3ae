// Each lane runs a depth-first search of its own, and all of them share the rounds of deduction. A lane that runs out
// of work starts the next puzzle or, when none is left, takes over an untried branch from another lane.

#include "kernels/classic/kernel.hpp"

#include <bit>
#include <memory>

#include "kernels/classic/lanes.hpp"

namespace dlx::sudoku::classic {
namespace {

/// The part of a puzzle's tree below a node, as an interval that every guess halves. It orders the solutions as one
/// lane alone would find them, down to a depth of 64.
struct Place {
    std::uint64_t start;
    std::uint64_t half_width;
};
constexpr Place root{0, std::uint64_t{1} << 63};

struct Branch {
    std::array<DigitSet, cell_count> cells;
    Place place;
};

/// One lane's search. It has no initialisers, since clearing the stack would take longer than most puzzles do.
struct Lane {
    std::size_t puzzle;
    Place place;
    /// The place of the puzzle's first solution so far. All lanes on one puzzle agree on it.
    std::uint64_t first_found;
    /// The untried branches are those from `bottom` up to `top`. Each stands for a guess that filled another cell.
    std::size_t bottom;
    std::size_t top;
    std::array<Branch, cell_count> untried;
};

std::size_t lowest(LaneSet lanes) { return std::countr_zero(lanes); }

class Batch {
public:
    Batch(std::span<Lane> lanes, std::span<const Digits> puzzles, std::span<Outcome> outcomes, const Cutoff& cutoff)
        : lanes_(lanes), puzzles_(puzzles), outcomes_(outcomes), cutoff_(cutoff) {}

    void run(const Form& form) {
        for (employ_idle_lanes(); busy_ != 0; employ_idle_lanes()) {
            const Verdicts verdicts = form.deduce(boards_, busy_);
            for (LaneSet left = verdicts.solved; left != 0; left &= left - 1) record(lowest(left));
            for (LaneSet left = verdicts.stuck; left != 0; left &= left - 1) {
                guess(lowest(left), verdicts.branch_cell[lowest(left)]);
            }
            for (LaneSet left = verdicts.failed | verdicts.solved; left != 0; left &= left - 1) {
                backtrack(lowest(left));
            }
        }
    }

private:
    void employ_idle_lanes() {
        const LaneSet all_lanes = ~LaneSet{0} >> (lane_count - lanes_.size());
        for (LaneSet idle = all_lanes & ~busy_; idle != 0; idle &= idle - 1) {
            if (next_puzzle_ < puzzles_.size()) {
                start(lowest(idle), next_puzzle_++);
            } else if (!steal(lowest(idle))) {
                return;
            }
        }
    }

    void start(std::size_t lane, std::size_t puzzle) {
        static constexpr std::array<DigitSet, 10> candidates{all_digits, 1, 2, 4, 8, 16, 32, 64, 128, 256};
        const Digits& givens = puzzles_[puzzle];
#pragma GCC unroll 27
        for (std::size_t cell = 0; cell < cell_count; ++cell) boards_.cells[cell][lane] = candidates[givens[cell]];
        outcomes_[puzzle] = {};
        assign(lane, puzzle, 0);
        lanes_[lane].place = root;
    }

    /// Takes the oldest branch of the lane that has most, which is likely to be the largest piece of work.
    bool steal(std::size_t thief) {
        Lane* victim = nullptr;
        std::size_t most = 0;
        for (LaneSet left = busy_; left != 0; left &= left - 1) {
            Lane& lane = lanes_[lowest(left)];
            if (lane.top - lane.bottom > most && matters(lane, lane.untried[lane.bottom].place)) {
                most = lane.top - lane.bottom;
                victim = &lane;
            }
        }
        if (victim == nullptr) return false;
        assign(thief, victim->puzzle, victim->first_found);
        enter(thief, victim->untried[victim->bottom++]);
        return true;
    }

    void assign(std::size_t lane, std::size_t puzzle, std::uint64_t first_found) {
        lanes_[lane].puzzle = puzzle;
        lanes_[lane].first_found = first_found;
        lanes_[lane].bottom = lanes_[lane].top = 0;
        busy_ |= 1U << lane;
    }

    void enter(std::size_t lane, const Branch& branch) {
#pragma GCC unroll 27
        for (std::size_t cell = 0; cell < cell_count; ++cell) boards_.cells[cell][lane] = branch.cells[cell];
        lanes_[lane].place = branch.place;
    }

    /// Once there are enough solutions, only a place that could hold an earlier one is still searched.
    [[nodiscard]] bool matters(const Lane& lane, const Place& place) const {
        return outcomes_[lane.puzzle].solutions < cutoff_.solutions || place.start < lane.first_found;
    }

    /// Tries the lowest candidate of `cell`, and keeps the others for later.
    void guess(std::size_t lane, std::size_t cell) {
        Lane& search = lanes_[lane];
        Outcome& outcome = outcomes_[search.puzzle];
        if (!matters(search, search.place) || outcome.guesses == cutoff_.guesses) {
            outcome.out_of_guesses = outcome.solutions < cutoff_.solutions;
            retire(lane);
            return;
        }
        ++outcome.guesses;
        Branch& others = search.untried[search.top++];
#pragma GCC unroll 27
        for (std::size_t each = 0; each < cell_count; ++each) others.cells[each] = boards_.cells[each][lane];
        others.cells[cell] &= others.cells[cell] - 1;
        boards_.cells[cell][lane] ^= others.cells[cell];
        others.place = {search.place.start + search.place.half_width, search.place.half_width / 2};
        search.place.half_width /= 2;
    }

    void backtrack(std::size_t lane) {
        Lane& search = lanes_[lane];
        if (search.top > search.bottom && matters(search, search.untried[search.top - 1].place)) {
            enter(lane, search.untried[--search.top]);
        } else {
            retire(lane);
        }
    }

    void retire(std::size_t lane) { busy_ &= ~(1U << lane); }

    void record(std::size_t lane) {
        const Lane& search = lanes_[lane];
        Outcome& outcome = outcomes_[search.puzzle];
        if (outcome.solutions == 0 || search.place.start < search.first_found) {
            for (std::size_t cell = 0; cell < cell_count; ++cell) {
                outcome.first[cell] = 1 + std::countr_zero(static_cast<unsigned>(boards_.cells[cell][lane]));
            }
            for (LaneSet left = busy_; left != 0; left &= left - 1) {
                Lane& other = lanes_[lowest(left)];
                if (other.puzzle == search.puzzle) other.first_found = search.place.start;
            }
        }
        if (outcome.solutions < cutoff_.solutions) ++outcome.solutions;
        if (outcome.solutions == cutoff_.solutions) outcome.out_of_guesses = false;
    }

    std::span<Lane> lanes_;
    std::span<const Digits> puzzles_;
    std::span<Outcome> outcomes_;
    Cutoff cutoff_;
    std::size_t next_puzzle_ = 0;
    LaneSet busy_ = 0;
    Boards boards_{};
};

}  // namespace

void search(const Form& form, std::span<const Digits> puzzles, std::span<Outcome> outcomes, const Cutoff& cutoff) {
    if (puzzles.size() <= lanes_for_few) {
        std::array<Lane, lanes_for_few> lanes;
        return Batch(lanes, puzzles, outcomes, cutoff).run(form);
    }
    // These would not fit every thread's stack.
    const auto lanes = std::make_unique_for_overwrite<std::array<Lane, lane_count>>();
    Batch(*lanes, puzzles, outcomes, cutoff).run(form);
}

void search(std::span<const Digits> puzzles, std::span<Outcome> outcomes, const Cutoff& cutoff) {
    search(available_forms().front(), puzzles, outcomes, cutoff);
}

Outcome search(const Digits& givens, const Cutoff& cutoff) {
    Outcome outcome;
    search(std::span(&givens, 1), std::span(&outcome, 1), cutoff);
    return outcome;
}

}  // namespace dlx::sudoku::classic
