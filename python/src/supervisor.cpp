#include "supervisor.hpp"

#include <chrono>
#include <exception>
#include <thread>

namespace dlx::python {

void without_gil(const std::function<void()>& work) {
    // Not py::gil_scoped_release: at exit Python unwinds a daemon thread that asks for the GIL, which in a destructor
    // would abort the process.
    std::exception_ptr failure;
    PyThreadState* const state = PyEval_SaveThread();
    try {
        work();
    } catch (...) {
        failure = std::current_exception();
    }
    PyEval_RestoreThread(state);
    if (failure) std::rethrow_exception(failure);
}

void check_signals() {
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
}

Supervisor::Supervisor(const Request& request) : settings_(request.settings) {
    if (request.on_progress.is_none()) return;
    settings_.on_progress = [this, &request](const Progress& now) {
        call_back([&] {
            request.on_progress(now.fraction, to_int(now.solutions), now.nodes, now.elapsed.count(), now.cost,
                                now.bound);
        });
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
