#include "support/process.hpp"

#include <sched.h>
#include <semaphore.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <thread>

namespace dlx::app {
namespace {

const auto start = std::chrono::steady_clock::now();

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
}

std::stop_token watch_signals() {
    const std::stop_source source;
    sem_init(&wake_watcher, 0, 0);
    std::thread([source] {
        while (!signalled) sem_wait(&wake_watcher);
        source.request_stop();
        // Tools such as timeout(1) send one signal twice, which must not cost the checkpoint.
        std::this_thread::sleep_for(std::chrono::seconds(1));
        handle_signals(SIG_DFL);
    }).detach();
    handle_signals(on_signal);
    return source.get_token();
}

}  // namespace

Seconds since_start() { return std::chrono::steady_clock::now() - start; }

unsigned usable_cores() {
#ifdef __linux__
    if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
    return std::max(1U, std::thread::hardware_concurrency());
}

std::stop_token interruption() {
    static const std::stop_token token = watch_signals();
    return token;
}

bool interrupted() { return signalled; }

}  // namespace dlx::app
