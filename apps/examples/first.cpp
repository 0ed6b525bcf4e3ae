#include <dlx/search.hpp>
#include <iostream>

int main() {
    dlx::Problem problem;
    const dlx::Item a = problem.add_primary(), b = problem.add_primary();
    problem.add_option({a, b});
    problem.add_option({a});
    problem.add_option({b});
    std::cout << dlx::count(problem).count << '\n';
}
