#include "stream.hpp"

#include <algorithm>
#include <chrono>

#include "supervisor.hpp"

namespace dlx::python {

Stream::Stream(Search search, Settings settings)
    : settings_(std::move(settings)), searcher_([this, kept = std::move(search)](std::stop_token stop) {
          settings_.limits.stop = std::move(stop);
          produce(kept);
      }) {}

void Stream::produce(const Search& search) {
    settings_.on_progress = [this](const Progress& /*progress*/) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, settings_.limits.stop, [this] { return is_wanted_; });
    };
    try {
        status_ = search(*this, settings_);
    } catch (...) {
        failure_ = std::current_exception();
    }
    const std::lock_guard lock(mutex_);
    has_ended_ = true;
    changed_.notify_all();
}

Next Stream::put_answer(Answer answer) {
    std::unique_lock lock(mutex_);
    batch_.push_back(std::move(answer));
    if (batch_.size() < batch_size_) return Next::more;
    changed_.notify_all();
    const bool has_room = changed_.wait(lock, settings_.limits.stop, [this] { return batch_.size() < batch_size_; });
    return has_room ? Next::more : Next::stop;
}

// Waking for each answer would cost more than finding it, so a batch that is not full waits for the timer.
bool Stream::wait_for_answers(std::vector<Answer>& taken) {
    constexpr std::chrono::milliseconds patience(5);
    constexpr std::size_t largest_batch = 512;
    std::unique_lock lock(mutex_);
    is_wanted_ = true;
    changed_.notify_all();
    changed_.wait_for(lock, patience, [this] { return has_ended_ || batch_.size() >= batch_size_; });
    is_wanted_ = false;
    if (batch_.empty()) return has_ended_;
    taken.swap(batch_);
    batch_size_ = std::min(2 * taken.size(), largest_batch);
    changed_.notify_all();
    return true;
}

py::list Stream::take() {
    std::vector<Answer> taken;
    for (bool is_done = false; !is_done;) {
        check_signals();
        without_gil([&] { is_done = wait_for_answers(taken); });
    }
    if (taken.empty() && failure_) std::rethrow_exception(failure_);
    py::list answers;
    for (const Answer& answer : taken) answers.append(answer());
    return answers;
}

}  // namespace dlx::python
