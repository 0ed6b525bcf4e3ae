#pragma once

/// Everything that goes to standard error. Any thread may call these.

#include <cstddef>
#include <string>
#include <string_view>

#include "dlx/search.hpp"
#include "support/exit.hpp"

namespace dlx::app {

/// Silences notes, warnings and progress.
void set_quiet(bool quiet);

/// Prints a line, even under --quiet.
void print_error(std::string_view line);
inline void report(const Failure& failure) { print_error(failure.what()); }

/// Prints a line, unless under --quiet.
void note(std::string_view line);
inline void warn(const std::string& file, std::size_t line, const std::string& cause) {
    note(place(file, line) + ": warning: " + cause);
}

/// Prints one "name: value" line of --stats.
void print_stat(std::string_view name, std::string_view value);
void print_stats(const Statistics& statistics);

/// Whether a progress line would be seen: standard error is a terminal, and --quiet is not given.
bool progress_visible();
/// Shows `line` in place of the last. Anything else that is printed erases it first.
void show_progress(std::string_view line);
void clear_progress();

}  // namespace dlx::app
