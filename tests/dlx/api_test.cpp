// A random tester of the library: seeded sequences of calls, good and bad, checked against brute force.

#include <gmock/gmock.h>

#include <limits>
#include <random>

#include "dlx/verify.hpp"
#include "support/problems.hpp"

namespace dlx::testing {
namespace {

class Tester {
public:
    explicit Tester(unsigned seed) : random_(seed) {}

    void call() {
        const unsigned choice = below(12);
        if (choice < 2 && problem_.item_count() < 7) return add_item();
        if (choice < 7 && problem_.option_count() < 13) return add_option();
        if (choice == 7) problem_ = Problem(problem_);
        ask();
    }

private:
    unsigned below(std::size_t bound) { return static_cast<unsigned>(random_() % bound); }

    template <class Change>
    void expect_to_work_or_change_nothing(bool valid, Change change) {
        const std::uint64_t before = problem_.fingerprint();
        if (valid) return change();
        EXPECT_THROW(change(), Error);
        EXPECT_EQ(problem_.fingerprint(), before);
    }

    void add_item() {
        const std::string name = std::vector<std::string>{"", "", "a", "b", "c", "d e", "f|"}[below(7)];
        const Multiplicity times = below(2) == 0 ? Multiplicity{} : Multiplicity{below(3), below(4)};
        const bool primary = below(3) > 0;
        const bool valid = name.size() < 2 && !problem_.find_item(name) && (!primary || times.low <= times.high);
        expect_to_work_or_change_nothing(
            valid, [&] { primary ? problem_.add_primary(name, times) : problem_.add_secondary(name); });
    }

    void add_option() {
        std::vector<Use> uses;
        bool valid = true;
        for (unsigned left = below(4); left > 0; --left) {
            const Item item{below(problem_.item_count() + 1)};
            const Colour colour = below(4) == 0 ? problem_.add_colour(std::to_string(below(2))) : Colour::none;
            valid = valid && index(item) < problem_.item_count() && std::ranges::count(uses, item, &Use::item) == 0 &&
                    (colour == Colour::none || !problem_.is_primary(item));
            uses.emplace_back(item, colour);
        }
        const bool overflows = below(20) == 0;
        const Cost cost = overflows ? std::numeric_limits<Cost>::min() : static_cast<Cost>(below(21)) - 10;
        expect_to_work_or_change_nothing(valid && !overflows, [&] { problem_.add_option(uses, cost); });
    }

    Settings random_settings(std::vector<Solution>& solutions) {
        Settings settings;
        settings.engine = static_cast<Engine>(below(3));
        settings.threads = below(3);
        settings.seed = below(3);
        settings.limits.memory = below(2) == 0 ? below(1000) : settings.limits.memory;
        if (below(3) == 0) settings.limits.work = below(6);
        if (problem_.option_count() == 0 || below(2) == 0) return settings;
        const Option option{below(problem_.option_count())};
        const bool forced = below(2) == 0;
        (forced ? settings.forced : settings.forbidden).push_back(option);
        std::erase_if(solutions,
                      [&](const Solution& held) { return std::ranges::binary_search(held, option) != forced; });
        return settings;
    }

    void ask() {
        std::vector<Solution> expected = BruteForce::solve(problem_);
        const Settings settings = random_settings(expected);
        const auto expect_status = [&](Status status) {
            if (status == Status::stopped && settings.limits.work) return;
            EXPECT_EQ(status, expected.empty() ? Status::no_solution : Status::solved);
        };
        std::vector<Solution> seen;
        switch (below(7)) {
            case 0: {
                const CountResult result = count(problem_, settings);
                expect_status(result.status);
                EXPECT_TRUE(result.status == Status::stopped ? result.count <= expected.size()
                                                             : result.count == expected.size());
                break;
            }
            case 1:
                expect_status(for_each(problem_, collect(seen), settings).status);
                break;
            case 2: {
                const FirstResult result = first(problem_, settings);
                expect_status(result.status);
                if (result.status == Status::solved) seen.push_back(result.solution);
                break;
            }
            case 3: {
                const auto once = [&](std::span<const Option> solution) { return collect(seen)(solution), Next::stop; };
                expect_status(sample(problem_, once, settings).status);
                break;
            }
            case 4:
                expect_status(in_pieces(settings, seen));
                EXPECT_EQ(seen.size(), expected.size());
                break;
            case 5: {
                // With nothing waived, a partial cover is a cheapest solution.
                const PartialResult result = partial(problem_, {}, settings);
                expect_status(result.status);
                if (result.choice) seen.push_back(result.choice->options);
                EXPECT_TRUE(expected.empty() || !explain(problem_, settings));
                break;
            }
            default: {
                const BestResult result = best(problem_, {.top = 1 + below(3)}, settings);
                expect_status(result.status);
                for (const CostedSolution& solution : result.solutions) seen.push_back(solution.options);
                for (const Solution& solution : expected) EXPECT_LE(result.bound, cost_of(solution));
            }
        }
        std::ranges::sort(seen);
        EXPECT_TRUE(std::ranges::includes(expected, seen));
        for (const Solution& solution : seen) EXPECT_EQ(verify(problem_, solution), std::nullopt);
    }

    /// Visits every solution, shard by shard, and resumes whenever the limit on work stops one.
    Status in_pieces(Settings settings, std::vector<Solution>& seen) {
        std::string saved;
        settings.checkpoints.save = [&](const Checkpoint& checkpoint) { saved = checkpoint.to_text(); };
        const std::uint32_t shards = 1 + below(4);
        for (settings.shard = {1, shards}; settings.shard.index <= shards; ++settings.shard.index) {
            settings.checkpoints.resume.reset();
            while (for_each(problem_, collect(seen), settings).status == Status::stopped) {
                settings.checkpoints.resume = Checkpoint::from_text(saved);
                settings.limits.work = 1 + 2 * settings.limits.work.value_or(0);
            }
        }
        return seen.empty() ? Status::no_solution : Status::solved;
    }

    [[nodiscard]] Cost cost_of(const Solution& solution) const {
        Cost total = 0;
        for (const Option option : solution) total += problem_.cost(option);
        return total;
    }

    std::mt19937 random_;
    Problem problem_;
};

TEST(Api, SurvivesRandomCallsOnThreads) {
    for (unsigned seed = 0; seed < 150 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Tester tester(seed);
        for (int calls = 0; calls < 60; ++calls) tester.call();
    }
}

}  // namespace
}  // namespace dlx::testing
