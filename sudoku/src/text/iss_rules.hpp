#pragma once

/// Where ISS writes a rule's arguments otherwise than a person types them.

#include <string>

#include "rules/grid_model.hpp"
#include "text/statements.hpp"

namespace dlx::sudoku::text {

/// The statement as it would be typed, which may make several. Throws `Error`.
Statements as_typed(const Statement& iss, Shape shape);

/// The keys that stand for a table of pairs, and for a regular expression or an automaton. The second throws `Error`.
std::string pair_key(const Suit& suit, Shape shape);
std::string pattern_key(const Rule& rule, Shape shape);

}  // namespace dlx::sudoku::text
