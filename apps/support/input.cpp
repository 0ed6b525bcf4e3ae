#include "support/input.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <cstring>
#include <string_view>
#include <utility>

#include "common/foreign.hpp"
#include "support/process.hpp"

namespace dlx::app {
namespace {

int open_input(const std::string& path) {
    // Opening a named pipe must not wait for its writer: `read` does that.
    if (path != "-") return open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (static std::atomic<bool> taken; taken.exchange(true)) throw Failure("standard input can be read only once");
    return fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
}

}  // namespace

Input::Input(const std::string& path) : name_(path == "-" ? "<stdin>" : path), descriptor_(open_input(path)) {
    if (descriptor_ < 0) throw Failure(name_, 0, std::string("cannot open: ") + std::strerror(errno));
}

Input::~Input() { close(descriptor_); }

std::size_t Input::read(std::span<char> buffer) {
    // A plain read would sleep through Ctrl-C on a silent pipe or terminal.
    constexpr int patience_ms = 50;
    for (pollfd ready{descriptor_, POLLIN, 0}; poll(&ready, 1, patience_ms) <= 0;) {
        if (interrupted() || time_is_up()) throw stopped_while("waiting for " + name_);
    }
    const ssize_t length = ::read(descriptor_, buffer.data(), buffer.size());
    if (length < 0) throw Failure(name_, 0, std::string("cannot read: ") + std::strerror(errno));
    if (length > 0 && std::exchange(has_begun_, true) && is_overdue()) throw stopped_while("reading " + name_);
    return static_cast<std::size_t>(length);
}

bool Input::append_to(std::string& text) {
    std::array<char, 1 << 16> buffer;
    const std::string_view chunk(buffer.data(), read(buffer));
    // Refusing here, not in the parser, spares reading a large binary file or an endless /dev/zero.
    const std::string_view clean = chunk.substr(0, chunk.find('\0'));
    line_ += std::ranges::count(clean, '\n');
    if (clean.size() < chunk.size()) throw Failure(name_, line_, binary_cause(chunk));
    text += chunk;
    return !chunk.empty();
}

bool Input::is_ready(std::chrono::milliseconds patience) const {
    pollfd ready{descriptor_, POLLIN, 0};
    return poll(&ready, 1, static_cast<int>(patience.count())) > 0;
}

std::string Input::read_all() {
    constexpr std::size_t most = std::size_t{16} << 30;
    struct stat status {};
    fstat(descriptor_, &status);
    const std::size_t expected = S_ISREG(status.st_mode) ? status.st_size : 0;
    std::string text;
    while (std::max(expected, text.size()) <= most) {
        if (!append_to(text)) return text;
        if (text.capacity() < expected) text.reserve(expected);
    }
    throw Failure(name_, 0, "the file is larger than the limit of 16 GiB");
}

}  // namespace dlx::app
