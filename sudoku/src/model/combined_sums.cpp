#include "model/combined_sums.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <set>
#include <span>

namespace dlx::sudoku {
namespace {

/// A bit for each of the long sums.
using SumSet = std::uint64_t;
constexpr std::size_t most_long_sums = 64;

/// Looks for tight sets, by houses that split the grid.
class Combiner {
public:
    Combiner(const std::vector<const Equation*>& sums, std::span<const Cells> houses)
        : sums_(sums),
          houses_(houses),
          side_(static_cast<int>(houses.size())),
          counts_(houses.size() * houses.size()) {}

    /// Adds or drops one sum at a time, for as long as that takes up slack.
    SumSet tighten(SumSet set, bool is_high) {
        for (int least = slack(set, is_high);;) {
            SumSet best = set;
            for (std::size_t at = 0; at < sums_.size(); ++at) {
                const SumSet other = set ^ SumSet { 1 } << at;
                if (std::popcount(other) < 2) continue;
                if (const int left = slack(other, is_high); left < least) {
                    least = left;
                    best = other;
                }
            }
            if (best == set) return set;
            set = best;
        }
    }

    /// How far the total is from the highest, or the lowest, that the houses allow.
    int slack(SumSet set, bool is_high) {
        int bound = 0;
        const int total = split(set, [&](const Cells& part) {
            const int size = static_cast<int>(part.size());
            bound += is_high ? triangle(side_) - triangle(side_ - size) : triangle(size);
        });
        return is_high ? bound - total : total - bound;
    }

    /// Returns the total. A cell that is in several sums is in as many parts of its house.
    template <class Visit>
    int split(SumSet set, const Visit& visit) {
        int total = 0;
        for (; set != 0; set &= set - 1) {
            const Equation& sum = *sums_[std::countr_zero(set)];
            total += sum.excess;
            for (const Cell cell : sum.left) ++counts_[cell];
        }
        for (const Cells& house : houses_) {
            do {
                part_.clear();
                for (const Cell cell : house) {
                    if (counts_[cell] > 0) part_.push_back(cell);
                }
                for (const Cell cell : part_) --counts_[cell];
                if (!part_.empty()) visit(part_);
            } while (!part_.empty());
        }
        return total;
    }

private:
    const std::vector<const Equation*>& sums_;
    std::span<const Cells> houses_;
    int side_;
    std::vector<int> counts_;
    Cells part_;
};

}  // namespace

std::vector<SplitSum> combined_sums(const std::vector<Equation>& equations, const Model& model) {
    std::vector<const Equation*> sums;
    for (const Equation& equation : equations) {
        const bool is_long = equation.right.empty() && equation.left.size() > 2 && !model.are_different(equation.left);
        if (is_long && sums.size() < most_long_sums) sums.push_back(&equation);
    }
    // The first groups of a whole grid's model are its rows, columns and boxes.
    const std::size_t side = model.side();
    if (sums.size() < 2 || model.groups().size() < 3 * side) return {};
    Combiner combiner(sums, std::span(model.groups()).subspan(2 * side, side));

    std::vector<SplitSum> combined;
    std::set<SumSet> seen;
    for (const bool is_high : {true, false}) {
        for (std::size_t first = 0; first <= sums.size(); ++first) {
            const SumSet all = ~SumSet{0} >> (most_long_sums - sums.size());
            const SumSet set = combiner.tighten(first == sums.size() ? all : SumSet{1} << first, is_high);
            const int slack = combiner.slack(set, is_high);
            if (std::popcount(set) < 2 || slack > model.side() || !seen.insert(set).second) continue;
            SplitSum& sum = combined.emplace_back();
            sum.total = combiner.split(set, [&](const Cells& part) { sum.parts.push_back(part); });
        }
    }
    return combined;
}

}  // namespace dlx::sudoku
