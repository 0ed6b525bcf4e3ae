#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <utility>

#include "binding.hpp"
#include "dlx/checkpoint_file.hpp"

namespace dlx::python {

/// The settings of one question, with the caller's function for progress, or None.
struct Request {
    Settings settings;
    py::object on_progress;
    /// The file from which to resume, and to which to save until the search is finished.
    std::optional<std::string> checkpoint;

    /// Needs the GIL.
    void report(const Progress& progress) const;
};

/// Does `work` while other Python threads run.
void without_gil(const std::function<void()>& work);

/// Within `without_gil`, and on its thread: does `work` with the GIL.
void with_gil(const std::function<void()>& work);

/// Runs Python's signal handlers, and throws what they raise.
void check_signals();

/// Runs one search on a thread of its own. The calling thread waits without the GIL, and wakes to handle signals and to
/// run callbacks. Only a model's own constraints touch Python from the threads of the search. An exception on the
/// calling thread stops the search.
class Supervisor {
public:
    explicit Supervisor(const Request& request);

    /// Returns `question(settings)`.
    template <class Question>
    auto ask(const Question& question) {
        std::optional<decltype(question(settings_))> answer;
        run([&] { answer.emplace(question(settings_)); });
        if constexpr (requires { answer->status; }) {
            if (checkpoint_ && !is_stopped(answer->status)) checkpoint_->remove();
        }
        return *std::move(answer);
    }

    /// For the search's threads: has the calling thread run `callback`, and waits for it, unless the search is stopped.
    void call_back(const std::function<void()>& callback);

private:
    void run(const std::function<void()>& search);
    void serve();

    Settings settings_;
    std::optional<CheckpointFile> checkpoint_;
    std::mutex one_callback_;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    const std::function<void()>* callback_ = nullptr;
    bool has_ended_ = false;
};

}  // namespace dlx::python
