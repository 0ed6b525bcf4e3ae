// Three different digits with the sum 8: the orders of 1, 2, 5 and of 1, 3, 4.
#include <dlx/model.hpp>
#include <iostream>

int main() {
    dlx::Model model;
    const dlx::Variables cage{model.variable(1, 9), model.variable(1, 9), model.variable(1, 9)};
    model.all_different(cage);
    model.sum(cage, 8);
    std::cout << dlx::count(model).count << '\n';
}
