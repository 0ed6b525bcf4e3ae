#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <stop_token>

#include "dlx/settings.hpp"

namespace dlx::sudoku::filling {

/// One thread's time and work, as a single scale from 0 to 1, so that a plan holds whichever of them is limited.
class Meter {
public:
    /// Hears every reading, with the faults that were last reported.
    using Listener = std::function<void(double reading, std::size_t faults)>;

    /// `limits` give a time or an amount of work.
    explicit Meter(Limits limits, Listener on_reading = {});

    /// The part that is spent: 1 or more once a limit is reached.
    [[nodiscard]] double read() const;

    void charge(std::uint64_t moves) { work_ += moves; }
    /// Including that of the threads that this one has led.
    [[nodiscard]] std::uint64_t work() const { return work_ + others_work_; }

    /// About how many moves the whole scale is worth.
    [[nodiscard]] double moves() const;

    /// Limits for a search by the library that would move the reading by `part`, if a node is worth that many moves.
    [[nodiscard]] Limits limits(double part, std::uint64_t moves_per_node) const;

private:
    friend class Budget;

    Limits limits_;
    Listener on_reading_;
    std::size_t faults_ = 0;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::uint64_t work_ = 0;
    std::uint64_t others_work_ = 0;
    std::stop_token race_over_;
};

/// A stretch of a meter's scale, which starts when it is made. The meter must outlive it.
class Budget {
public:
    explicit Budget(Meter& meter, double end = 1) : meter_(&meter), start_(meter.read()), end_(end) {}

    /// The next `part` of what is left.
    [[nodiscard]] Budget share(double part) const { return Budget(*meter_, end_ - (1 - std::min(part, 1.0)) * left()); }

    /// From 0 to 1. It reads the clock, so ask only every so many moves.
    [[nodiscard]] double used() const {
        const double now = meter_->read();
        return now < end_ ? (now - start_) / (end_ - start_) : 1;
    }
    [[nodiscard]] bool is_spent() const { return meter_->read() >= end_; }
    /// Whether the whole meter is spent too, so that there is nothing to borrow.
    [[nodiscard]] bool is_over() const { return meter_->read() >= 1; }
    [[nodiscard]] double moves_left() const { return left() * meter_->moves(); }

    /// Says how many repeats or empty cells the search has left, for the progress report.
    void report(std::size_t faults) const { meter_->faults_ = faults; }
    void charge(std::uint64_t moves) const { meter_->charge(moves); }
    [[nodiscard]] Limits limits(std::uint64_t moves_per_node) const { return meter_->limits(left(), moves_per_node); }

    /// Runs `runner(lane, budget)` on so many threads, each with what is left of this budget. Lane 0 is the calling
    /// thread. A runner that returns true, or throws, has ended the race: the others find their budgets spent.
    void race(unsigned threads, const std::function<bool(unsigned, const Budget&)>& runner) const;

private:
    [[nodiscard]] double left() const { return std::max(0.0, end_ - meter_->read()); }

    Meter* meter_;
    double start_;
    double end_;
};

}  // namespace dlx::sudoku::filling
