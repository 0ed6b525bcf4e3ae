#include "fill/budget.hpp"

#include <utility>
#include <vector>

#include "common/threads.hpp"

namespace dlx::sudoku::filling {
namespace {

/// Only the choice of methods depends on this, so it may be some way off.
constexpr double moves_per_second = 7e6;

/// The library is given short turns here, in which remembering more would not help.
constexpr std::size_t most_remembered_bytes = 16 << 20;

double part_of(double spent, double limit) { return spent < limit ? spent / limit : 1; }

}  // namespace

Meter::Meter(Limits limits, Listener on_reading) : limits_(std::move(limits)), on_reading_(std::move(on_reading)) {}

double Meter::read() const {
    if (limits_.stop.stop_requested() || race_over_.stop_requested()) return 1;
    const double by_work = limits_.work ? part_of(work_, *limits_.work) : 0;
    const Seconds elapsed = std::chrono::steady_clock::now() - start_;
    const double by_time = limits_.time ? part_of(elapsed.count(), limits_.time->count()) : 0;
    // Beside a work limit the clock only ends the run: if it also paced the plan, no run would repeat.
    const double reading = limits_.work && by_time < 1 ? by_work : by_time;
    if (on_reading_) on_reading_(reading, faults_);
    return reading;
}

double Meter::moves() const {
    return limits_.work ? *limits_.work : limits_.time.value_or(Seconds(0)).count() * moves_per_second;
}

Limits Meter::limits(double part, std::uint64_t moves_per_node) const {
    Limits share = limits_;
    share.memory = std::min(share.memory, most_remembered_bytes);
    if (share.work) share.work = static_cast<std::uint64_t>(part * *share.work / moves_per_node);
    if (share.time) {
        const Seconds left = *share.time - (std::chrono::steady_clock::now() - start_);
        share.time = std::max(Seconds(0), share.work ? left : part * *share.time);
    }
    return share;
}

void Budget::race(unsigned threads, const std::function<bool(unsigned, const Budget&)>& runner) const {
    std::stop_source race_over;
    std::vector<std::uint64_t> work(threads);
    const auto run = [&](unsigned lane) {
        Meter meter = *meter_;
        meter.race_over_ = race_over.get_token();
        if (lane != 0) meter.on_reading_ = nullptr;
        if (runner(lane, Budget(meter, end_))) race_over.request_stop();
        work[lane] = meter.work_ - meter_->work_;
    };
    run_on_threads(threads, run, [&] { race_over.request_stop(); });
    for (unsigned lane = 1; lane < threads; ++lane) meter_->others_work_ += work[lane];
    meter_->work_ += work[0];
}

}  // namespace dlx::sudoku::filling
