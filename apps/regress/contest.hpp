#pragma once

#include <filesystem>

#include "regress/case.hpp"

namespace dlx::regress {

inline bool is_contest_input(const std::filesystem::path& path) { return path.extension() == ".in"; }

/// Whether a file has the other name that contests give an input: input1.txt, input.txt or the like.
bool is_named_input(const std::filesystem::path& path);
/// Whether it has, and its output1.txt is there: beside it, or in a folder `output` beside its folder `input`.
bool has_named_output(const std::filesystem::path& path);

/// Whether a file is named as half of a contest's case, but no input beside it would be run with it.
bool is_stray_answer(const std::filesystem::path& path);

/// The Sudoku job that a contest's input and answer show. Throws `Error` if they leave it in doubt.
const Job& infer_job(std::string_view input, std::string_view answer);

/// The case of NAME.in with NAME.out or NAME.ans, or of input1.txt with output1.txt. If `job` is null, the two files
/// must show which Sudoku job is meant. Throws `Error` if they do not, and `app::Failure` if one cannot be read.
Case read_contest_case(const std::filesystem::path& input, const Job* job);

}  // namespace dlx::regress
