#include "questions/listing.hpp"

#include <algorithm>
#include <set>

#include "dlx/few.hpp"
#include "encoding/encode.hpp"
#include "kernels/domains/domain_search.hpp"

namespace dlx::sudoku {
namespace {

constexpr std::uint64_t most_in_listing = 1000;

constexpr std::uint64_t nodes_per_reading = 1024;
constexpr std::uint64_t nodes_before_learning = 50'000;
/// This gives clause learning about a tenth of the time.
constexpr std::uint64_t nodes_per_conflict = 300;

std::vector<Digit> digits_of(const Grid& grid) { return {grid.cells().begin(), grid.cells().end()}; }

Listing list_by_learning(const CheckedPuzzle& puzzle, std::uint64_t wanted, const Settings& settings,
                         const Budget& budget, std::uint64_t conflicts) {
    const std::optional<Encoding> encoding = encode(puzzle, settings, budget);
    if (!encoding) return {};
    const FewResult found = few(encoding->problem(), wanted, budget.limit(settings, conflicts));
    budget.charge(found.statistics);
    Listing listing{found.status};
    for (const Solution& solution : found.solutions) listing.grids.push_back(encoding->decode(solution));
    return listing;
}

/// The puzzle's constraints, if a search of domains suits them. Without sums or sets of digits, learning does better.
std::optional<Constraints> for_domain_search(const CheckedPuzzle& puzzle, const Settings& settings,
                                             const Budget& budget) {
    if (puzzle.shape().side() > domains::largest_side || settings.engine != Engine::automatic ||
        !settings.forced.empty() || !settings.forbidden.empty()) {
        return std::nullopt;
    }
    std::optional<Constraints> constraints = constraints_of(puzzle, budget);
    const bool suits = constraints && constraints->sums.size() + constraints->choices.size() > 0 &&
                       domains::Network::fits(*constraints);
    return suits ? constraints : std::nullopt;
}

/// Clause learning gets a turn now and then, for the odd puzzle on which backtracking thrashes.
Listing list_by_turns(const CheckedPuzzle& puzzle, std::uint64_t wanted, const Constraints& constraints,
                      const Settings& settings, const Budget& budget) {
    using Event = domains::DomainSearch::Event;
    domains::DomainSearch search(constraints);
    Listing listing;
    for (std::uint64_t end_of_turn = nodes_before_learning; !budget.is_spent();) {
        const std::uint64_t before = search.nodes();
        const Event event = search.advance(std::min(nodes_per_reading, budget.work_left()));
        budget.charge(search.nodes() - before);
        if (event == Event::solution) {
            Grid& grid = listing.grids.emplace_back(puzzle.shape());
            for (std::size_t cell = 0; cell < grid.cells().size(); ++cell) grid.cells()[cell] = search.digit_in(cell);
        }
        if (event == Event::exhausted || listing.grids.size() == wanted) {
            listing.status = listing.grids.empty() ? Status::no_solution : Status::solved;
            break;
        }
        if (search.nodes() < end_of_turn) continue;
        Listing learned = list_by_learning(puzzle, wanted, settings, budget, end_of_turn / nodes_per_conflict);
        if (learned.status != Status::stopped) return learned;
        end_of_turn *= 3;
    }
    return listing;
}

}  // namespace

bool may_list(const Rulebook& rulebook, const Settings& settings) {
    const Hooks& hooks = settings.hooks;
    return !rulebook.rules().empty() && !hooks.prune && !hooks.bound && !hooks.branch && settings.shard.index == 1 &&
           settings.shard.count == 1 && !settings.checkpoints.save && !settings.checkpoints.resume;
}

Listing list_first(const CheckedPuzzle& puzzle, std::optional<std::uint64_t> most, const Settings& settings,
                   const Budget& budget) {
    const std::uint64_t wanted = std::min(most.value_or(most_in_listing), most_in_listing);
    const std::optional<Constraints> constraints = for_domain_search(puzzle, settings, budget);
    Listing listing = constraints ? list_by_turns(puzzle, wanted, *constraints, settings, budget)
                                  : list_by_learning(puzzle, wanted, settings, budget, unlimited_work);
    listing.is_open = listing.grids.size() == wanted && most != wanted;
    return listing;
}

CountResult for_each(const Grid& givens, const std::function<void(const Grid&)>& visit,
                     std::optional<std::uint64_t> most, const Variant& variant, const Settings& settings) {
    if (most == 0) throw Error("cannot list up to 0");
    if (!visit) throw Error("the visitor is empty");
    if (settings.checkpoints.save || settings.checkpoints.resume) throw Error("this question takes no checkpoints");
    const Budget budget(settings);
    const CheckedPuzzle puzzle(givens, variant);
    if (find_clash(puzzle)) return {};

    std::set<std::vector<Digit>> listed;
    if (may_list(puzzle, settings)) {
        const Listing listing = list_first(puzzle, most, settings, budget);
        for (const Grid& grid : listing.grids) {
            visit(grid);
            listed.insert(digits_of(grid));
        }
        if (!listing.is_open) return {listing.status, listed.size(), budget.statistics()};
    }

    std::uint64_t seen = listed.size();
    const std::optional<Encoding> encoding = encode(puzzle, settings, budget);
    if (!encoding) return {Status::stopped, seen, budget.statistics()};
    const auto hand_over = [&](std::span<const Option> solution) {
        const Grid grid = encoding->decode(solution);
        if (!listed.empty() && listed.erase(digits_of(grid)) != 0) return Next::more;
        visit(grid);
        return ++seen == most ? Next::stop : Next::more;
    };
    const CountResult result = dlx::for_each(encoding->problem(), hand_over, budget.limit(settings));
    budget.charge(result.statistics);
    return {result.status, seen, budget.statistics()};
}

}  // namespace dlx::sudoku
