#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

#include "common/hash.hpp"
#include "techniques/relaxation/formulation.hpp"

namespace dlx::detail::lp {
namespace {

/// The equation that cancels most of a row, if any makes it shorter.
std::size_t best_to_subtract(const Program& program, const std::vector<Term>& row, std::size_t own,
                             const std::vector<bool>& is_usable, std::vector<std::uint32_t>& overlaps) {
    std::vector<std::uint32_t> met;
    for (const auto [column, coefficient] : row) {
        for (const Term other : program.columns[column]) {
            if (other.coefficient == coefficient && is_usable[other.index] && overlaps[other.index]++ == 0)
                met.push_back(other.index);
        }
    }
    std::size_t best = own;
    std::int64_t best_saving = 0;
    for (const std::uint32_t other : met) {
        const auto saving = std::int64_t{2} * std::exchange(overlaps[other], 0) - std::ssize(program.rows[other]);
        if (other == own || saving <= best_saving) continue;
        best = other;
        best_saving = saving;
    }
    return best;
}

/// Subtracts equations from the rows that hold most of them. Exact cover can say "as many in as out" only as "those
/// in, and those not out, are one", which is far longer.
void sparsify(Program& program) {
    constexpr std::size_t steps_per_entry = 60;
    program.index_columns();
    // The columns stay as they were indexed, so a row that has changed is not subtracted from others.
    std::vector<bool> is_usable(program.rows.size());
    for (std::size_t row = 0; row < is_usable.size(); ++row)
        is_usable[row] = program.bounds[program.sum_of(row)].is_fixed();
    std::vector<std::uint32_t> overlaps(program.rows.size());
    std::size_t steps = 0;
    for (std::size_t row = 0; row < is_usable.size(); ++row) {
        Interval& sum = program.bounds[program.sum_of(row)];
        // The sum of an inequality is worth keeping, to branch on.
        if (!sum.is_fixed()) continue;
        for (const Term term : program.rows[row]) steps += program.columns[term.index].size();
        if (steps > steps_per_entry * program.columns.entry_count()) return;
        const std::size_t other = best_to_subtract(program, program.rows[row], row, is_usable, overlaps);
        if (other == row) continue;
        program.rows[row] = difference(program.rows[row], program.rows[other]);
        sum.low = sum.high -= program.bounds[program.sum_of(other)].low;
        is_usable[row] = false;
    }
}

/// Where two columns add up to 1 and one of them is in at most one other row, 1 less the other takes its place. Exact
/// cover can give an option the weight w in a row only by w such complements, which so become one coefficient.
void drop_complements(Formulation& formulation, std::vector<bool>& column_goes, std::vector<bool>& row_goes) {
    Program& program = formulation.program;
    std::vector<Variable> complements(program.column_count(), no_variable);
    std::vector<bool> column_stays(program.column_count());
    for (std::size_t row = 0; row < program.rows.size(); ++row) {
        const std::vector<Term>& terms = program.rows[row];
        if (terms.size() != 2 || program.bounds[program.sum_of(row)] != Interval{1, 1}) continue;
        if (terms[0].coefficient != 1 || terms[1].coefficient != 1) continue;
        Variable kept = terms[0].index, lone = terms[1].index;
        if (program.columns[lone].size() > program.columns[kept].size()) std::swap(kept, lone);
        if (program.columns[lone].size() > 2 || column_stays[lone] || column_goes[lone] || column_goes[kept]) continue;
        formulation.offset += program.costs[lone];
        program.costs[kept] -= program.costs[lone];
        complements[lone] = kept;
        column_stays[kept] = column_goes[lone] = row_goes[row] = true;
    }
    for (std::size_t row = 0; row < program.rows.size(); ++row) {
        std::vector<Term>& terms = program.rows[row];
        if (row_goes[row] || std::ranges::none_of(terms, [&](Term term) { return column_goes[term.index]; })) continue;
        Interval& sum = program.bounds[program.sum_of(row)];
        std::map<Variable, std::int32_t> merged;
        for (const auto [column, coefficient] : std::exchange(terms, {})) {
            if (column_goes[column]) sum = {sum.low - coefficient, sum.high - coefficient};
            column_goes[column] ? merged[complements[column]] -= coefficient : merged[column] += coefficient;
        }
        for (const auto& [column, coefficient] : merged) {
            if (coefficient != 0) terms.push_back({column, coefficient});
        }
    }
    program.index_columns();
}

bool can_bind(const Program& program, std::size_t row) {
    std::int64_t least = 0, most = 0;
    for (const auto [column, coefficient] : program.rows[row])
        (coefficient > 0 ? most : least) += std::int64_t{coefficient} * program.bounds[column].high;
    const Interval sum = program.bounds[program.sum_of(row)];
    return least < sum.low || most > sum.high;
}

/// The rows that let at most one of their columns be taken.
std::vector<std::vector<Term>> exclusive_rows(const Program& program) {
    std::vector<std::vector<Term>> rows;
    for (std::size_t row = 0; row < program.rows.size(); ++row) {
        const auto is_plain = [](Term term) { return term.coefficient == 1; };
        if (program.bounds[program.sum_of(row)].high == 1 && std::ranges::all_of(program.rows[row], is_plain))
            rows.push_back(program.rows[row]);
    }
    return rows;
}

/// Options that exclude each other keep a column each, which the search can take or drop.
std::vector<bool> mergeable_columns(const Formulation& formulation, const std::vector<std::vector<Term>>& groups) {
    std::vector<bool> may_merge(formulation.program.column_count());
    for (const Variable column : formulation.columns) {
        if (column != no_variable) may_merge[column] = true;
    }
    for (const std::vector<Term>& group : groups) {
        for (const Term term : group) may_merge[term.index] = false;
    }
    return may_merge;
}

void index_groups(const std::vector<std::vector<Term>>& groups, std::span<const Variable> numbers,
                  Formulation& formulation) {
    const auto for_each_member = [&](auto visit) {
        for (std::uint32_t group = 0; group < groups.size(); ++group) {
            for (const Term term : groups[group]) visit(group, numbers[term.index]);
        }
    };
    const auto for_each_group = [&](auto add) {
        for_each_member([&](std::uint32_t group, Variable column) { add(column, group); });
    };
    formulation.groups = {groups.size(), for_each_member};
    formulation.groups_of = {formulation.program.column_count(), for_each_group};
}

}  // namespace

void presolve(Formulation& formulation) {
    Program& old = formulation.program;
    std::vector<std::vector<Term>> groups = exclusive_rows(old);
    sparsify(old);
    old.index_columns();
    std::vector<bool> column_goes(old.column_count()), row_goes(old.rows.size());
    drop_complements(formulation, column_goes, row_goes);

    const std::vector<bool> may_merge = mergeable_columns(formulation, groups);
    Program made;
    std::vector<Variable> numbers(old.column_count(), no_variable);
    std::unordered_map<std::uint64_t, Variable> first_with_hash;
    for (Variable column = 0; column < old.column_count(); ++column) {
        if (column_goes[column]) continue;
        std::uint64_t hash = mix(static_cast<std::uint64_t>(old.costs[column]));
        for (const Term term : old.columns[column]) hash = mix(hash + term.index);
        const Variable twin = may_merge[column] ? first_with_hash.try_emplace(hash, column).first->second : column;
        column_goes[column] = twin != column && old.costs[twin] == old.costs[column] &&
                              std::ranges::equal(old.columns[twin], old.columns[column]);
        numbers[column] = column_goes[column] ? numbers[twin] : made.add_column(old.costs[column], 0);
        ++made.bounds[numbers[column]].high;
    }
    for (std::size_t row = 0; row < old.rows.size(); ++row) {
        if (row_goes[row] || !can_bind(old, row)) continue;
        std::vector<Term>& terms = old.rows[row];
        std::erase_if(terms, [&](Term term) { return column_goes[term.index]; });
        for (Term& term : terms) term.index = numbers[term.index];
        made.add_row({std::move(terms), old.bounds[old.sum_of(row)]});
    }
    made.index_columns();
    for (std::vector<Term>& group : groups) std::erase_if(group, [&](Term term) { return column_goes[term.index]; });
    old = std::move(made);
    index_groups(groups, numbers, formulation);
    for (Variable& column : formulation.columns) column = column == no_variable ? column : numbers[column];
    formulation.sums.clear();
}

}  // namespace dlx::detail::lp
