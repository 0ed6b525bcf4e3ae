#pragma once

#include <span>
#include <string>

#include "support/command.hpp"

namespace dlx::app {

/// As in "dlx 1.2.3".
std::string version();

/// What `dlx --help` prints.
std::string overview(std::span<const Command> commands);

/// What `dlx COMMAND --help` prints.
std::string help(const Command& command);

}  // namespace dlx::app
