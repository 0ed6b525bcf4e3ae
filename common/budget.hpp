#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <stop_token>
#include <utility>

#include "common/resources.hpp"
#include "dlx/search.hpp"

namespace dlx {

inline constexpr std::uint64_t unlimited_work = UINT64_MAX;

/// The time and work that a search may take, counted from when it is made. Its copies and parts share one clock, one
/// count of work and one stop token, and any thread may charge or ask them.
class Budget {
public:
    /// A moment of a run, or the stretch between two. What has no limit is infinite.
    struct Amount {
        double seconds = 0;
        double work = 0;
    };
    using Listener = std::function<void(const Budget&)>;
    struct Expired {};

    /// Throws `Error` for limits that no search can keep to. `on_charge` is called by each thread that charges work.
    explicit Budget(const Limits& limits, Listener on_charge = {})
        : Budget(std::make_shared<Account>(limits, std::move(on_charge), Clock::now())) {
        check_resources(1, limits);
    }
    explicit Budget(const Settings& settings) : Budget(settings.limits) { check_resources(settings.threads, {}); }

    void charge(std::uint64_t work) const {
        account_->work.fetch_add(work, std::memory_order_relaxed);
        if (account_->on_charge) account_->on_charge(*this);
    }
    void charge(const Statistics& inner) const {
        account_->remembered += inner.remembered;
        charge(inner.nodes);
    }

    /// Whether the time is up or a stop was asked for. With a time limit it reads the clock.
    [[nodiscard]] bool expired() const {
        return account_->limits.stop.stop_requested() || (end_.seconds < endless && elapsed().count() >= end_.seconds);
    }
    /// For a set-up, which has nothing to show if it is cut short: notes so many small steps, and now and then throws
    /// `Expired` if the budget has. Each thread needs its own copy for this.
    void poll(std::size_t steps = 1) {
        if ((unpolled_ += steps) < steps_between_polls) return;
        unpolled_ = 0;
        if (expired()) throw Expired();
    }
    [[nodiscard]] bool is_spent() const { return static_cast<double>(work_done()) >= end_.work || expired(); }
    /// From 0 to 1: by work if that is limited, so that a run repeats, and otherwise by time.
    [[nodiscard]] double used() const {
        if (is_spent()) return 1;
        if (end_.work < endless) return (static_cast<double>(work_done()) - begin_.work) / (end_.work - begin_.work);
        return (elapsed().count() - begin_.seconds) / (end_.seconds - begin_.seconds);
    }
    [[nodiscard]] Amount left() const {
        const auto [seconds, work] = now();
        return {std::max(0.0, end_.seconds - seconds), std::max(0.0, end_.work - work)};
    }
    [[nodiscard]] std::uint64_t work_left() const {
        const double work = std::max(0.0, end_.work - static_cast<double>(work_done()));
        return work < static_cast<double>(unlimited_work) ? static_cast<std::uint64_t>(work) : unlimited_work;
    }

    /// These count from the start of the whole.
    [[nodiscard]] Seconds elapsed() const { return Clock::now() - account_->start; }
    [[nodiscard]] std::uint64_t work_done() const { return account_->work.load(std::memory_order_relaxed); }
    [[nodiscard]] Statistics statistics() const { return {work_done(), account_->remembered, elapsed()}; }

    /// The next fraction of the time and of the work that are left.
    [[nodiscard]] Budget part(double of_time, double of_work) const {
        const auto cut = [](double from, double to, double fraction) {
            return fraction >= 1 ? to : std::min(to, fraction > 0 ? from + fraction * (to - from) : from);
        };
        Budget part = *this;
        part.begin_ = now();
        part.end_ = {cut(part.begin_.seconds, end_.seconds, of_time), cut(part.begin_.work, end_.work, of_work)};
        return part;
    }
    /// Beside a limit on work this leaves the time whole: if the clock paced a plan, no run would repeat.
    [[nodiscard]] Budget part(double fraction) const { return part(end_.work < endless ? 1 : fraction, fraction); }
    /// What this is a part of.
    [[nodiscard]] Budget whole() const { return Budget(account_); }

    /// A copy that counts its further work apart, and heeds another stop token.
    [[nodiscard]] Budget fork(std::stop_token stop) const {
        Budget copy = *this;
        copy.account_ = std::make_shared<Account>(account_->limits, account_->on_charge, account_->start);
        copy.account_->limits.stop = std::move(stop);
        copy.account_->work = work_done();
        return copy;
    }

    /// For an inner search, which may take all that is left, but no more than `most_work`.
    [[nodiscard]] Limits limits(std::uint64_t most_work = unlimited_work) const {
        Limits limits = account_->limits;
        if (limits.time) limits.time = Seconds(left().seconds);
        if (limits.work || most_work != unlimited_work) limits.work = std::min(most_work, work_left());
        return limits;
    }
    /// The settings, with those limits in place of their own.
    [[nodiscard]] Settings limit(Settings settings, std::uint64_t most_work = unlimited_work) const {
        settings.limits = limits(most_work);
        return settings;
    }

private:
    using Clock = std::chrono::steady_clock;
    static constexpr double endless = std::numeric_limits<double>::infinity();
    static constexpr std::size_t steps_between_polls = 1 << 14;

    struct Account {
        Account(Limits given, Listener listener, Clock::time_point began)
            : limits(std::move(given)), on_charge(std::move(listener)), start(began) {}

        Limits limits;
        Listener on_charge;
        Clock::time_point start;
        std::atomic<std::uint64_t> work = 0;
        std::atomic<std::uint64_t> remembered = 0;
    };

    explicit Budget(std::shared_ptr<Account> account)
        : account_(std::move(account)),
          end_{account_->limits.time.value_or(Seconds(endless)).count(),
               account_->limits.work ? static_cast<double>(*account_->limits.work) : endless} {}

    [[nodiscard]] Amount now() const { return {elapsed().count(), static_cast<double>(work_done())}; }

    std::shared_ptr<Account> account_;
    Amount begin_;
    Amount end_;
    std::size_t unpolled_ = 0;
};

}  // namespace dlx
