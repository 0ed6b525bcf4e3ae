#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <functional>

#include "dlx/settings.hpp"

namespace dlx::sudoku::filling {

/// One thread's time and work, as a single scale from 0 to 1, so that a plan holds whichever of them is limited.
class Meter {
public:
    /// `limits` give a time or an amount of work. `on_reading` hears every reading.
    explicit Meter(const Limits& limits, std::function<void(double)> on_reading = {});

    /// The part that is spent: 1 or more once a limit is reached.
    [[nodiscard]] double read() const;

    void charge(std::uint64_t moves) { work_ += moves; }
    [[nodiscard]] std::uint64_t work() const { return work_; }

    /// Limits for a search by the library that would move the reading by `part`, if a node is worth that many moves.
    [[nodiscard]] Limits limits(double part, std::uint64_t moves_per_node) const;

private:
    Limits limits_;
    std::function<void(double)> on_reading_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::uint64_t work_ = 0;
};

/// A stretch of a meter's scale, which starts when it is made. The meter must outlive it.
class Budget {
public:
    explicit Budget(Meter& meter, double end = 1) : meter_(&meter), start_(meter.read()), end_(end) {}

    /// The next `part` of what is left.
    [[nodiscard]] Budget share(double part) const { return Budget(*meter_, end_ - (1 - part) * left()); }

    /// From 0 to 1. It reads the clock, so ask only every so many moves.
    [[nodiscard]] double used() const { return left() > 0 ? 1 - left() / (end_ - start_) : 1; }
    [[nodiscard]] bool is_spent() const { return left() <= 0; }

    void charge(std::uint64_t moves) const { meter_->charge(moves); }
    [[nodiscard]] Limits limits(std::uint64_t moves_per_node) const { return meter_->limits(left(), moves_per_node); }

private:
    [[nodiscard]] double left() const { return std::max(0.0, end_ - meter_->read()); }

    Meter* meter_;
    double start_;
    double end_;
};

}  // namespace dlx::sudoku::filling
