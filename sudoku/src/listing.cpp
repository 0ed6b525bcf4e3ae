#include "listing.hpp"

#include <algorithm>
#include <set>

#include "dlx/few.hpp"
#include "encode.hpp"

namespace dlx::sudoku {
namespace {

constexpr std::uint64_t most_in_listing = 1000;

std::vector<Digit> digits_of(const Grid& grid) { return {grid.cells().begin(), grid.cells().end()}; }

}  // namespace

bool may_list(const Variant& variant, const Settings& settings) {
    const Hooks& hooks = settings.hooks;
    return !variant.rules.empty() && !hooks.prune && !hooks.bound && !hooks.branch && settings.shard.index == 1 &&
           settings.shard.count == 1 && !settings.checkpoints.save && !settings.checkpoints.resume;
}

Listing list_first(const Grid& puzzle, std::optional<std::uint64_t> most, const Variant& variant,
                   const Settings& settings, const Budget& budget) {
    const std::optional<Encoding> encoding = encode(puzzle, {.variant = variant}, settings, budget);
    if (!encoding) return {};
    const std::uint64_t wanted = std::min(most.value_or(most_in_listing), most_in_listing);
    const FewResult found = few(encoding->problem(), wanted, budget.limit(settings));
    budget.charge(found.statistics);
    Listing listing{found.status, {}, found.solutions.size() == wanted && most != wanted};
    for (const Solution& solution : found.solutions) listing.grids.push_back(encoding->decode(solution));
    return listing;
}

CountResult for_each(const Grid& puzzle, const std::function<void(const Grid&)>& visit,
                     std::optional<std::uint64_t> most, const Variant& variant, const Settings& settings) {
    if (most == 0) throw Error("cannot list up to 0");
    if (!visit) throw Error("the visitor is empty");
    if (settings.checkpoints.save || settings.checkpoints.resume) throw Error("this question takes no checkpoints");
    const Budget budget(settings);
    if (find_clash(puzzle, variant)) return {};

    std::set<std::vector<Digit>> listed;
    if (may_list(variant, settings)) {
        const Listing listing = list_first(puzzle, most, variant, settings, budget);
        for (const Grid& grid : listing.grids) {
            visit(grid);
            listed.insert(digits_of(grid));
        }
        if (!listing.is_open) return {listing.status, listed.size(), budget.statistics()};
    }

    std::uint64_t seen = listed.size();
    const std::optional<Encoding> encoding = encode(puzzle, {.variant = variant}, settings, budget);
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
