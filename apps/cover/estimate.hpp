#pragma once

#include "cover/question.hpp"

namespace dlx::app {

/// Answers `--estimate`: exactly if the question ends within part of a second, and otherwise from random probes.
Exit print_estimate(const Arguments& arguments, const Question& question, const Problem& problem, Settings settings);

}  // namespace dlx::app
