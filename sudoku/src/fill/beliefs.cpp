#include "fill/beliefs.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "common/hash.hpp"
#include "fill/lacking.hpp"

namespace dlx::sudoku::filling {
namespace {

/// It gives up after so many sweeps that have not cut the repeats to this part.
constexpr int patience = 8;
constexpr double progress = 0.9;
constexpr int candidates_per_move = 8;
/// The odds that are granted to leaving an item uncovered. They keep the messages finite.
constexpr double odds_of_a_gap = 1e-4;
/// Each candidate is liked up to a fifth more than the next, or a grid with two solutions would never pick one.
constexpr float taste = 0.2F / UINT8_MAX;

/// The library's belief propagation takes any problem. This one knows that an option has a cell and three houses, and
/// so keeps no message of the cell's, and reads its memory in order.
class CellBeliefs {
public:
    CellBeliefs(const Grid& givens, Budget budget) : grid_(givens) {
        const Shape shape = givens.shape();
        const Lacking lacking(givens);
        std::vector<std::uint32_t> numbers(3 * shape.cell_count());
        const auto number_of = [&](int house, int digit) {
            std::uint32_t& number = numbers[shape.cell(house, digit - 1)];
            if (number == 0) {
                number = sums_.size();
                sums_.push_back(0);
            }
            ++sums_[number];
            return number;
        };
        for_each_cell(givens, [&](const Digit& given, const CellHouses& houses) {
            if (given != 0) return;
            budget.poll();
            lacking.for_each_candidate(houses, [&](Digit digit) {
                candidates_.push_back(
                    {.items = {number_of(houses[0], digit), number_of(houses[1], digit), number_of(houses[2], digit)},
                     .digit = digit,
                     .luck = static_cast<std::uint8_t>(mix(candidates_.size()))});
            });
            cells_.push_back({static_cast<std::uint32_t>(&given - givens.cells().data()),
                              static_cast<std::uint32_t>(candidates_.size())});
        });
    }

    [[nodiscard]] bool has_dead_cell() const {
        const auto is_same = [](EmptyCell one, EmptyCell next) { return one.end == next.end; };
        return cells_.empty() || cells_.front().end == 0 || std::ranges::adjacent_find(cells_, is_same) != cells_.end();
    }
    [[nodiscard]] const Grid& grid() const { return grid_; }

    /// Updates every cell. Returns the repeats among their most believed digits.
    std::size_t sweep(const Budget& budget) {
        std::vector<bool> is_held(sums_.size());
        std::size_t repeats = 0;
        for (std::uint32_t begin = 0; const auto [cell, end] : cells_) {
            const Belief& believed = update(std::span(candidates_).subspan(begin, end - begin));
            grid_.cells()[cell] = believed.digit;
            for (const std::uint32_t item : believed.items) {
                repeats += is_held[item] ? 1 : 0;
                is_held[item] = true;
            }
            begin = end;
        }
        budget.charge(candidates_.size() / candidates_per_move + 1);
        return repeats;
    }

private:
    struct Belief {
        std::array<std::uint32_t, 3> items;
        std::array<float, 3> told{1, 1, 1};  // To each of its items.
        Digit digit;
        std::uint8_t luck;
    };
    struct EmptyCell {
        std::uint32_t cell;
        std::uint32_t end;  // Of its candidates.
    };
    struct Heard {
        std::array<float, 3> rivals;  // What the other options told each item.
        double odds;
    };

    const Belief& update(std::span<Belief> beliefs) {
        heard_.resize(std::max(heard_.size(), beliefs.size()));
        double total = 0;
        std::size_t best = 0;
        for (std::size_t at = 0; at < beliefs.size(); ++at) {
            auto& [rivals, odds] = heard_[at];
            for (int i = 0; i < 3; ++i)
                rivals[i] = std::max(sums_[beliefs[at].items[i]] - beliefs[at].told[i], 0.0) + odds_of_a_gap;
            total += odds = (1 + taste * beliefs[at].luck) / (rivals[0] * rivals[1] * rivals[2]);
            best = odds > heard_[best].odds ? at : best;
        }
        for (std::size_t at = 0; at < beliefs.size(); ++at) {
            Belief& belief = beliefs[at];
            const auto& [rivals, odds] = heard_[at];
            const auto against_cell = static_cast<float>(odds / (total - odds + odds_of_a_gap));
            for (int i = 0; i < 3; ++i) {
                // The geometric mean of the old message and the new one damps the swings.
                const float told = std::clamp(std::sqrt(belief.told[i] * against_cell * rivals[i]), 1e-9F, 1e7F);
                sums_[belief.items[i]] += static_cast<double>(told) - belief.told[i];
                belief.told[i] = told;
            }
        }
        return beliefs[best];
    }

    Grid grid_;
    std::vector<EmptyCell> cells_;
    std::vector<Belief> candidates_;
    std::vector<double> sums_ = {0};  // By item, from 1: what its options told it.
    std::vector<Heard> heard_;
};

}  // namespace

std::optional<Grid> believe(const Grid& givens, const Budget& budget) try {
    CellBeliefs beliefs(givens, budget);
    if (beliefs.has_dead_cell()) return {};
    std::size_t to_beat = SIZE_MAX;
    for (int waited = 0; waited < patience && to_beat > 0 && !budget.is_spent();) {
        const std::size_t repeats = beliefs.sweep(budget);
        waited = repeats < to_beat ? 0 : waited + 1;
        if (waited == 0) to_beat = std::ceil(progress * repeats);
    }
    return beliefs.grid();
} catch (const Budget::Expired&) {
    return {};
}

}  // namespace dlx::sudoku::filling
