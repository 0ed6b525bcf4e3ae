#pragma once

#include <cstdint>
#include <vector>

#include "techniques/arguments/finder.hpp"
#include "techniques/arguments/system.hpp"

namespace dlx::arguments {

/// Finds an argument without a modulus, which by Farkas's lemma exists just if no fractions of options make a solution.
///
/// It seeks the fractions that leave the least sum of squared shortfalls, by coordinate descent with Nesterov's
/// momentum. The shortfalls that remain there are an argument, and rounding them usually gives one long before.
class LeastSquares final : public Finder {
public:
    /// The system must outlive it.
    explicit LeastSquares(const System& system);

private:
    /// A value after this sweep and after the last.
    struct Moving {
        double now = 0;
        double before = 0;

        /// Starts the next sweep ahead by that part of the last move.
        void coast(double momentum) {
            const double move = now - before;
            before = now;
            now += momentum * move;
        }
    };
    struct Load {
        Moving held;
        double low;
        double high;
    };

    Ticks work() override;
    Ticks sweep();
    void end_sweep();
    void update_shortfall(std::uint32_t row);
    Ticks round();

    const System& system_;
    std::vector<Moving> fractions_;
    std::vector<Load> loads_;
    std::vector<double> shortfalls_;  // Negative for a row that is held too often.
    std::uint32_t next_column_ = 0;
    std::uint32_t sweeps_ = 0;
    std::uint32_t since_restart_ = 0;
    double momentum_ = 0;
    double squares_ = 0;
    std::uint32_t next_rounding_ = 1;  // In sweeps.
    std::size_t roundings_tried_ = 0;
};

}  // namespace dlx::arguments
