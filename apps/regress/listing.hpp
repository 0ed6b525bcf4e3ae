#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "regress/case.hpp"

namespace dlx::regress {

/// Reads the text of `file`: Sudoku puzzles, each with its answer beside it. If `job` is null, the answers must show
/// which is meant. A bad puzzle becomes a case with a fault. Throws `Error` if the text as a whole is bad.
std::vector<Case> read_listing(std::string_view text, const std::string& file, const Job* job);

/// Whether `word` is -1 or in the narrow range of the scores of 9×9 Target grids.
bool is_target_score(std::string_view word);

}  // namespace dlx::regress
