#include "fill/budget.hpp"

#include <utility>

namespace dlx::sudoku::filling {
namespace {

double part_of(double spent, double limit) { return spent < limit ? spent / limit : 1; }

}  // namespace

Meter::Meter(const Limits& limits, std::function<void(double)> on_reading)
    : limits_(limits), on_reading_(std::move(on_reading)) {}

double Meter::read() const {
    if (limits_.stop.stop_requested()) return 1;
    const double by_work = limits_.work ? part_of(work_, *limits_.work) : 0;
    const Seconds elapsed = std::chrono::steady_clock::now() - start_;
    const double by_time = limits_.time ? part_of(elapsed.count(), limits_.time->count()) : 0;
    // Beside a work limit the clock only ends the run: if it also paced the plan, no run would repeat.
    const double reading = limits_.work && by_time < 1 ? by_work : by_time;
    if (on_reading_) on_reading_(reading);
    return reading;
}

Limits Meter::limits(double part, std::uint64_t moves_per_node) const {
    Limits share = limits_;
    if (share.work) share.work = static_cast<std::uint64_t>(part / 2 * *share.work) / moves_per_node * 2;
    if (share.time) {
        const Seconds left = *share.time - (std::chrono::steady_clock::now() - start_);
        share.time = std::max(Seconds(0), share.work ? left : part * *share.time);
    }
    return share;
}

}  // namespace dlx::sudoku::filling
