#pragma once

#include <ostream>

namespace dlx::app {

/// Writes the manual page, in roff.
void write_page(std::ostream& page);

/// Writes the completion script for bash.
void write_completion(std::ostream& script);

}  // namespace dlx::app
