#pragma once

#include <cstdint>
#include <vector>

#include "dlx/problem.hpp"
#include "engine/residual.hpp"
#include "techniques/relaxation/linear_program.hpp"
#include "techniques/relaxation/objective.hpp"

namespace dlx::detail::lp {

inline constexpr Variable no_variable = UINT32_MAX;

/// What is left of a problem as an integer program.
///
/// Each colour of an item has a column that says whether the item has it. Of options that exclude each other, those
/// that give the item that colour add up to no more than the column, and to just as much if one of them must be chosen
/// and all colour the item. So the chain of an automaton's states becomes a flow.
struct Formulation {
    Program program;
    /// By option: the column that counts it, if any.
    std::vector<Variable> columns;
    /// By item: the sum that says how often it is held, if any. `presolve` clears it.
    std::vector<Variable> sums;
    /// What a solution costs beyond its columns.
    Cost offset = 0;
    /// From `presolve`: groups of columns that add up to 1 at most, and the groups of each column.
    FlatLists<Variable> groups;
    FlatLists<std::uint32_t> groups_of;
};

/// A column for each option, in order, and then those of the colours. Its columns are not yet indexed.
Formulation formulate(const Problem& problem, const Objective& objective, const Residual& left);

/// Makes the program smaller and sparser, and keeps all its solutions and its bound. Options that differ in nothing
/// come to share a column, and one that only says that another is not chosen loses its own.
void presolve(Formulation& formulation);

}  // namespace dlx::detail::lp
