#include "generating/cages.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <utility>

namespace dlx::sudoku::generating {
namespace {

/// For each cell, the first of its cage.
using Caging = Cells;

/// A pass over the pairs of cells that touch.
struct Round {
    /// The most cells in the smaller of two cages that are joined, and in both.
    std::ptrdiff_t smaller;
    std::ptrdiff_t together;
};

/// Published killers have cages of two to five cells, mostly small. Lone cells get their turn while many joins suit.
constexpr Round rounds[] = {{1, 2}, {1, 3}, {1, 5}, {2, 4}, {2, 5}};
/// After the rounds for lone cells, one pair in so many is tried.
constexpr std::size_t odds_of_large_join = 6;

std::vector<Rule> cages_of(const Caging& caging, const Grid& full) {
    std::map<Cell, Cells> members;
    for (Cell cell = 0; cell < caging.size(); ++cell) {
        if (!full.shape().is_hole(cell)) members[caging[cell]].push_back(cell);
    }
    std::vector<Rule> cages;
    cages.reserve(members.size());
    for (const auto& [first, cells] : members) cages.push_back({"cage", {rules::sum_in(cells, full)}, cells});
    return cages;
}

/// With all the images of the pair.
Caging joined(Caging caging, std::pair<Cell, Cell> pair, const std::function<Cell(Cell)>& image_of) {
    auto image = pair;
    do {
        const auto [first, second] = std::minmax({caging[image.first], caging[image.second]});
        std::ranges::replace(caging, second, first);
        image = {image_of(image.first), image_of(image.second)};
    } while (image != pair);
    return caging;
}

}  // namespace

std::vector<Rule> draw_cages(const Grid& full, const rules::Board& board, const std::function<Cell(Cell)>& image_of,
                             Random& random, const std::function<bool(const std::vector<Rule>&)>& suit) {
    Caging caging(full.cells().size());
    std::iota(caging.begin(), caging.end(), 0);
    rules::Pairs pairs = board.touching();
    std::set<Caging> refused;
    for (const Round round : rounds) {
        random.shuffle(pairs);
        for (const auto& pair : pairs) {
            const auto size_at = [](const Caging& some, Cell cell) { return std::ranges::count(some, some[cell]); };
            if (caging[pair.first] == caging[pair.second]) continue;
            if (std::min(size_at(caging, pair.first), size_at(caging, pair.second)) > round.smaller) continue;
            if (round.smaller > 1 && random.below(odds_of_large_join) != 0) continue;
            Caging other = joined(caging, pair, image_of);
            if (size_at(other, pair.first) > round.together || refused.contains(other)) continue;
            const std::vector<Rule> cages = cages_of(other, full);
            const auto repeats = [&](const Rule& cage) { return rules::has_repeat(cage.cells, full); };
            if (std::ranges::none_of(cages, repeats) && suit(cages)) {
                caging = std::move(other);
                refused.clear();
            } else {
                refused.insert(std::move(other));
            }
        }
    }
    return cages_of(caging, full);
}

}  // namespace dlx::sudoku::generating
