#pragma once

#include <algorithm>

namespace dlx::detail {

/// How much work the techniques get beside a search. All work is in ticks.
///
/// They race the search on its barren subtree: the largest one that it is in and has found nothing in. They may spend a
/// fraction of what that subtree seems set to take, which rises for as long as they win such races at a profit.
class Allowance {
public:
    /// Fractions of the forecast: where the search is needed anyway, where a few solutions may end it, and where one
    /// does.
    static constexpr double least_fraction = 0.02;
    static constexpr double listing_fraction = 0.25;
    static constexpr double most_fraction = 0.5;
    static constexpr double most_ratio = 15;

    /// `fraction` holds until the first solution, and falls quickly with more.
    /// `ratio` is the most that they get for each tick of the search, at the start of a race.
    Allowance(double fraction, double ratio) : first_fraction_(fraction), first_ratio_(ratio) {}

    /// The search has moved on to another barren subtree.
    void begin_race(double searched) {
        if (lent_ > 0) trust_ *= trust_left_by_a_loss;
        race_start_ = searched_ = searched;
        lent_ = done_ = 0;
    }
    /// The search's work in all, the part of the subtree that is behind it, and the solutions so far.
    void note_search(double searched, double done, double solutions) {
        searched_ = searched;
        done_ = std::max(done, negligible);
        solutions_ = solutions;
    }
    void note_turn(double ticks) {
        lent_ += ticks;
        all_lent_ += ticks;
    }
    /// A technique has answered first.
    void note_win() {
        if (raced() / std::max(done_, negligible) - raced() < lent_) return;
        trust_ = std::min(1.0, trust_ + trust_from_a_win);
        lent_ = 0;
    }

    /// What the techniques are owed.
    [[nodiscard]] double due() const {
        // Early forecasts are wild, so without a reason to trust the techniques their part comes in slowly.
        const double ramp = raced() / (is_keen() ? quick_ramp : slow_ramp);
        const double ratio = std::min(most_ratio, first_ratio_ + raced() / patience);
        const double in_this_race = std::min({fraction() / done_, ramp, ratio}) * raced() - lent_;
        // They always get a little, or they could never show what they can do.
        return std::max(in_this_race, raced() > 0 ? least_fraction * searched_ - all_lent_ : 0);
    }
    /// Long turns spare the caches. Short ones keep to the limits, and waste little on a race that will be lost.
    [[nodiscard]] double turn(double searched) const {
        const bool is_trusted = trust_ * most_fraction > least_fraction;
        return is_trusted ? std::clamp((raced() + lent_) / turns_per_race, shortest_turn_in_a_race, longest_turn)
                          : std::clamp((searched + all_lent_) / turns_per_run, shortest_turn, longest_turn);
    }
    [[nodiscard]] double lent_in_race() const { return lent_; }

private:
    /// The length of a race that adds 1 to its ratio.
    static constexpr double patience = 1e10;
    /// The search's work in a race by which the techniques may have had as much.
    static constexpr double quick_ramp = 1e5, slow_ramp = 1.5e8;
    static constexpr double turns_per_race = 8, turns_per_run = 32;
    static constexpr double shortest_turn_in_a_race = 2e4, shortest_turn = 1e5, longest_turn = 3e6;
    static constexpr double trust_from_a_win = 0.5;
    static constexpr double trust_left_by_a_loss = 0.5;
    static constexpr double negligible = 1e-12;

    [[nodiscard]] double raced() const { return searched_ - race_start_; }
    [[nodiscard]] double fraction() const {
        const double at_first = first_fraction_ / (1 + solutions_) / (1 + solutions_);
        return std::max({least_fraction, at_first, trust_ * most_fraction});
    }
    [[nodiscard]] bool is_keen() const { return fraction() > least_fraction; }

    double first_fraction_;
    double first_ratio_;
    double trust_ = 0;  // From 0 to 1.
    double solutions_ = 0;
    double searched_ = 0;
    double all_lent_ = 0;

    // Of the present race.
    double race_start_ = 0;
    double lent_ = 0;
    double done_ = 0;
};

}  // namespace dlx::detail
