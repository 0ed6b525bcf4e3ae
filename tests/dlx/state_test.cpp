#include "engine/state.hpp"

#include <gtest/gtest.h>

#include "dlx/tunings.hpp"
#include "search/root.hpp"

namespace dlx::testing {
namespace {

using detail::Step;

// Taking option 0 hides all that the victim could have, and dropping it forces option 1, which does the same. The other
// items always have enough.
Problem ambush(unsigned bystanders, Multiplicity victim_times) {
    Problem problem;
    const Item choice = problem.add_primary();
    const Item place = problem.add_secondary();
    const Colour colour = problem.add_colour("shared");
    for (int twice = 0; twice < 2; ++twice) problem.add_option({choice, place});
    for (unsigned number = 0; number <= bystanders; ++number) {
        const bool is_victim = number == bystanders / 2;
        const Item item = problem.add_primary(is_victim ? "victim" : "", is_victim ? victim_times : Multiplicity{});
        for (int option = 0; option < 4; ++option) {
            is_victim ? problem.add_option({item, Use(place, colour)}) : problem.add_option({item});
        }
    }
    return problem;
}

TEST(State, NamesTheItemThatAFailedStepWipedOut) {
    for (const detail::Tuning& tuning : all_tunings()) {
        for (const unsigned bystanders : {3, 40, 500}) {
            for (const Multiplicity times : {Multiplicity{1, 1}, Multiplicity{2, 3}}) {
                const Problem problem = ambush(bystanders, times);
                const detail::Root root = detail::make_root(problem, {}, tuning);
                detail::State state(problem, root.residual, {}, root.tuning);
                state.repack(1e9);
                for (const Step step : {Step::take(Option{0}), Step::drop(Option{0})}) {
                    ASSERT_FALSE(state.apply(step));
                    EXPECT_EQ(problem.name(state.wiped_out()), "victim");
                }
            }
        }
    }
}

}  // namespace
}  // namespace dlx::testing
