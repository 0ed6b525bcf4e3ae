#pragma once

#include "dlx/formats.hpp"
#include "dlx/settings.hpp"
#include "support/arguments.hpp"

namespace dlx::app {

/// `search_settings`, with what `--force`, `--forbid` and `--shard` ask for. The options are in ascending order.
Settings cover_settings(const Arguments& arguments, const Problem& problem, unsigned usual_threads,
                        const ZeroOneProgram& program = {});

}  // namespace dlx::app
