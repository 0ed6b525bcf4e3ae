#include <array>
#include <dlx/on_demand.hpp>
#include <iostream>

// Queens on a board of 2000 by 2000. None of the four million options is kept.
int main() {
    constexpr std::uint32_t side = 2000;
    dlx::Problem items;
    for (std::uint32_t line = 0; line < 2 * side; ++line) items.add_primary();
    for (std::uint32_t diagonal = 0; diagonal < 4 * side; ++diagonal) items.add_secondary();

    const auto list = [&](dlx::Item line, const auto& receive) {
        for (std::uint32_t along = 0; along < side; ++along) {
            const std::uint32_t row = index(line) < side ? index(line) : along;
            const std::uint32_t column = index(line) < side ? along : index(line) - side;
            const std::array<dlx::Use, 4> uses{dlx::Item{row}, dlx::Item{side + column},
                                               dlx::Item{2 * side + row + column}, dlx::Item{5 * side + row - column}};
            receive({.id = row * side + column, .uses = uses});
        }
    };
    const dlx::OnDemandResult result = dlx::partial(items, list, {});
    std::cout << result.ids.value_or(std::vector<std::uint64_t>()).size() << " queens\n";
}
