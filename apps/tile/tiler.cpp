#include "tile/tiler.hpp"

#include <algorithm>
#include <cstdint>
#include <set>
#include <utility>

#include "common/allowance.hpp"
#include "tile/symmetry.hpp"

namespace dlx::tile {
namespace {

/// Adds up the counts of several searches, which share one set of limits.
class Sum {
public:
    explicit Sum(const Settings& settings) : allowance_(settings) {}

    void add(const Problem& problem, std::uint64_t weight, std::vector<Option> forbidden = {}) {
        if (status_ == Status::stopped) return;
        Settings settings = allowance_.next();
        settings.forbidden = std::move(forbidden);
        const CountResult part = dlx::count(problem, settings);
        allowance_.spend(part.statistics);
        if (part.status != Status::no_solution) status_ = part.status;
        count_ += part.count * weight;
    }

    [[nodiscard]] CountResult result() const { return {status_, count_, allowance_.spent()}; }

private:
    Allowance allowance_;
    Status status_ = Status::no_solution;
    Count count_;
};

/// Rounds down.
Count divided(const Count& count, std::size_t divisor) {
    std::string digits = count.to_string();
    std::size_t rest = 0;
    for (char& digit : digits) {
        rest = 10 * rest + (digit - '0');
        digit = static_cast<char>('0' + rest / divisor);
        rest %= divisor;
    }
    return Count::parse(digits);
}

/// The placements to forbid so that the anchor lies at the head of an orbit: one of the given size, or any.
std::vector<Option> off_the_heads(const std::vector<Orbit>& orbits, std::optional<std::size_t> size = {}) {
    std::vector<Option> forbidden;
    for (const Orbit& orbit : orbits) {
        const bool keep_head = size.value_or(orbit.size()) == orbit.size();
        forbidden.insert(forbidden.end(), orbit.begin() + (keep_head ? 1 : 0), orbit.end());
    }
    return forbidden;
}

/// Every place in an orbit has as many tilings as its head.
CountResult count_by_orbits(const Problem& problem, const std::vector<Orbit>& orbits, const Settings& settings) {
    if (orbits.empty()) return dlx::count(problem, settings);
    std::set<std::size_t> sizes;
    for (const Orbit& orbit : orbits) sizes.insert(orbit.size());
    Sum sum(settings);
    for (const std::size_t size : sizes) sum.add(problem, size, off_the_heads(orbits, size));
    return sum.result();
}

/// The length of the cycle that begins at each index of a permutation, or 0 if the index is not its cycle's least.
std::vector<std::size_t> cycle_lengths(const std::vector<std::uint32_t>& image) {
    std::vector<std::size_t> lengths(image.size());
    std::vector<bool> seen(image.size());
    for (std::size_t start = 0; start < image.size(); ++start) {
        for (std::size_t i = start; !seen[i]; i = image[i]) {
            seen[i] = true;
            ++lengths[start];
        }
    }
    return lengths;
}

/// The tilings that a total symmetry leaves unchanged, whatever the pieces' counts. An item is a cycle of cells, and
/// an option a cycle of placements that do not overlap.
Problem fixed_tilings(const Board& board, const std::vector<Placement>& placements, const Symmetry& symmetry) {
    Problem problem;
    std::vector<Item> item_of(board.cell_count());
    std::vector<std::size_t> cells_in;
    const std::vector<std::size_t> cell_cycles = cycle_lengths(symmetry.cell_image);
    for (Cell start = 0; start < board.cell_count(); ++start) {
        if (cell_cycles[start] == 0) continue;
        const Item item = item_of[start] = problem.add_primary();
        for (Cell cell = symmetry.cell_image[start]; cell != start; cell = symmetry.cell_image[cell])
            item_of[cell] = item;
        cells_in.push_back(cell_cycles[start]);
        if (board.is_spare(start)) problem.add_option({item});
    }
    const std::vector<std::size_t> copies = cycle_lengths(symmetry.placement_image);
    for (std::size_t i = 0; i < placements.size(); ++i) {
        std::set<Item> items;
        std::size_t covered = 0;
        for (const Cell cell : placements[i].cells) {
            if (items.insert(item_of[cell]).second) covered += cells_in[index(item_of[cell])];
        }
        if (covered == copies[i] * placements[i].cells.size())
            problem.add_option(std::vector<Use>(items.begin(), items.end()));
    }
    return problem;
}

/// Burnside's lemma: there are as many classes as a symmetry of the group, on average, leaves tilings unchanged.
CountResult count_classes(const Board& board, const std::vector<Placement>& placements,
                          const std::vector<Symmetry>& group, const Settings& settings) {
    Sum sum(settings);
    for (const Symmetry& symmetry : group) {
        if (sum.result().status != Status::stopped) sum.add(fixed_tilings(board, placements, symmetry), 1);
    }
    CountResult result = sum.result();
    result.count = divided(result.count, group.size());
    return result;
}

CountResult visit_distinct(const Puzzle& puzzle, const Encoding& encoding, const std::vector<Symmetry>& symmetries,
                           const Visitor& visit, Settings settings) {
    settings.forbidden = off_the_heads(anchor_orbits(puzzle, encoding, symmetries));
    Representatives representatives(puzzle, encoding, symmetries, settings.forbidden);
    std::uint64_t visited = 0;
    const auto filter = [&](std::span<const Option> solution) {
        const auto tiling = encoding.placed(solution);
        if (!representatives.contains(tiling)) return Next::more;
        ++visited;
        return visit(tiling);
    };
    CountResult result = dlx::for_each(encoding.problem, filter, settings);
    result.count = visited;
    return result;
}

}  // namespace

Tiler::Tiler(Puzzle puzzle)
    : puzzle_(std::move(puzzle)), encoding_(encode(puzzle_)), obstacle_(tile::obstacle(puzzle_, encoding_)) {}

FirstResult Tiler::first(const Settings& settings) const {
    if (obstacle_) return {};
    FirstResult result = dlx::first(encoding_.problem, settings);
    result.solution.resize(encoding_.placed(result.solution).size());
    return result;
}

CountResult Tiler::for_each(Tilings which, const Visitor& visit, const Settings& settings) const {
    if (obstacle_) return {};
    if (which == Tilings::distinct) {
        const Allowance allowance(settings);
        const auto symmetries = find_symmetries(puzzle_, encoding_, allowance);
        if (!symmetries) return {Status::stopped, 0, allowance.spent()};
        return visit_distinct(puzzle_, encoding_, *symmetries, visit, allowance.next());
    }
    return dlx::for_each(
        encoding_.problem, [&](std::span<const Option> solution) { return visit(encoding_.placed(solution)); },
        settings);
}

CountResult Tiler::count(Tilings which, const Settings& settings) const {
    if (obstacle_) return {};
    // Without a piece to confine, the symmetries cannot speed up a plain count.
    const bool has_anchor = std::ranges::count(puzzle_.pieces, Multiplicity{1, 1}, &Piece::count) > 0;
    if (which == Tilings::all && !has_anchor) return dlx::count(encoding_.problem, settings);
    const Allowance allowance(settings);
    const auto symmetries = find_symmetries(puzzle_, encoding_, allowance);
    if (!symmetries) return {Status::stopped, 0, allowance.spent()};
    if (which == Tilings::all || symmetries->size() == 1) {
        return count_by_orbits(encoding_.problem, anchor_orbits(puzzle_, encoding_, *symmetries), allowance.next());
    }
    const auto is_idle = [&](const Piece& piece) { return count_is_idle(puzzle_, piece); };
    if (std::ranges::all_of(*symmetries, &Symmetry::total) && std::ranges::all_of(puzzle_.pieces, is_idle)) {
        return count_classes(puzzle_.board, encoding_.placements, *symmetries, allowance.next());
    }
    const Visitor pass_over = [](std::span<const Option>) { return Next::more; };
    return visit_distinct(puzzle_, encoding_, *symmetries, pass_over, allowance.next());
}

}  // namespace dlx::tile
