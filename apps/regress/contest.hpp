#pragma once

#include <filesystem>

#include "regress/case.hpp"

namespace dlx::regress {

inline bool is_contest_input(const std::filesystem::path& path) { return path.extension() == ".in"; }

/// The Sudoku job that a contest's input and answer show. Throws `Error` if they leave it in doubt.
const Job& infer_job(std::string_view input, std::string_view answer);

/// The case of NAME.in, whose answer is in NAME.out or NAME.ans. If `job` is null, the two files must show which
/// Sudoku job is meant. Throws `Error` if they do not, and `app::Failure` if one cannot be read.
Case read_contest_case(const std::filesystem::path& input, const Job* job);

}  // namespace dlx::regress
