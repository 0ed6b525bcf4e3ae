#pragma once

#include <condition_variable>
#include <cstddef>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "binding.hpp"

namespace dlx::python {

/// A search whose answers Python takes in batches. It has a thread of its own, since one that Python pulled could
/// neither use more threads nor go on after Ctrl-C. It pauses when a batch is full, or at its next report of progress
/// if nobody is waiting, and ends when it is destroyed.
class Stream {
public:
    /// An answer, which is made a Python object only by the thread that takes it.
    using Answer = std::function<py::object()>;
    using Search = std::function<Status(Stream&, const Settings&)>;

    Stream(Search search, Settings settings);

    /// For the search.
    template <class Value>
    Next put(Value value) {
        return put_answer([kept = std::move(value)] { return py::cast(kept); });
    }

    /// Waits for at least one answer, and returns none only at the end. It throws what the search threw.
    py::list take();
    /// After the end: whether a limit caused it.
    [[nodiscard]] bool was_stopped() const { return is_stopped(status_); }

private:
    Next put_answer(Answer answer);
    void produce(const Search& search);
    bool wait_for_answers(std::vector<Answer>& taken);

    Settings settings_;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::vector<Answer> batch_;
    std::size_t batch_size_ = 1;
    bool is_wanted_ = false;
    bool has_ended_ = false;
    Status status_ = Status::stopped;
    std::exception_ptr failure_;
    std::jthread searcher_;  // Last, so that it is joined while the rest still stands.
};

}  // namespace dlx::python
