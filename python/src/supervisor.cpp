#include "supervisor.hpp"

#include <chrono>
#include <exception>
#include <thread>

namespace dlx::python {

namespace {

thread_local PyThreadState* parked_state = nullptr;

/// At exit, Python unwinds a daemon thread that asks for the GIL. That would abort the process in the first destructor
/// or `catch (...)`, so the thread sleeps instead.
void take_gil() try { PyEval_RestoreThread(parked_state); } catch (...) {
    for (;;) std::this_thread::sleep_for(std::chrono::hours(1));
}

void drop_gil() { parked_state = PyEval_SaveThread(); }

void between(void (*before)(), const std::function<void()>& work, void (*after)()) {
    std::exception_ptr failure;
    before();
    try {
        work();
    } catch (...) {
        failure = std::current_exception();
    }
    after();
    if (failure) std::rethrow_exception(failure);
}

}  // namespace

void without_gil(const std::function<void()>& work) { between(drop_gil, work, take_gil); }

void with_gil(const std::function<void()>& work) { between(take_gil, work, drop_gil); }

void check_signals() {
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
}

void Request::report(const Progress& progress) const {
    if (on_progress.is_none()) return;
    on_progress(progress.fraction, to_int(progress.solutions), progress.nodes, progress.elapsed.count(), progress.cost,
                progress.bound);
}

Supervisor::Supervisor(const Request& request) : settings_(request.settings) {
    if (!request.on_progress.is_none()) {
        settings_.on_progress = [this, &request](const Progress& now) { call_back([&] { request.report(now); }); };
    }
    if (!request.checkpoint) return;
    const auto& resumed = settings_.checkpoints.resume = checkpoint_.emplace(*request.checkpoint).load();
    // The note may be the command's, which needs it to go on.
    settings_.checkpoints.save = [this, note = resumed ? resumed->note() : ""](const Checkpoint& checkpoint) {
        checkpoint_->save(checkpoint, note);
    };
}

void Supervisor::call_back(const std::function<void()>& callback) {
    const std::lock_guard turn(one_callback_);
    std::unique_lock lock(mutex_);
    callback_ = &callback;
    changed_.notify_all();
    changed_.wait(lock, settings_.limits.stop, [this] { return callback_ == nullptr; });
}

void Supervisor::run(const std::function<void()>& search) {
    std::exception_ptr failure;
    std::jthread searcher([&](std::stop_token stop) {
        settings_.limits.stop = std::move(stop);
        try {
            search();
        } catch (...) {
            failure = std::current_exception();
        }
        const std::lock_guard lock(mutex_);
        has_ended_ = true;
        changed_.notify_all();
    });
    try {
        serve();
    } catch (const py::error_already_set&) {
        searcher.request_stop();
        without_gil([&] { searcher.join(); });
        throw;
    }
    searcher.join();
    if (failure) std::rethrow_exception(failure);
}

void Supervisor::serve() {
    constexpr std::chrono::milliseconds between_signal_checks(20);
    for (bool has_ended = false; !has_ended; check_signals()) {
        const std::function<void()>* callback = nullptr;
        without_gil([&] {
            std::unique_lock lock(mutex_);
            changed_.wait_for(lock, between_signal_checks, [this] { return has_ended_ || callback_ != nullptr; });
            has_ended = has_ended_;
            callback = callback_;
        });
        if (callback == nullptr) continue;
        (*callback)();
        const std::lock_guard lock(mutex_);
        callback_ = nullptr;
        changed_.notify_all();
    }
}

}  // namespace dlx::python
