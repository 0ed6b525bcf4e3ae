#include "techniques/learning/analysis.hpp"

#include <algorithm>
#include <functional>

namespace dlx::detail::learning {

Analysis::Analysis(Propagator& propagator)
    : propagator_(propagator),
      marks_(propagator.variable_count()),
      level_stamps_(propagator.variable_count() + 1),
      open_stamps_(propagator.variable_count()) {}

void Analysis::run() {
    for (const Variable variable : marked_) marks_[variable] = Mark::none;
    marked_.clear();
    resolve();
    involved_ = marked_.size();
    count_levels(clause_);
    shorten();
    glue_ = count_levels(clause_) - 1;
    propagator_.ticks += 30 * marked_.size();
}

void Analysis::mark(Variable variable, Mark mark) {
    marks_[variable] = mark;
    marked_.push_back(variable);
}

void Analysis::resolve() {
    const Literals trail = propagator_.trail();
    clause_.assign(1, no_literal);
    std::size_t open = 0;  // Marked literals of the conflict's level that are not yet resolved.
    std::size_t at = trail.size();
    note_use(propagator_.conflict_reason());
    for (Literals literals = propagator_.conflict();;) {
        propagator_.ticks += 3 * literals.size();
        for (const Literal literal : literals) {
            const Variable variable = variable_of(literal);
            if (marks_[variable] != Mark::none) continue;
            const std::uint32_t level = propagator_.level_of(variable);
            if (level == 0) continue;
            mark(variable, Mark::implied);
            level == propagator_.level() ? void(++open) : clause_.push_back(literal);
        }
        while (marks_[variable_of(trail[--at])] == Mark::none) continue;
        if (--open == 0) break;
        note_use(propagator_.reason_of(variable_of(trail[at])));
        literals = propagator_.antecedents(variable_of(trail[at]));
    }
    clause_[0] = negation(trail[at]);
}

void Analysis::note_use(const Reason& reason) {
    if (reason.kind != Reason::clause) return;
    const Clause clause = propagator_.clauses()[reason.source];
    if (clause.glue() <= core_glue) return;
    clause.glue() = std::clamp(count_levels(clause.literals()) - 1, 1U, clause.glue());
    clause.grace() = clause.glue() <= middle_glue ? 2 : 1;
}

std::uint32_t Analysis::count_levels(Literals literals) {
    ++stamp_;
    std::uint32_t levels = 0;
    for (const Literal literal : literals) {
        std::uint64_t& stamp = level_stamps_[propagator_.level_of(variable_of(literal))];
        levels += stamp != stamp_ ? 1 : 0;
        stamp = stamp_;
    }
    propagator_.ticks += 2 * literals.size();
    return levels;
}

// The literals of one level give way to a single one if they can, and else lose those that the others imply.
void Analysis::shorten() {
    // Positions sort faster than the literals that stand there.
    for (Literal& literal : clause_) literal = propagator_.position_of(variable_of(literal));
    std::ranges::sort(clause_, std::greater());
    for (Literal& position : clause_) position = negation(propagator_.trail()[position]);

    const auto level_of = [&](Literal literal) { return propagator_.level_of(variable_of(literal)); };
    auto kept = clause_.begin() + 1;
    for (auto block = kept; block != clause_.end();) {
        const std::uint32_t level = level_of(*block);
        const auto end = std::find_if(block, clause_.end(), [&](Literal other) { return level_of(other) != level; });
        const Literal single = end - block == 1 ? *block : dominator({block, end});
        if (single != no_literal) {
            *kept++ = single;
            block = end;
        }
        for (; block != end; ++block) {
            if (block + 1 == end || !follows_from_the_rest(variable_of(*block), 0)) *kept++ = *block;
        }
    }
    clause_.erase(kept, clause_.end());
}

bool Analysis::is_implied(Variable variable, unsigned depth) {
    constexpr unsigned deepest = 100;
    if (marks_[variable] != Mark::none) return marks_[variable] == Mark::implied;
    const std::uint32_t level = propagator_.level_of(variable);
    if (level == 0) return true;
    if (level_stamps_[level] != stamp_ || depth > deepest) return false;
    const bool implied = follows_from_the_rest(variable, depth);
    mark(variable, implied ? Mark::implied : Mark::not_implied);
    return implied;
}

bool Analysis::follows_from_the_rest(Variable variable, unsigned depth) {
    if (propagator_.reason_of(variable).kind == Reason::decision) return false;
    for (const Literal literal : propagator_.antecedents(variable)) {
        propagator_.ticks += 4;
        if (!is_implied(variable_of(literal), depth + 1)) return false;
    }
    return true;
}

// One false literal that, with the clause's lower levels, makes all of `block` false. Else `no_literal`.
Literal Analysis::dominator(Literals block) {
    const Literals trail = propagator_.trail();
    const std::uint32_t level = propagator_.level_of(variable_of(block.front()));
    ++search_;
    for (const Literal literal : block) open_stamps_[propagator_.position_of(variable_of(literal))] = search_;
    std::size_t open = block.size();
    for (std::size_t at = propagator_.position_of(variable_of(block.front()));; --at) {
        ++propagator_.ticks;
        if (open_stamps_[at] != search_) continue;
        if (--open == 0) return negation(trail[at]);
        for (const Literal literal : propagator_.antecedents(variable_of(trail[at]))) {
            const Variable variable = variable_of(literal);
            propagator_.ticks += 6;
            if (propagator_.level_of(variable) != level) {
                if (!is_implied(variable, 0)) return no_literal;
                continue;
            }
            std::uint64_t& stamp = open_stamps_[propagator_.position_of(variable)];
            open += stamp != search_ ? 1 : 0;
            stamp = search_;
        }
    }
}

}  // namespace dlx::detail::learning
