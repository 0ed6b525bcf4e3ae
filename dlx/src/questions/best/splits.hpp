#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "questions/best/program_node.hpp"

namespace dlx::detail {

/// A way to divide a node in two, neither of which has its relaxed solution.
///
/// It is about a variable of the program, or about a pair: whether the one option that holds some item also makes some
/// other use of an item. That is Ryan and Foster's rule, which divides far more evenly than a single option does.
struct Split {
    static constexpr std::uint32_t no_item = UINT32_MAX;

    /// Two uses, of which the first is an item with room for one; or a variable and `no_item`.
    std::uint32_t first;
    std::uint32_t second;
    /// The variable's value, or that of the options which make both uses.
    double value;
    /// What each side is expected to add to the objective: the lower one, and the higher.
    std::array<double, 2> gains = {};
    /// How often both have been measured.
    std::uint32_t trials = 0;

    [[nodiscard]] double score() const;
};

/// Lists splits, and learns what they gain: their pseudocosts.
class Splits {
public:
    /// Both must outlive it. Sums of the first so many rows may be split.
    Splits(const Root& root, const lp::Formulation& formulation, std::size_t rows);

    /// Empty if the values are whole.
    std::vector<Split>& list(const ProgramNode& node, std::span<const double> values);
    [[nodiscard]] Restriction side_of(const Split& split, std::size_t side, ProgramNode& node) const;
    void learn(const Split& split, std::size_t side, double gain);

    [[nodiscard]] Ticks work() const { return work_; }

private:
    /// Gains for each unit of change, on each side.
    struct History {
        std::array<double, 2> sums{};
        std::array<std::uint32_t, 2> counts{};

        [[nodiscard]] double mean(std::size_t side, double prior) const {
            return (sums[side] + prior) / (counts[side] + 1);
        }
    };
    struct Share {
        double value = 0;
        std::uint64_t hash = 0;
    };

    void list_pairs(std::uint32_t item, std::span<const double> values);
    void estimate(Split& split) const;
    [[nodiscard]] bool makes(Option option, std::uint32_t use) const;

    const lp::Formulation& formulation_;
    std::size_t variable_count_;
    /// Uses are numbered: the items, and then each colour of each.
    FlatLists<std::uint32_t> uses_;      // By option.
    FlatLists<Option> holders_;          // By use.
    std::vector<Multiplicity> allowed_;  // By use.

    std::vector<Split> splits_;
    /// By item with room for one: its options whose values are fractions.
    std::vector<std::vector<Option>> fractional_;
    std::vector<Share> shares_;  // By use; all 0 between calls.
    /// Hashes of the sets of options that pairs have split off, so that few are listed twice.
    std::vector<std::uint64_t> listed_;

    std::unordered_map<std::uint64_t, History> histories_;
    /// A pair that has not been tried is expected to be like others with its uses.
    std::vector<History> of_uses_;
    History of_pairs_, of_variables_;
    Ticks work_ = 0;
};

}  // namespace dlx::detail
