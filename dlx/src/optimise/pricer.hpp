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
/// each share in turn to where its option's weight equals the quotes, and then the quotes become the prices. A sweep
/// is one pass over the matrix and starts well from a neighbouring node's values. Nothing here needs to be exact, or
/// even to converge: any prices give a valid `Certificate`.
class Pricer {
public:
    /// `interrupted` is asked every few sweeps.
    explicit Pricer(std::function<bool()> interrupted) : interrupted_(std::move(interrupted)) {}

    /// Solves a relaxation nearly to the end, unless it comes to exceed `room`, and finds its stiffness on the way.
    Certificate solve(Relaxation& relaxation, Weight room);

    /// Sweeps until the bound exceeds `room` or seems unlikely to.
    Certificate refine(Relaxation& relaxation, Weight room);

    /// Matrix entries visited so far.
    [[nodiscard]] std::uint64_t work() const { return work_; }

private:
    /// How unsettled things were after a sweep.
    struct Unrest {
        /// Summed squares of the rows' shortfalls, and of the changes that shares made to the rows.
        double shortfall = 0;
        double movement = 0;
        /// The worst of the shortfalls.
        double worst = 0;
    };

    Certificate improve(Relaxation& relaxation, Weight room, bool thorough);
    void start(const Relaxation& relaxation);
    void choose_active(Relaxation& relaxation);
    Unrest sweep(Relaxation& relaxation);
    void stiffen(const Relaxation& relaxation, double factor);
    [[nodiscard]] double estimate(const Relaxation& relaxation) const;

    std::function<bool()> interrupted_;
    double stiffness_ = 1;
    // By row.
    std::vector<double> quotes_;
    std::vector<double> targets_;  // How often the row is meant to be held, from `low` to `high`.
    std::vector<double> best_prices_;
    /// The columns that have a share or may soon get one. Sweeps pass over the rest.
    std::vector<Relaxation::Column*> active_;
    std::uint64_t work_ = 0;
};

}  // namespace dlx::detail
