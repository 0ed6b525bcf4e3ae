#pragma once

namespace dlx::sudoku::filling {

/// The temperature of a local search is how many weights it lets stand raised for each fault that is left. Too
/// low and the faults stay put, too high and new ones appear faster than old ones meet and cancel.
struct Cooling {
    double start;
    double end;

    [[nodiscard]] double at(double used) const { return start + used * (end - start); }
};

}  // namespace dlx::sudoku::filling
