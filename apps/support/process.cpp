#include "support/process.hpp"

#include <fcntl.h>
#include <semaphore.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <new>
#include <thread>

#include "common/threads.hpp"
#include "support/exit.hpp"

namespace dlx::app {
namespace {

const auto start = std::chrono::steady_clock::now();
std::optional<Seconds> time_limit;

std::atomic<bool> signalled;
sem_t wake_watcher;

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

std::stop_token watch_signals() {
    const std::stop_source source;
    sem_init(&wake_watcher, 0, 0);
    start_thread([source] {
        while (!signalled) sem_wait(&wake_watcher);
        source.request_stop();
        // Tools such as timeout(1) send one signal twice, which must not cost the checkpoint.
        std::this_thread::sleep_for(std::chrono::seconds(1));
        handle_signals(SIG_DFL);
    }).detach();
    handle_signals(on_signal);
    return source.get_token();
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

void set_time_limit(std::optional<Seconds> limit) { time_limit = limit; }

std::optional<Seconds> time_left() {
    return time_limit ? std::optional(std::max(*time_limit - since_start(), Seconds(0))) : std::nullopt;
}

std::stop_token interruption() {
    static const std::stop_token token = watch_signals();
    return token;
}

bool interrupted() { return signalled; }

}  // namespace dlx::app
