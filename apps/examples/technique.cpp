// Helps the search with a known pattern for queens: every second column, and then the others.
#include <dlx/technique.hpp>
#include <iostream>
#include <memory>

constexpr unsigned n = 100;

struct Staircase : dlx::Technique {
    dlx::Outcome advance(dlx::Ticks /*ticks*/) override {
        if (has_answered) return {.kind = dlx::Outcome::given_up};
        has_answered = true;
        dlx::Solution queens;
        for (unsigned row = 0; row < n; ++row)
            queens.push_back(dlx::Option{row * n + (2 * row + (row < n / 2 ? 1 : 0)) % n});
        return {.kind = dlx::Outcome::solved, .solution = queens};
    }
    bool has_answered = false;
};

int main() {
    dlx::Problem problem;
    for (unsigned line = 0; line < 6 * n; ++line) line < 2 * n ? problem.add_primary() : problem.add_secondary();
    for (unsigned r = 0; r < n; ++r) {
        for (unsigned c = 0; c < n; ++c) {
            problem.add_option({dlx::Item{r}, dlx::Item{n + c}, dlx::Item{2 * n + r + c}, dlx::Item{5 * n + r - c}});
        }
    }
    // The plain engine would take ages alone.
    dlx::Settings settings{.engine = dlx::Engine::links};
    settings.techniques.push_back({.make = [](std::uint64_t /*seed*/) { return std::make_unique<Staircase>(); }});
    std::cout << "the first queen is in column " << dlx::index(dlx::first(problem, settings).solution.front()) + 1
              << '\n';
}
