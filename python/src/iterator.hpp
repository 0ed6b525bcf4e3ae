#pragma once

#include <functional>
#include <memory>
#include <thread>
#include <utility>

#include "supervisor.hpp"

namespace dlx::python {

/// A search that Python pulls, on the thread that asks. Between two answers it has no thread.
class Iterator {
public:
    /// `open(settings)` gives something like `Solutions`, and `convert` makes a Python object of each of its answers.
    template <class Open, class Convert>
    Iterator(const Request& request, const Open& open, Convert convert) : request_(request) {
        auto search = Supervisor(request).ask([&](Settings settings) {
            settings.on_progress = [this](const Progress& progress) { surface(progress); };
            return std::make_shared<decltype(open(settings))>(open(settings));
        });
        // A pair is destroyed from its end, and the search may refer to what `convert` keeps alive.
        step_ = [kept = std::pair(std::move(convert), std::move(search))]() -> py::object {
            const auto& pulled = kept.second;
            decltype(pulled->next()) answer;
            without_gil([&] { answer = pulled->next(); });
            if (!answer) end(pulled->result().status);
            return kept.first(*answer);
        };
    }
    Iterator(const Iterator&) = delete;
    Iterator& operator=(const Iterator&) = delete;

    /// After a limit or an exception it raises `Stopped`, so that it never seems to have come to its end.
    py::object next();

private:
    [[noreturn]] static void end(Status status);
    /// Lets Python handle signals and hear of progress in the midst of a long step.
    void surface(const Progress& progress) const;

    Request request_;
    std::function<py::object()> step_;
    std::thread::id caller_;  // Of the step that is under way.
    bool was_interrupted_ = false;
};

}  // namespace dlx::python
