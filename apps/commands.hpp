#pragma once

#include <vector>

#include "support/command.hpp"

namespace dlx::app {

/// Every subcommand, in the order of the help.
std::vector<Command> commands();

}  // namespace dlx::app
