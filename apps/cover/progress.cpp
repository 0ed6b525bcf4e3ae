#include "cover/progress.hpp"

#include <algorithm>
#include <initializer_list>

#include "cover/costs.hpp"
#include "support/figures.hpp"

namespace dlx::app {
namespace {

struct Unit {
    double size;
    const char* name;
};

/// `amount` in the largest of the ascending `units` of which it has two or more.
std::string in_units(double amount, std::initializer_list<Unit> units) {
    Unit chosen = *units.begin();
    for (const Unit& unit : units) {
        if (amount >= 2 * unit.size) chosen = unit;
    }
    const double number = amount / chosen.size;
    return fixed(number, number < 10 && chosen.size > 1 ? 1 : 0) + chosen.name;
}

std::string remaining_time(const Progress& progress) {
    constexpr double year = 365.25 * 86'400;
    const double left = progress.elapsed.count() * (1 - progress.fraction) / progress.fraction;
    if (left > 1000 * year) return "over 1000 years";
    return in_units(std::max(left, 0.0), {{1, " s"}, {60, " min"}, {3600, " h"}, {86'400, " days"}, {year, " years"}});
}

std::string findings(const Progress& progress, unsigned decimals) {
    if (!progress.bound) return progress.solutions.to_string() + " solutions";
    const std::string bound = "bound " + Decimal{*progress.bound, decimals}.text();
    if (!progress.cost) return "no solution yet, " + bound;
    return "cost " + Decimal{*progress.cost, decimals}.text() + ", " + bound + ", " +
           describe_gap(*progress.cost, *progress.bound);
}

}  // namespace

std::string describe(const Progress& progress, unsigned cost_decimals) {
    const double rate = static_cast<double>(progress.nodes) / std::max(progress.elapsed.count(), 1e-6);
    return fixed(100 * progress.fraction, 1) + "% done, " + findings(progress, cost_decimals) + ", " +
           in_units(rate, {{1, ""}, {1e3, "k"}, {1e6, "M"}, {1e9, "G"}}) + " nodes/s" +
           (progress.fraction > 0 ? ", " + remaining_time(progress) + " left" : "");
}

}  // namespace dlx::app
