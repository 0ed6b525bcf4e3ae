#include "support/terminal.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdio>
#include <mutex>

#include "support/figures.hpp"

namespace dlx::app {
namespace {

constexpr std::string_view erase_line = "\r\x1b[K";

bool silenced = false;
std::mutex printing;
bool progress_shown = false;  // Guarded by `printing`.

void print(std::string text, bool is_progress) {
    const std::scoped_lock lock(printing);
    if (progress_shown) text.insert(0, erase_line);
    progress_shown = is_progress;
    std::fwrite(text.data(), 1, text.size(), stderr);
}

/// Messages quote users' files, whose control characters a terminal would obey.
std::string printable(std::string_view text) {
    std::string shown(text);
    for (char& letter : shown) {
        if ((static_cast<unsigned char>(letter) < ' ' && letter != '\n' && letter != '\t') || letter == 0x7F)
            letter = '?';
    }
    return shown;
}

}  // namespace

void set_quiet(bool quiet) { silenced = quiet; }

void print_error(std::string_view line) { print(printable(line) + "\n", false); }

void note(std::string_view line) {
    if (!silenced) print_error(line);
}

void print_stat(std::string_view name, std::string_view value) {
    print_error(std::string(name) + ": " + std::string(value));
}

void print_stats(const Statistics& statistics) {
    print_stat("nodes", std::to_string(statistics.nodes));
    if (statistics.remembered > 0) print_stat("remembered", std::to_string(statistics.remembered));
    print_stat("seconds", fixed(statistics.elapsed.count(), 6));
}

bool progress_visible() {
    static const bool terminal = isatty(STDERR_FILENO) != 0;
    return terminal && !silenced;
}

void show_progress(std::string_view line) {
    if (!progress_visible()) return;
    // A line that wraps could not be erased.
    winsize window{};
    const bool sized = ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0;
    print(printable(line.substr(0, sized ? window.ws_col - 1 : 79)), true);
}

void clear_progress() { print("", false); }

}  // namespace dlx::app
