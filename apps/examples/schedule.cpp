// Staffs three shifts at the least cost.
#include <dlx/search.hpp>
#include <iostream>

int main() {
    dlx::Problem problem;

    // The day shift needs two workers, and the others one. Each worker takes at most one of their offers.
    const dlx::Item early = problem.add_primary("early");
    const dlx::Item day = problem.add_primary("day", {2, 2});
    const dlx::Item late = problem.add_primary("late");
    const dlx::Item senior = problem.add_secondary("senior");
    const dlx::Item junior = problem.add_secondary("junior");
    const dlx::Item agency = problem.add_secondary("agency");

    problem.add_option({senior, early, day}, 190);
    problem.add_option({senior, day, late}, 210);
    problem.add_option({senior, day}, 120);
    problem.add_option({junior, early}, 70);
    problem.add_option({junior, early, day}, 160);
    problem.add_option({junior, day, late}, 175);
    problem.add_option({agency, late}, 95);
    problem.add_option({agency, day}, 130);

    for (const auto& [cost, options] : dlx::best(problem, {.top = 2}).solutions) {
        std::cout << "cost " << cost << '\n';
        for (const dlx::Option option : options) {
            for (const dlx::Use use : problem.uses(option)) std::cout << "  " << problem.name(use.item);
            std::cout << '\n';
        }
    }
}
