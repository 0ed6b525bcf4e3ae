#pragma once

namespace dlx::sudoku::filling {

/// How many weights a local search lets stand raised for each fault that is left. It acts as a temperature: too
/// little and the faults stay put, too much and new ones appear faster than old ones meet and cancel.
struct Heat {
    double start;
    double end;

    [[nodiscard]] double at(double used) const { return start + used * (end - start); }
};

}  // namespace dlx::sudoku::filling
