#pragma once

#include "cover/question.hpp"

namespace dlx::app {

/// Answers `--estimate`: exactly if the question ends within part of a second, and otherwise from random probes.
Exit print_estimate(const Arguments& arguments, const Question& question, const ProblemFile& file, Settings settings);

/// The same for any search. `attempt` runs it and `predict` probes it. `saving` ends the note below a prediction.
Exit print_estimate(const Arguments& arguments, Settings settings,
                    const std::function<Ending(const Settings&)>& attempt,
                    const std::function<Estimate(const Settings&)>& predict, const std::string& saving);

}  // namespace dlx::app
