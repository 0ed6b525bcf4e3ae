#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>

namespace dlx::detail {

/// How the heat falls, how long it first takes, and how much longer each time after that.
struct Annealing {
    double hot;
    double cold;
    double first_steps_per_item;
    double slowing;
};

/// The heat of an `EjectionSearch`. The best value depends on the problem, so it is annealed over
/// and over, each time slower.
class Heat {
public:
    Heat(const Annealing& annealing, std::size_t items)
        : annealing_(annealing),
          period_(annealing.first_steps_per_item * static_cast<double>(items)),
          value_(annealing.hot) {}

    /// The value for one more step. `used` is the part that is gone of a time limit, if there is one. The last
    /// annealing that fits is stretched to end with it.
    double next(double used = 0) {
        if (steps_++ % steps_per_reading != 0) return value_;
        if (last_began_ == 0 && static_cast<double>(steps_) > period_) {
            steps_ = 1;
            period_ *= annealing_.slowing;
            last_began_ = used > late ? used : 0;
        }
        const double done =
            last_began_ > 0 ? (used - last_began_) / (1 - last_began_) : static_cast<double>(steps_) / period_;
        return value_ = annealing_.hot * std::pow(annealing_.cold / annealing_.hot, done);
    }

private:
    static constexpr std::uint64_t steps_per_reading = 64;
    static constexpr double late = 0.1;

    Annealing annealing_;
    double period_;
    std::uint64_t steps_ = 0;
    double last_began_ = 0;
    double value_;
};

}  // namespace dlx::detail
