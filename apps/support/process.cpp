#include "support/process.hpp"

#include <fcntl.h>
#include <semaphore.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <exception>
#include <mutex>
#include <new>
#include <set>
#include <thread>
#include <utility>

#include "common/threads.hpp"
#include "support/terminal.hpp"

namespace dlx::app {
namespace {

const auto start = std::chrono::steady_clock::now();
std::optional<Seconds> time_limit;

/// How long after a limit work is abandoned. Until then it may end by itself, as reading a small file does.
constexpr Seconds grace{0.25};

std::atomic<bool> signalled;
sem_t wake_watcher;

/// What the watching thread shares with the others.
struct Watched {
    std::stop_source stop;
    std::mutex abandoning;
    std::function<Exit()> last_words;  // Guarded by `abandoning`. Empty while the work minds the limits itself.
    std::mutex listing;
    std::set<std::string> scratch_files;  // Guarded by `listing`.
};

/// Never destroyed, since that thread outlives `main`.
Watched& watched() {
    static Watched& state = *new Watched;
    return state;
}

void set_last_words(std::function<Exit()> last_words) {
    const std::scoped_lock lock(watched().abandoning);
    watched().last_words = std::move(last_words);
}

// Requesting a stop runs callbacks, which a handler must not do, so it leaves that to a thread.
void on_signal(int /*number*/) {
    signalled = true;
    sem_post(&wake_watcher);
}

void handle_signals(void (*handler)(int)) {
    std::signal(SIGINT, handler);
    std::signal(SIGTERM, handler);
    // Under nohup a hangup must stay ignored.
    if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) std::signal(SIGHUP, handler);
}

void abandon_if_allowed() {
    const std::scoped_lock lock(watched().abandoning);
    if (!watched().last_words) return;
    handle_signals(SIG_DFL);  // The last words may be stuck in a pipe.
    Exit status = Exit::bad_input;
    try {
        status = watched().last_words();
    } catch (const Failure& failure) {
        report(failure);
    }
    const std::scoped_lock no_more_files(watched().listing);
    for (const std::string& path : watched().scratch_files) unlink(path.c_str());
    std::_Exit(static_cast<int>(status));
}

[[noreturn]] void watch() {
    while (!signalled && !time_is_up()) {
        const std::chrono::nanoseconds end =
            std::chrono::system_clock::now().time_since_epoch() +
            std::chrono::ceil<std::chrono::nanoseconds>(time_left().value_or(std::chrono::hours(1)));
        const timespec until{static_cast<time_t>(end.count() / std::nano::den),
                             static_cast<long>(end.count() % std::nano::den)};
        sem_timedwait(&wake_watcher, &until);
    }
    for (Seconds since_signal{};; abandon_if_allowed()) {
        // Tools such as timeout(1) send one signal twice, which must not cost the checkpoint.
        if (since_signal >= Seconds(1)) handle_signals(SIG_DFL);
        if (signalled) {
            watched().stop.request_stop();
            since_signal += grace;
        }
        std::this_thread::sleep_for(grace);
    }
}

/// The JSON library allocates in its destructors, from which no exception can return to `main`.
[[noreturn]] void on_terminate() {
    try {
        if (const std::exception_ptr cause = std::current_exception()) std::rethrow_exception(cause);
    } catch (const std::bad_alloc&) {
        std::fputs("dlx: out of memory\n", stderr);
        std::_Exit(static_cast<int>(Exit::stopped));
    } catch (const std::exception& cause) {
        std::fprintf(stderr, "dlx: %s\n", cause.what());
    }
    std::abort();
}

}  // namespace

void prepare_process() {
    // A closed pipe or a limit on file size should fail the write, and not kill the process.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    // No file of ours may take the number of a closed stream. A stand-in that faces the wrong way still fails.
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
    }
    std::set_terminate(on_terminate);
}

Seconds since_start() { return std::chrono::steady_clock::now() - start; }

void watch_limits(std::optional<Seconds> limit) {
    time_limit = limit;
    sem_init(&wake_watcher, 0, 0);
    start_thread(watch).detach();
    handle_signals(on_signal);
}

std::optional<Seconds> time_left() {
    return time_limit ? std::optional(std::max(*time_limit - since_start(), Seconds(0))) : std::nullopt;
}

std::stop_token interruption() {
    set_last_words({});
    return watched().stop.get_token();
}

bool interrupted() { return signalled; }

bool is_overdue() { return signalled || (time_limit && since_start() > *time_limit + grace / 2); }

Failure stopped_while(const std::string& doing) {
    const std::string cause = signalled ? "a signal" : "the time limit";
    return Failure("incomplete: stopped by " + cause + " while " + doing, Exit::stopped);
}

Abandonable::Abandonable(std::function<Exit()> last_words) { set_last_words(std::move(last_words)); }
Abandonable::~Abandonable() { set_last_words({}); }

ScratchFile::ScratchFile(std::string path) : path_(std::move(path)) {
    const std::scoped_lock lock(watched().listing);
    watched().scratch_files.insert(path_);
}

ScratchFile::~ScratchFile() {
    const std::scoped_lock lock(watched().listing);
    watched().scratch_files.erase(path_);
    unlink(path_.c_str());
}

}  // namespace dlx::app
