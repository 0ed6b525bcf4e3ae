#include "questions/completion.hpp"

#include <utility>

#include "dlx/sudoku/fill.hpp"
#include "dlx/technique.hpp"
#include "encoding/encode.hpp"
#include "encoding/house_digits.hpp"
#include "fill/swap_search.hpp"
#include "fill/swapping.hpp"

namespace dlx::sudoku {
namespace {

constexpr Ticks ticks_per_move = 25;
/// About what it takes to encode a grid and to get the exact search under way.
constexpr Ticks set_up_per_option = 4000;
/// This gives it about two thirds of the time at 25×25. In larger grids the exact search seldom decides.
constexpr double share_at_625_cells = 30;
constexpr int largest_swapped_side = 100;
constexpr std::uint64_t short_count = 20'000;

/// The local searches of `fill`, as a technique. Each run plans for its length, so it waits for ever longer ones.
class Filling final : public Technique {
public:
    Filling(const Grid& puzzle, unsigned threads, std::uint64_t seed, const Budget& budget)
        : puzzle_(puzzle), threads_(threads), random_(seed), budget_(budget) {}

    /// From now on it gives its solution as options of this encoding.
    void answer_in(const Encoding& encoding) { encoding_ = &encoding; }
    [[nodiscard]] const std::optional<Grid>& nearest() const { return nearest_; }
    [[nodiscard]] Ticks next_run() const { return next_run_; }

    Outcome advance(Ticks ticks) override {
        if ((saved_ += ticks) < next_run_) return {};
        Limits limits = budget_.limits();
        limits.work = std::exchange(saved_, 0) / ticks_per_move;
        next_run_ *= 2;
        if (nearest_ && puzzle_.side() <= largest_swapped_side && filling::SwapSearch::fits(puzzle_.shape())) {
            filling::Team team{.size = thread_count(threads_)};
            nearest_ = improve_by_swaps(puzzle_, *nearest_, filling::Heating::reheat, 0, Budget(limits), team, random_);
        } else {
            FillResult filled = fill(puzzle_, {.threads = threads_, .seed = random_.next(), .limits = limits});
            if (filled.bound > 0) return {Outcome::refuted};
            nearest_ = std::move(filled.grid);
        }
        return penalty(*nearest_).total() == 0 ? Outcome{Outcome::solved, options_of(*nearest_)} : Outcome{};
    }

private:
    [[nodiscard]] Solution options_of(const Grid& grid) const {
        Solution options;
        for (std::uint32_t option = 0; encoding_ != nullptr && option < encoding_->placement_count(); ++option) {
            const auto [cell, digit] = encoding_->placement(Option{option});
            if (grid.cells()[cell] == digit) options.push_back(Option{option});
        }
        return options;
    }

    const Grid& puzzle_;
    unsigned threads_;
    Random random_;
    const Budget& budget_;
    const Encoding* encoding_ = nullptr;
    std::optional<Grid> nearest_;
    Ticks saved_ = 0;
    Ticks next_run_ = ticks_per_node * (2000 + puzzle_.cells().size());
};

SolveResult first_grid(const Encoding& encoding, const Settings& settings, const Budget& budget) {
    const FirstResult found = first(encoding.problem(), budget.limit(settings));
    budget.charge(found.statistics);
    SolveResult result{found.status, {}, {}};
    if (found.status == Status::solved) result.solution = encoding.decode(found.solution);
    return result;
}

}  // namespace

SolveResult complete_exactly(const CheckedPuzzle& puzzle, const Settings& settings, const Budget& budget) {
    const std::optional<Encoding> encoding = encode(puzzle, settings, budget);
    return encoding ? first_grid(*encoding, settings, budget) : SolveResult{Status::stopped, {}, {}};
}

SolveResult complete_with_filling(const CheckedPuzzle& puzzle, const Settings& settings, const Budget& budget) {
    const std::size_t options = HouseDigits(puzzle.grid(), puzzle.houses()).candidate_count(max_placements);
    Filling filling(puzzle.grid(), settings.threads, settings.seed, budget);
    // It works alone until it has taken as long as that set-up would.
    while (options > max_placements || filling.next_run() < set_up_per_option * options) {
        if (budget.is_spent()) return {Status::stopped, {}, {}};
        const std::uint64_t nodes = std::min(filling.next_run() / ticks_per_node, budget.work_left());
        const Outcome::Kind ending = filling.advance(nodes * ticks_per_node).kind;
        budget.charge(nodes);
        if (ending == Outcome::refuted) return {};
        if (ending == Outcome::solved) return {Status::solved, filling.nearest(), {}};
    }
    const std::optional<Encoding> encoding = encode(puzzle, settings, budget);
    if (!encoding) return {Status::stopped, {}, {}};
    filling.answer_in(*encoding);
    const double size = static_cast<double>(puzzle.grid().cells().size()) / 625;
    Settings helped = settings;
    helped.techniques.push_back(lend(filling, {.share = share_at_625_cells * size * size}));
    return first_grid(*encoding, helped, budget);
}

CountResult count_exactly(const CheckedPuzzle& puzzle, std::optional<std::uint64_t> most, const Settings& settings,
                          const Budget& budget, std::uint64_t nodes) {
    const std::optional<Encoding> encoding = encode(puzzle, settings, budget);
    if (!encoding) return {Status::stopped, 0, {}};
    const Settings inner = resumable(puzzle, budget.limit(settings, nodes));
    std::uint64_t seen = 0;
    const auto tally = [&](std::span<const Option>) { return ++seen == most ? Next::stop : Next::more; };
    CountResult result = most ? for_each(encoding->problem(), tally, inner) : dlx::count(encoding->problem(), inner);
    budget.charge(result.statistics);
    return result;
}

CountResult count_near_first(const CheckedPuzzle& puzzle, std::uint64_t most, const Settings& settings,
                             const Budget& budget) {
    CountResult quick = count_exactly(puzzle, most, settings, budget, short_count);
    if (quick.status != Status::stopped || budget.is_spent()) return quick;
    const SolveResult found = complete_with_filling(puzzle, settings, budget);
    if (!found.solution) return {found.status, quick.count, {}};

    // However one band is solved again, its columns keep their digits, so the counts of the bands multiply.
    const std::size_t band_size = puzzle.shape().cell(puzzle.shape().box_height(), 0);
    Count product = 1;
    for (std::size_t start = 0; start < puzzle.grid().cells().size() && !budget.is_spent(); start += band_size) {
        Grid near = *found.solution;
        std::ranges::copy(puzzle.grid().cells().subspan(start, band_size), near.cells().subspan(start).begin());
        product *= std::max(count_exactly({puzzle, near}, most, settings, budget, short_count).count, Count(1));
        if (product >= most) return {Status::solved, most, {}};
    }
    CountResult whole = count_exactly(puzzle, most, settings, budget);
    if (whole.status == Status::stopped) whole.count = std::max({whole.count, product, quick.count});
    return whole;
}

}  // namespace dlx::sudoku
