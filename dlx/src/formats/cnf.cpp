#include <algorithm>
#include <bit>
#include <cstddef>
#include <deque>
#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

#include "dlx/export.hpp"
#include "techniques/learning/encoding.hpp"

namespace dlx {
namespace detail::learning {
namespace {

using Wires = std::vector<Literal>;

Wires negations(Literals literals) {
    Wires negated;
    for (const Literal literal : literals) negated.push_back(negation(literal));
    return negated;
}

Wires every_other(const Wires& wires, std::size_t start) {
    Wires chosen;
    for (std::size_t at = start; at < wires.size(); at += 2) chosen.push_back(wires[at]);
    return chosen;
}

// Writes cardinality constraints as clauses, on which unit propagation is arc consistent unless the constraint is very
// large. Each new variable is a function of earlier ones, so the number of models stays the same.
class CnfWriter {
public:
    explicit CnfWriter(std::size_t variables) : variables_(variables) {}

    void add(Constraint constraint) {
        if (constraint.is_impossible()) {
            add_clause({});
        } else if (constraint.least == 1) {
            add_clause(constraint.literals);
        } else if (constraint.slack() == 0) {
            for (const Literal literal : constraint.literals) add_clause({literal});
        } else if (constraint.slack() == 1) {
            add_at_most_one(negations(constraint.literals));
        } else if (constraint.literals.size() > most_sorted_inputs &&
                   std::min<std::size_t>(constraint.least, constraint.slack()) > most_sorted_outputs) {
            add_at_least(binary_sum(constraint.literals), constraint.least);
        } else if (constraint.least <= constraint.slack()) {
            add_clause({sorted(constraint.literals, constraint.least).back()});
        } else {
            add_clause({negation(sorted(negations(constraint.literals), constraint.slack() + 1).back())});
        }
    }

    [[nodiscard]] std::string text() const {
        return "p cnf " + std::to_string(variables_) + " " + std::to_string(clauses_) + "\n" + body_;
    }

private:
    // A network grows with its inputs times the squared logarithm of its outputs. Past both of these, adders serve.
    static constexpr std::size_t most_sorted_inputs = 1024;
    static constexpr std::size_t most_sorted_outputs = 16;

    void add_clause(std::initializer_list<Literal> literals) {
        add_clause(Literals(literals.begin(), literals.size()));
    }
    void add_clause(Literals literals) {
        for (const Literal literal : literals) {
            body_.append(is_negative(literal) ? "-" : "")
                .append(std::to_string(variable_of(literal) + 1))
                .push_back(' ');
        }
        body_ += "0\n";
        ++clauses_;
    }

    Literal any_of(Wires literals) {
        const Literal any = positive(variables_++);
        for (const Literal literal : literals) add_clause({negation(literal), any});
        literals.push_back(negation(any));
        add_clause(literals);
        return any;
    }

    void add_pairwise(Literals rivals) {
        for (std::size_t one = 0; one < rivals.size(); ++one) {
            for (const Literal other : rivals.first(one)) add_clause({negation(other), negation(rivals[one])});
        }
    }

    // The commander encoding: small groups, each of which sends one literal to the end of the queue.
    void add_at_most_one(Wires queue) {
        constexpr std::size_t group_size = 4;
        constexpr std::size_t most_pairwise = 7;
        std::size_t start = 0;
        for (; queue.size() - start > most_pairwise; start += group_size) {
            const Literals group = Literals(queue).subspan(start, group_size);
            add_pairwise(group);
            queue.push_back(any_of({group.begin(), group.end()}));
        }
        add_pairwise(Literals(queue).subspan(start));
    }

    // Binary digit `place` of the number of true inputs, by its truth table.
    Literal digit_of_sum(const Wires& inputs, unsigned place) {
        const Literal digit = positive(variables_++);
        Wires clause(inputs.size() + 1);
        for (unsigned values = 0; values < 1U << inputs.size(); ++values) {
            for (std::size_t at = 0; at < inputs.size(); ++at) {
                clause[at] = (values >> at & 1) != 0 ? negation(inputs[at]) : inputs[at];
            }
            clause.back() = (std::popcount(values) >> place & 1) != 0 ? digit : negation(digit);
            add_clause(clause);
        }
        return digit;
    }

    // The number of true inputs, lowest digit first, by fewer full and half adders than there are inputs.
    Wires binary_sum(Literals inputs) {
        constexpr std::ptrdiff_t adder_inputs = 3;
        Wires digits;
        for (std::deque<Literal> column(inputs.begin(), inputs.end()); !column.empty();) {
            std::deque<Literal> carries;
            while (column.size() > 1) {
                const auto end = column.begin() + std::min<std::ptrdiff_t>(adder_inputs, std::ssize(column));
                const Wires added(column.begin(), end);
                column.erase(column.begin(), end);
                column.push_back(digit_of_sum(added, 0));
                carries.push_back(digit_of_sum(added, 1));
            }
            digits.push_back(column.front());
            column = std::move(carries);
        }
        return digits;
    }

    // Each 1 of `least` is matched by the same digit, or outdone by a higher digit where `least` has a 0.
    void add_at_least(const Wires& digits, std::size_t least) {
        Wires clause;
        for (std::size_t place = digits.size(); place-- > 0;) {
            clause.push_back(digits[place]);
            if ((least >> place & 1) == 0) continue;
            add_clause(clause);
            clause.pop_back();
        }
    }

    // A cardinality network. Output k, from 0, is true if more than k inputs are. Only `wanted` outputs are made.
    Wires sorted(Literals inputs, std::size_t wanted) {
        if (inputs.size() == 1) return {inputs.front()};
        const Wires left = sorted(inputs.first(inputs.size() / 2), wanted);
        const Wires right = sorted(inputs.subspan(inputs.size() / 2), wanted);
        return merged(left, right, wanted);
    }

    // Batcher's odd-even merge.
    Wires merged(const Wires& left, const Wires& right, std::size_t wanted) {
        Wires outputs;
        const auto compare = [&](Literal one, Literal other) {
            if (outputs.size() < wanted) outputs.push_back(any_of({one, other}));
            if (outputs.size() < wanted) outputs.push_back(negation(any_of({negation(one), negation(other)})));
        };
        if (left.empty() || right.empty()) {
            outputs = left.empty() ? right : left;
        } else if (left.size() == 1 && right.size() == 1) {
            compare(left.front(), right.front());
        } else {
            const Wires evens = merged(every_other(left, 0), every_other(right, 0), wanted / 2 + 1);
            const Wires odds = merged(every_other(left, 1), every_other(right, 1), wanted / 2);
            outputs.push_back(evens.front());
            const std::size_t pairs = std::min(evens.size() - 1, odds.size());
            for (std::size_t at = 0; at < pairs; ++at) compare(evens[at + 1], odds[at]);
            if (pairs < odds.size()) outputs.push_back(odds.back());
            if (pairs < evens.size() - 1) outputs.push_back(evens.back());
        }
        outputs.resize(std::min(outputs.size(), wanted));
        return outputs;
    }

    Variable variables_;
    std::size_t clauses_ = 0;
    std::string body_;
};

}  // namespace
}  // namespace detail::learning

std::string write_cnf(const Problem& problem) {
    using detail::learning::Encoding;
    const Encoding encoding(problem, Encoding::Tables::as_options);
    const detail::learning::Formula& formula = encoding.formula();
    detail::learning::CnfWriter writer(formula.variable_count());
    for (std::size_t number = 0; number < formula.constraint_count(); ++number) writer.add(formula[number]);
    return "c Exact cover. The first " + std::to_string(problem.option_count()) + " variables are the options.\n" +
           writer.text();
}

}  // namespace dlx
