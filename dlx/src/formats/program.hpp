#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "common/decimal.hpp"
#include "dlx/formats.hpp"

namespace dlx::formats {

/// More than any figure that is read as itself.
inline constexpr Decimal no_limit{max_total_cost + 1};
constexpr Decimal negated(Decimal figure) { return {-figure.units, figure.decimals}; }

/// A finite number. Throws `Error`.
Decimal read_figure(std::string_view word);
/// The same, or plus or minus `no_limit` for `inf`, `infinity` and the huge figures that stand for them.
Decimal read_limit(std::string_view word);

/// A linear program as an MPS or LP file states it. It points into the text.
class StatedProgram {
public:
    struct Variable {
        std::string_view name;
        /// Of the last word on its bounds or its kind, or else of its first use.
        std::size_t line;
        Decimal low = {};
        Decimal high = no_limit;
        bool is_integer = false;
        /// An integer that is 0 or 1, whatever more its bounds allow.
        bool is_binary = false;
    };
    /// As a term's variable: the term is its factor alone.
    static constexpr std::size_t constant = SIZE_MAX;
    struct Term {
        std::size_t variable;
        Decimal factor;
    };
    struct Row {
        std::string name;
        std::size_t line = 1;
        /// A variable may come more than once.
        std::vector<Term> terms = {};
        Decimal low = negated(no_limit);
        Decimal high = no_limit;
    };

    [[nodiscard]] bool has_variable(std::string_view name) const { return numbers_.contains(name); }
    /// The variable of this name, which is added if it is new.
    std::size_t number_of(std::string_view name, std::size_t line);
    /// The same, for a `line` that is about to say something of it.
    Variable& declare(std::string_view name, std::size_t line);

    /// Throws `ParseError` for a variable that is not 0 or 1, and for figures that would overflow.
    [[nodiscard]] ReadResult as_problem(Format format) const;

    std::vector<Variable> variables;
    std::vector<Row> rows;
    Row objective;
    bool maximize = false;

private:
    std::unordered_map<std::string_view, std::size_t> numbers_;
};

}  // namespace dlx::formats
