#pragma once

/// Problems as text. Any thread may call these functions.

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "dlx/problem.hpp"

namespace dlx {

/// The ways in which a problem can be written.
enum class Format {
    automatic,      ///< Whichever of the others the text is.
    knuth,          ///< A line of items, then one option a line. It alone has every feature.
    matrix,         ///< Zeros and ones, one option a row, and perhaps a column named "cost".
    or_library,     ///< OR-Library's set-partitioning files.
    miniexact,      ///< `< primary > [ secondary ]`, then options ended by `;`. Also `p xc`, then item numbers.
    scp,            ///< OR-Library's set-covering files that list each item's options. Items are held once or more.
    rail,           ///< Those that are laid out as set partitioning, and so are never recognised.
    matrix_market,  ///< A Matrix Market file of zeros and ones, one option a row.
    numpy,          ///< `[[1 0] [0 1]]`, as NumPy prints it or as JSON.
    mps,            ///< A 0-1 program in MPS, free or fixed.
    lp,             ///< A 0-1 program in the LP format of CPLEX.
};

/// Thrown for text that is a valid problem in two formats, when neither was asked for.
class AmbiguousFormat : public ParseError {
public:
    /// Blames `line`, and names the two formats.
    AmbiguousFormat(std::size_t line, const std::string& cause, Format one, Format other)
        : ParseError(line, cause), one_(one), other_(other) {}

    /// The two formats, of which `read_problem` must be told one.
    [[nodiscard]] Format one() const noexcept { return one_; }
    [[nodiscard]] Format other() const noexcept { return other_; }

private:
    Format one_;
    Format other_;
};

/// Something that was read but is probably a mistake: its `line`, from 1, and its `cause`, in words.
struct Warning {
    std::size_t line = 0;
    std::string cause;
};

/// What an MPS or LP file says beside its problem. For any other format it is empty.
struct ZeroOneProgram {
    /// A `weight` that counts where an `option` is chosen.
    struct Term {
        Option option;
        std::int64_t weight;
    };
    /// A row of the file, scaled to whole numbers: its `terms` add up to from `low` to `high`.
    struct Row {
        std::string name;
        std::vector<Term> terms;
        std::int64_t low;
        std::int64_t high;
    };

    /// The names of the first options, each of which is chosen where its variable is 1.
    std::vector<std::string> variables;
    /// Those that limit anything. The problem keeps them all.
    std::vector<Row> rows;
    /// The items that are no row of the file, but keep its bounds and its rows of unequal coefficients. Waive none.
    std::vector<Item> helper_items;
    /// Whether the file wants the highest cost. It is for `Goal::maximize`: costs are never negated.
    bool maximize = false;

    /// Whether an option is no variable. Which of those a solution has follows from its variables.
    [[nodiscard]] bool is_helper(Option option) const {
        return !variables.empty() && index(option) >= variables.size();
    }
};

/// What `read_problem` found.
struct ReadResult {
    /// Items and options are numbered in the order of the text. Items that it does not name are named from "1".
    /// Costs with decimals are scaled to whole numbers, and `cost_decimals` says by how much.
    Problem problem;
    /// The format that the text was in, which is never `automatic`.
    Format format = Format::knuth;
    /// In the order of the text.
    std::vector<Warning> warnings;
    /// Whether the text gives any cost, even one of 0.
    bool gives_costs = false;
    /// Of an MPS or LP file.
    ZeroOneProgram program = {};
};

/// Reads a problem from UTF-8. Throws `ParseError` for text that is not one, or that passes a limit of `Problem`.
[[nodiscard]] ReadResult read_problem(std::string_view text, Format format = Format::automatic);

/// Reads a `Format::matrix` whose costs are in the column that its header calls `cost_column`. If that is empty
/// it has none, and a column "cost" is an item. Throws likewise.
[[nodiscard]] ReadResult read_costed_matrix(std::string_view text, std::string_view cost_column);

/// The warnings that reading gives, for a problem however it was built: a sentence for each option that is never chosen
/// because it has no primary item.
[[nodiscard]] std::vector<std::string> find_warnings(const Problem& problem);

/// Writes a problem in Knuth's format, primary items first. Unnamed items are given names. Throws `Error` for what
/// the format cannot express: a problem without primary items, or an option without items.
/// If its names make the text valid in another format too, it starts with the comment "| format dlx", which settles it.
[[nodiscard]] std::string write_problem(const Problem& problem);

/// Writes one of the problem's own options as `write_problem` does, without the line break. A variable of the
/// `program` is written as its name. Throws no `Error`.
[[nodiscard]] std::string write_option(const Problem& problem, Option option, const ZeroOneProgram& program = {});

}  // namespace dlx
