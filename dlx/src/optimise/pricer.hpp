#pragma once

#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "optimise/certificate.hpp"
#include "optimise/relaxation.hpp"

namespace dlx::detail {

/// Improves a relaxation's prices and shares together, by the method of multipliers.
///
/// Each item quotes its price, raised in proportion to how far the shares fall short of covering it. A sweep moves
/// each share in turn to where its option's weight equals the quotes, and then the prices follow the quotes. A sweep
/// is one pass over the matrix and starts well from a neighbouring node's values. Nothing here needs to be exact, or
/// even to converge: any prices give a valid `Certificate`.
class Pricer {
public:
    /// `interrupted` is asked every few sweeps.
    explicit Pricer(std::function<bool()> interrupted) : interrupted_(std::move(interrupted)) {}

    /// Solves a new relaxation nearly to the end, unless it comes to exceed `room`, and finds its stiffness on the way.
    Certificate solve(Relaxation& relaxation, Weight room);

    /// Sweeps until the bound exceeds `room` or seems unlikely to.
    Certificate refine(Relaxation& relaxation, Weight room);

    /// Matrix entries visited so far.
    [[nodiscard]] std::uint64_t work() const { return work_; }

private:
    /// How unsettled things were in a sweep.
    struct Unrest {
        /// Summed squares: of how far each row fell short or went over, and of how much the shares changed it.
        double shortfall = 0;
        double movement = 0;
        double worst_shortfall = 0;

        /// Near 1 at the stiffness that converges fastest. Higher if prices should move more, lower if shares should.
        [[nodiscard]] double balance() const;
    };
    /// Where the bound is heading, and by how much that may be wrong.
    struct Outlook {
        double likely = 0;
        double doubt = 0;
    };

    void start(const Relaxation& relaxation);
    Unrest play_round(Relaxation& relaxation);
    void set_rates(const Relaxation& relaxation);
    void choose_active(Relaxation& relaxation);
    Unrest sweep(Relaxation& relaxation);
    double move_shares(Relaxation& relaxation);
    [[nodiscard]] Outlook outlook(const Relaxation& relaxation, const Unrest& unrest) const;
    Certificate finish(Relaxation& relaxation);

    std::function<bool()> interrupted_;
    double stiffness_ = 1;
    /// The bound does not rise with every round, so the best one is kept.
    Certificate best_;
    bool latest_is_best_ = true;
    // By row.
    std::vector<double> quotes_;
    std::vector<double> rates_;    // How far the quote moves for each unit of shortfall.
    std::vector<double> targets_;  // How often the row is meant to be held, from `low` to `high`.
    std::vector<double> best_prices_;
    /// The columns that have a share or may soon get one. Sweeps pass over the rest.
    std::vector<Relaxation::Column*> active_;
    std::uint64_t work_ = 0;
};

}  // namespace dlx::detail
