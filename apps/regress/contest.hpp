#pragma once

#include <filesystem>
#include <set>
#include <vector>

#include "regress/case.hpp"

namespace dlx::regress {

inline bool is_contest_input(const std::filesystem::path& path) { return path.extension() == ".in"; }

/// Whether a file has the other name that contests give an input: input1.txt, input.txt or the like.
bool is_named_input(const std::filesystem::path& path);
/// Whether it has, and its output1.txt is there: beside it, or in a folder `output` beside its folder `input`.
bool has_named_output(const std::filesystem::path& path);

/// Those of the `files` that are named as answers, but belong to none of the `inputs`. Such a name counts only among
/// cases or, if `pairs_count`, beside a file that is named as its input.
std::vector<std::filesystem::path> stray_answers(const std::set<std::filesystem::path>& files,
                                                 const std::set<std::filesystem::path>& inputs, bool pairs_count);

/// The Sudoku job that a contest's input and answer show. Throws `Error` if they leave it in doubt.
const Job& infer_job(std::string_view input, std::string_view answer);

/// The case of NAME.in with NAME.out or NAME.ans, or of input1.txt with output1.txt. If `job` is null, the two files
/// must show which Sudoku job is meant. Throws `Error` if they do not, and `app::Failure` if one cannot be read.
Case read_contest_case(const std::filesystem::path& input, const Job* job);

}  // namespace dlx::regress
