#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>

#include "common/resources.hpp"
#include "dlx/search.hpp"

namespace dlx {

inline constexpr std::uint64_t unlimited_work = UINT64_MAX;

/// The caller's limits, shared out among several searches. The settings must outlive it.
class Allowance {
public:
    explicit Allowance(const Settings& settings) : settings_(settings) {
        check_resources(settings.threads, settings.limits);
    }

    [[nodiscard]] const Settings& settings() const { return settings_; }
    [[nodiscard]] Seconds elapsed() const { return Clock::now() - start_; }
    [[nodiscard]] std::uint64_t work_left() const {
        const std::uint64_t work = settings_.limits.work.value_or(unlimited_work);
        return work - std::min(work, spent_.nodes);
    }
    [[nodiscard]] bool is_spent() const {
        const Limits& limits = settings_.limits;
        return work_left() == 0 || limits.stop.stop_requested() || (limits.time && elapsed() >= *limits.time);
    }

    /// The settings for a search that may take all that is left, but no more than `work` nodes.
    [[nodiscard]] Settings next(std::uint64_t work = unlimited_work) const {
        Settings settings = settings_;
        if (settings.limits.time) settings.limits.time = std::max(*settings.limits.time - elapsed(), Seconds(0));
        if (settings.limits.work || work != unlimited_work) settings.limits.work = std::min(work, work_left());
        return settings;
    }

    void spend(const Statistics& statistics) { spent_ += statistics; }
    [[nodiscard]] Statistics spent() const { return {spent_.nodes, spent_.remembered, elapsed()}; }

private:
    using Clock = std::chrono::steady_clock;

    const Settings& settings_;
    Clock::time_point start_ = Clock::now();
    Statistics spent_;
};

}  // namespace dlx
