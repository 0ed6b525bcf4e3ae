#include "fill/row_choice.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "common/hash.hpp"
#include "fill/rough_log.hpp"

namespace dlx::sudoku::filling {
namespace {

/// With this many placements for each digit, a stack is solved in a few moves a cell.
constexpr double wanted_placements = 60;
constexpr double fewest_rows = 5;
/// The last stacks that choose need every row that is left.
constexpr int hard_stacks = 7;
/// How far a row's priority, as a logarithm, has fallen once it has its fair share of the candidates.
constexpr double decay_in_all = 6;
constexpr float preference_per_log = 25;

struct Rank {
    float key;
    int row;
};

int rows_per_digit(const Stack& stack, int next) {
    const double fewest = stack.height - next <= hard_stacks ? hard_stacks : fewest_rows;
    return std::min<double>(std::max(wanted_placements / stack.open_columns() + 0.5, fewest), stack.height);
}

/// What each candidate multiplies its row's priority for more by, so that no row gets too few digits for its cells.
std::vector<float> decay_of(const Stack& stack, int rows) {
    std::vector<float> decay(stack.side);
    for (int row = 0; row < stack.side; ++row) {
        const auto cells = std::span(stack.is_empty).subspan(stack.slot(row, 0), stack.width);
        decay[row] = std::exp(-decay_in_all / (rows * std::reduce(cells.begin(), cells.end(), 0.1)));
    }
    return decay;
}

/// Deals the rows round to the stacks whose box lacks the digit, and moves those of `stack` to the front. Returns how
/// many they are.
int deal(std::span<Rank> ranks, const Stack& stack, std::span<const Stack> together, int slot) {
    const auto lacks = [&](const Stack& each) { return each.box_lacks[slot] != 0; };
    const int hands = std::ranges::count_if(together, lacks);
    if (hands == 1) return ranks.size();
    int count = 0;
    // Were the first row always to go to the same stack, the others might get no digit for it.
    const int first = (std::count_if(together.data(), &stack, lacks) + mix(slot) % hands) % hands;
    for (int at = first; at < std::ssize(ranks); at += hands) ranks[count++] = ranks[at];
    return count;
}

}  // namespace

Candidates choose_rows(const Stack& stack, int next, std::span<const Stack> together, const Marginals& marginals,
                       Random& random) {
    const int most_rows = rows_per_digit(stack, next);
    const std::vector<float> decay = decay_of(stack, most_rows);
    std::vector<float> priority(stack.side, 1);
    std::vector<float> chances(stack.height);
    std::vector<Rank> ranks(stack.height);
    std::vector<Candidate> candidates;
    candidates.reserve(std::ranges::count(stack.box_lacks, 1) * most_rows);
    for (int digit = 0; digit < stack.side; ++digit) {
        for (int band = 0; band < stack.width; ++band) {
            if (stack.box_lacks[stack.slot(digit, band)] == 0) continue;
            const int top = band * stack.height;
            marginals.chances(next, band, digit, chances);
            int count = 0;
            for (int row = 0; row < stack.height; ++row) {
                ranks[count].row = row;
                count += chances[row] > 0;
            }
            count = deal(std::span(ranks).first(count), stack, together, stack.slot(digit, band));
            for (Rank& rank : std::span(ranks).first(count)) {
                // Without the noise, rows of equal chance would go to the digits in a fixed pattern.
                rank.key = chances[rank.row] * priority[top + rank.row] * (1024 + random.below(1024));
            }
            for (int taken = 0; taken < most_rows && count > 0; ++taken) {
                int best = 0;
                for (int i = 1; i < count; ++i) best = ranks[i].key > ranks[best].key ? i : best;
                const int row = std::exchange(ranks[best], ranks[--count]).row;
                priority[top + row] *= decay[top + row];
                const float preference = std::max(0.0F, UINT8_MAX + preference_per_log * rough_log(chances[row]));
                candidates.push_back({.row = static_cast<std::uint16_t>(top + row),
                                      .digit = static_cast<std::uint16_t>(digit),
                                      .band = static_cast<std::uint8_t>(band),
                                      .preference = static_cast<std::uint8_t>(preference)});
            }
        }
    }
    return {stack, candidates};
}

}  // namespace dlx::sudoku::filling
