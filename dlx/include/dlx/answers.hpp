#pragma once

/// Reading back options as `write_option` writes them. Any thread may call these functions.
///
/// With a `program`, a text is the name of a variable, and solutions are completed with their helper options.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dlx/formats.hpp"
#include "dlx/problem.hpp"

namespace dlx {

/// For each text, the options with just its items and colours, in any order, and its cost if it gives one. Identical
/// options make that several.
[[nodiscard]] std::vector<std::vector<Option>> find_options(const Problem& problem,
                                                            const std::vector<std::string>& texts,
                                                            const ZeroOneProgram& program = {});

/// What `check_answer` says of one solution.
struct Judgement {
    /// Why it is not a solution, if it is not.
    std::optional<std::string> fault;
    /// Its cost, if it is one.
    Cost cost = 0;
};

/// Verifies each solution in a text of one option a line, with empty lines between solutions. A line "| cost C" is
/// checked too, and any other that starts with a bar is a comment. There is always at least one judgement.
[[nodiscard]] std::vector<Judgement> check_answer(const Problem& problem, std::string_view answer,
                                                  const ZeroOneProgram& program = {});

/// The solutions of such a text, each in ascending order. There is at least one. Throws `ParseError` for any that
/// `check_answer` would find fault with.
[[nodiscard]] std::vector<std::vector<Option>> read_solutions(const Problem& problem, std::string_view answer,
                                                              const ZeroOneProgram& program = {});

}  // namespace dlx
