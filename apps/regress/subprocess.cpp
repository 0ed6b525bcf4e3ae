#include "regress/subprocess.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <system_error>
#include <utility>

#include "common/text.hpp"

namespace dlx::regress {
namespace {

constexpr std::size_t errors_kept = 4096;

[[noreturn]] void fail(const std::string& doing, int error = errno) {
    throw std::system_error(error, std::generic_category(), "cannot " + doing);
}

class TemporaryFile {
public:
    explicit TemporaryFile(std::string_view contents)
        : path_(std::filesystem::absolute(std::filesystem::temp_directory_path()) / "dlx-case-XXXXXX") {
        const int descriptor = mkostemp(path_.data(), O_CLOEXEC);
        if (descriptor < 0) fail("create " + path_);
        close(descriptor);
        if (std::ofstream file(path_, std::ios::binary); !(file << contents).flush()) {
            const int error = errno;
            unlink(path_.c_str());
            fail("write " + path_, error);
        }
    }
    TemporaryFile(const TemporaryFile&) = delete;
    TemporaryFile& operator=(const TemporaryFile&) = delete;
    ~TemporaryFile() { unlink(path_.c_str()); }

    [[nodiscard]] const std::string& path() const { return path_; }

private:
    std::string path_;
};

class Pipe {
public:
    Pipe() {
        // Close-on-exec from the start, or a program that another thread starts would hold this one open.
        if (pipe2(ends_.data(), O_CLOEXEC) != 0) fail("create a pipe");
        fcntl(ends_[0], F_SETFL, O_NONBLOCK);
    }
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;
    ~Pipe() {
        for (int& end : ends_) close_end(end);
    }

    /// Negative once the pipe has run dry for good.
    [[nodiscard]] int read_end() const { return ends_[0]; }
    [[nodiscard]] int write_end() const { return ends_[1]; }
    void close_write_end() { close_end(ends_[1]); }

    /// Appends some of what is waiting, and says whether there was any.
    bool read_into(std::string& text) {
        if (ends_[0] < 0) return false;
        std::array<char, 1 << 16> buffer;
        const ssize_t size = read(ends_[0], buffer.data(), buffer.size());
        if (size == 0) close_end(ends_[0]);
        if (size > 0) text.append(buffer.data(), size);
        return size > 0;
    }

private:
    static void close_end(int& end) {
        if (end >= 0) close(std::exchange(end, -1));
    }

    std::array<int, 2> ends_{-1, -1};
};

/// A shell that leads a process group of its own.
class Shell {
public:
    Shell(std::string script, std::string file, const Pipe& output, const Pipe& errors) {
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, file.c_str(), O_RDONLY, 0);
        posix_spawn_file_actions_adddup2(&actions, output.write_end(), STDOUT_FILENO);
        posix_spawn_file_actions_adddup2(&actions, errors.write_end(), STDERR_FILENO);

        // The signals that we ignore or block are not the tested program's business.
        sigset_t all;
        sigset_t none;
        sigfillset(&all);
        sigemptyset(&none);
        posix_spawnattr_t attributes;
        posix_spawnattr_init(&attributes);
        posix_spawnattr_setsigdefault(&attributes, &all);
        posix_spawnattr_setsigmask(&attributes, &none);
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);

        std::string name = "sh";
        std::string flag = "-c";
        const std::array<char*, 6> words{name.data(), flag.data(), script.data(), name.data(), file.data(), nullptr};
        const int error = posix_spawn(&id_, "/bin/sh", &actions, &attributes, words.data(), environ);
        posix_spawnattr_destroy(&attributes);
        posix_spawn_file_actions_destroy(&actions);
        if (error != 0) fail("start /bin/sh", error);
    }
    Shell(const Shell&) = delete;
    Shell& operator=(const Shell&) = delete;
    ~Shell() {
        kill(-id_, SIGKILL);
        while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) continue;
    }

    /// Leaves it unreaped, so that the group's number cannot pass to a stranger before the group is killed.
    bool has_ended(Finished& finished) const {
        siginfo_t info{};
        if (waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT) != 0) fail("wait for the solver");
        if (info.si_pid == 0) return false;
        finished.end = info.si_code == CLD_EXITED ? Finished::End::exited : Finished::End::signalled;
        finished.code = info.si_status;
        return true;
    }

private:
    pid_t id_ = 0;
};

/// The file's name reaches the shell as a parameter, so it is never parsed.
std::string to_script(std::string_view command) {
    std::string script(command);
    for (const std::string_view mark : {"'{}'", "\"{}\"", "{}"}) replace_all(script, mark, "\"$1\"");
    return script;
}

}  // namespace

Finished run_command(std::string_view command, std::string_view input, const Limits& limits) {
    const TemporaryFile file(input);
    Pipe output;
    Pipe errors;
    const auto start = std::chrono::steady_clock::now();
    const Shell shell(to_script(command), file.path(), output, errors);
    output.close_write_end();
    errors.close_write_end();

    Finished finished;
    while (true) {
        // Asked before reading, so that nothing it printed is missed.
        const bool ended = shell.has_ended(finished);
        const bool printed = output.read_into(finished.output);
        errors.read_into(finished.errors);
        finished.errors.erase(0, finished.errors.size() - std::min(finished.errors.size(), errors_kept));
        if (ended && !printed) return finished;

        const bool late = limits.time && std::chrono::steady_clock::now() - start > *limits.time;
        if (late || limits.stop.stop_requested() || finished.output.size() > max_output) {
            finished.end = finished.output.size() > max_output ? Finished::End::flooded : Finished::End::stopped;
            return finished;
        }
        std::array<pollfd, 2> waiting{{{output.read_end(), POLLIN, 0}, {errors.read_end(), POLLIN, 0}}};
        poll(waiting.data(), waiting.size(), output.read_end() < 0 ? 1 : 20);
    }
}

}  // namespace dlx::regress
