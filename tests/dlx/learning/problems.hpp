#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <string>
#include <vector>

#include "common/random.hpp"
#include "dlx/problem.hpp"

/// Random problems near the point where they stop having solutions, so that a search must learn.
namespace dlx::testing {

/// `count` different numbers below `bound`.
inline std::vector<std::uint32_t> distinct(Random& random, std::uint32_t count, std::uint32_t bound) {
    std::vector<std::uint32_t> numbers(bound);
    std::iota(numbers.begin(), numbers.end(), 0);
    random.shuffle(numbers);
    numbers.resize(count);
    return numbers;
}

struct Tables {
    std::uint32_t variables;
    std::uint32_t values;
    std::uint32_t tables;
    std::uint32_t width;
    std::uint32_t forbidden;  ///< Rows that each table lacks.
};

/// Constraint satisfaction, with a secondary item for each variable and a primary item for each table.
inline Problem random_tables(std::uint64_t seed, Tables shape) {
    Random random(seed);
    Problem problem;
    std::vector<Colour> values;
    for (std::uint32_t value = 0; value < shape.values; ++value)
        values.push_back(problem.add_colour(std::to_string(value)));
    for (std::uint32_t variable = 0; variable < shape.variables; ++variable) problem.add_secondary();
    std::uint32_t rows = 1;
    for (std::uint32_t column = 0; column < shape.width; ++column) rows *= shape.values;
    for (std::uint32_t table = 0; table < shape.tables; ++table) {
        const Item item = problem.add_primary();
        const std::vector<std::uint32_t> columns = distinct(random, shape.width, shape.variables);
        for (std::uint32_t row : distinct(random, rows - shape.forbidden, rows)) {
            std::vector<Use> uses{item};
            for (const std::uint32_t column : columns) {
                uses.emplace_back(Item{column}, values[row % shape.values]);
                row /= shape.values;
            }
            problem.add_option(uses);
        }
    }
    return problem;
}

/// Graph colouring. The colours are interchangeable, but for those that `bans` vertices may not have.
inline Problem random_colouring(std::uint64_t seed, std::uint32_t vertices, std::uint32_t colours, std::uint32_t edges,
                                std::uint32_t bans) {
    Random random(seed);
    Problem problem;
    std::vector<std::vector<Use>> options;
    for (std::uint32_t vertex = 0; vertex < vertices; ++vertex) {
        options.insert(options.end(), colours, {problem.add_primary()});
    }
    for (std::uint32_t edge = 0; edge < edges; ++edge) {
        const std::vector<std::uint32_t> ends = distinct(random, 2, vertices);
        for (std::uint32_t colour = 0; colour < colours; ++colour) {
            const Item item = problem.add_secondary();
            for (const std::uint32_t end : ends) options[end * colours + colour].emplace_back(item);
        }
    }
    random.shuffle(options);
    for (std::size_t option = bans; option < options.size(); ++option) problem.add_option(options[option]);
    return problem;
}

/// Each option holds three items with multiplicities, and two secondary items, mostly in colour.
inline Problem random_quotas(std::uint64_t seed, std::uint32_t items, std::uint32_t options) {
    Random random(seed);
    Problem problem;
    for (std::uint32_t item = 0; item < items; ++item) {
        const std::uint32_t low = 1 + random.below(3);
        problem.add_primary({low, low + (random.below(4) == 0 ? 1 : 0)});
    }
    for (std::uint32_t item = 0; item < items; ++item) problem.add_secondary();
    const std::vector<Colour> colours{problem.add_colour("red"), problem.add_colour("blue")};
    for (std::uint32_t option = 0; option < options; ++option) {
        std::vector<Use> uses;
        for (const std::uint32_t item : distinct(random, 3, items)) uses.emplace_back(Item{item});
        for (const std::uint32_t item : distinct(random, 2, items)) {
            uses.emplace_back(Item{items + item}, random.below(8) == 0 ? Colour::none : colours[random.below(2)]);
        }
        problem.add_option(uses);
    }
    return problem;
}

}  // namespace dlx::testing
