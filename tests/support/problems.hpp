#pragma once

#include <algorithm>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "dlx/search.hpp"

namespace dlx::testing {

/// A small problem that mixes secondary items, colours, multiplicities and costs, each in some of the seeds.
inline Problem random_problem(std::uint64_t seed, unsigned most_options = 16) {
    std::mt19937_64 random(seed);
    const auto below = [&](unsigned bound) { return static_cast<unsigned>(random() % bound); };
    const bool counted = below(2) == 0;
    const bool coloured = below(2) == 0;
    const unsigned primaries = 1 + below(most_options / 2);
    const unsigned items = primaries + (below(2) == 0 ? below(5) : 0);
    // Options keep to one of a few groups of items, so that some problems fall into independent parts.
    const unsigned groups = 1 + below(3);

    Problem problem;
    for (unsigned item = 0; item < items; ++item) {
        const unsigned low = below(3);
        const Multiplicity times{low, std::max(1U, low + below(3))};
        const std::string name = "i" + std::to_string(item);
        item < primaries ? problem.add_primary(name, counted && below(3) == 0 ? times : Multiplicity{})
                         : problem.add_secondary(name);
    }
    const std::vector<Colour> colours{Colour::none, problem.add_colour("red"), problem.add_colour("blue")};
    const unsigned options = most_options / 2 + below(most_options / 2 + 1);
    for (unsigned option = 0; option < options; ++option) {
        const unsigned anchor = below(8) == 0 ? below(items) : option % primaries;
        const bool bridges = below(10) == 0;
        std::vector<Use> uses;
        for (unsigned item = 0; item < items; ++item) {
            const bool near = bridges || item % groups == anchor % groups;
            if (item != anchor && !(near && below(item < primaries ? primaries + 1 : 2) < 1)) continue;
            uses.emplace_back(Item{item}, item >= primaries && coloured ? colours[below(3)] : Colour::none);
        }
        std::shuffle(uses.begin(), uses.end(), random);
        problem.add_option(uses, static_cast<Cost>(below(30)) - 10);
    }
    return problem;
}

/// Every solution, found by trying each option in and out, in the order that `std::sort` gives.
class BruteForce {
public:
    static std::vector<Solution> solve(const Problem& problem) {
        BruteForce search(problem);
        search.extend(0);
        std::ranges::sort(search.solutions_);
        return search.solutions_;
    }

private:
    explicit BruteForce(const Problem& problem) : problem_(problem), held_(problem.item_count()) {}

    [[nodiscard]] bool fits(Use use) const {
        const std::vector<Colour>& held = held_[index(use.item)];
        if (use.colour != Colour::none) return held.empty() || held.front() == use.colour;
        return held.size() < problem_.multiplicity(use.item).high;
    }

    void extend(std::uint32_t next) {
        if (next == problem_.option_count()) {
            for (std::uint32_t item = 0; item < held_.size(); ++item) {
                if (held_[item].size() < problem_.multiplicity(Item{item}).low) return;
            }
            solutions_.push_back(chosen_);
            return;
        }
        extend(next + 1);
        const auto uses = problem_.uses(Option{next});
        if (std::ranges::none_of(uses, [&](Use use) { return problem_.is_primary(use.item); })) return;
        if (!std::ranges::all_of(uses, [&](Use use) { return fits(use); })) return;
        for (const Use use : uses) held_[index(use.item)].push_back(use.colour);
        chosen_.push_back(Option{next});
        extend(next + 1);
        chosen_.pop_back();
        for (const Use use : uses) held_[index(use.item)].pop_back();
    }

    const Problem& problem_;
    std::vector<std::vector<Colour>> held_;
    Solution chosen_;
    std::vector<Solution> solutions_;
};

/// A visitor that appends to `solutions`.
inline Visitor collect(std::vector<Solution>& solutions) {
    return [&solutions](std::span<const Option> solution) {
        solutions.emplace_back(solution.begin(), solution.end());
        return Next::more;
    };
}

inline Problem queens(std::uint32_t size) {
    Problem problem;
    for (std::uint32_t line = 0; line < 2 * size; ++line) problem.add_primary();
    for (std::uint32_t diagonal = 0; diagonal < 4 * size; ++diagonal) problem.add_secondary();
    for (std::uint32_t row = 0; row < size; ++row) {
        for (std::uint32_t column = 0; column < size; ++column) {
            problem.add_option(
                {Item{row}, Item{size + column}, Item{2 * size + row + column}, Item{5 * size + row - column}});
        }
    }
    return problem;
}

inline Problem dominoes(std::uint32_t rows, std::uint32_t columns) {
    Problem problem;
    for (std::uint32_t cell = 0; cell < rows * columns; ++cell) problem.add_primary();
    for (std::uint32_t cell = 0; cell < rows * columns; ++cell) {
        if ((cell + 1) % columns != 0) problem.add_option({Item{cell}, Item{cell + 1}});
        if (cell + columns < rows * columns) problem.add_option({Item{cell}, Item{cell + columns}});
    }
    return problem;
}

/// The partitions of a set: every subset is an option.
inline Problem partitions(std::uint32_t size) {
    Problem problem;
    for (std::uint32_t item = 0; item < size; ++item) problem.add_primary();
    for (std::uint32_t subset = 1; subset < 1U << size; ++subset) {
        std::vector<Use> uses;
        for (std::uint32_t item = 0; item < size; ++item) {
            if ((subset >> item & 1) != 0) uses.emplace_back(Item{item});
        }
        problem.add_option(uses);
    }
    return problem;
}

/// Items that are each alone in `copies` options.
inline Problem loners(std::uint32_t items, std::uint32_t copies) {
    Problem problem;
    for (std::uint32_t number = 0; number < items; ++number) {
        const Item item = problem.add_primary();
        for (std::uint32_t copy = 0; copy < copies; ++copy) problem.add_option({item});
    }
    return problem;
}

}  // namespace dlx::testing
