#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "model/groups.hpp"
#include "model/record.hpp"

namespace dlx::modelling {

/// A model as its lowerings want it: with what its constraints imply together, and a number for each value. The record
/// must outlive it.
struct Prepared {
    explicit Prepared(const Record& model) : Prepared(model, model.conditions()) {}
    /// With other conditions than the record's own. They are by constraint, and may be null.
    Prepared(const Record& model, const std::vector<SharedCondition>& stated);

    /// An item for each variable and an option for each value, with no constraint. Tasks, hints and checkpoints speak
    /// of these options.
    [[nodiscard]] Problem skeleton() const;
    [[nodiscard]] Option option_at(Var var, std::size_t rank) const {
        return Option{static_cast<std::uint32_t>(starts[var] + rank)};
    }
    [[nodiscard]] Var var_of(Option option) const;
    [[nodiscard]] Value value_of(Option option) const;
    /// These skip options that are not the skeleton's.
    [[nodiscard]] Assignment decode(std::span<const Option> solution) const;
    [[nodiscard]] Solution encode(Values values) const;

    /// Whether more of its constraints lean toward the masks than toward clauses.
    [[nodiscard]] bool suits_masks() const;
    /// Whether much of it is like a Sudoku of up to 16×16, where the masks do better than clauses whatever else is
    /// said.
    [[nodiscard]] bool has_small_houses() const;
    /// About how large its clauses or its options are.
    [[nodiscard]] std::size_t lowered_size() const;

    const Record& record;
    Groups groups;
    std::vector<Vars> houses;
    /// How many variables are in a stated `Equation`.
    std::size_t summed_count = 0;
    /// First those that were stated, each with its constraint in `origins`, and then those that they imply. Only the
    /// first `lowered_count` are worth clauses or options.
    std::vector<SharedCondition> conditions;
    std::vector<std::size_t> origins;
    std::size_t lowered_count = 0;
    /// The first option of each variable, and then their number.
    std::vector<std::uint32_t> starts{0};
};

}  // namespace dlx::modelling
