#include "support/input.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstring>

#include "support/process.hpp"

namespace dlx::app {
namespace {

int open_input(const std::string& path) {
    if (path != "-") return open(path.c_str(), O_RDONLY | O_CLOEXEC);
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
        if (interrupted()) throw Failure("interrupted while waiting for " + name_, Exit::stopped);
        if (time_is_up()) throw Failure("the time limit passed while waiting for " + name_, Exit::stopped);
    }
    const ssize_t length = ::read(descriptor_, buffer.data(), buffer.size());
    if (length < 0) throw Failure(name_, 0, std::string("cannot read: ") + std::strerror(errno));
    return static_cast<std::size_t>(length);
}

std::string Input::read_all() {
    constexpr std::size_t most = std::size_t{16} << 30;
    const auto check_size = [&](std::size_t size) {
        if (size > most) throw Failure(name_, 0, "the file is larger than the limit of 16 GiB");
        return size;
    };
    std::string text;
    std::string chunk(std::size_t{1} << 16, '\0');
    struct stat status {};
    fstat(descriptor_, &status);
    const std::size_t expected = S_ISREG(status.st_mode) ? check_size(status.st_size) : 0;
    while (const std::size_t length = read(chunk)) {
        text.append(chunk, 0, length);
        // Refusing here, not in the parser, spares reading a large binary file or an endless /dev/zero.
        if (const std::size_t nul = text.find('\0', text.size() - length); nul != std::string::npos) {
            throw Failure(name_, 1 + std::count(text.data(), text.data() + nul, '\n'),
                          "this is not UTF-8 text: it holds a NUL byte, as UTF-16 and binary files do");
        }
        if (check_size(text.size()) == length) text.reserve(expected);
    }
    return text;
}

}  // namespace dlx::app
