// Random problems with planted groups against brute force, on every engine, split in every way.
// DLX_SEEDS="FIRST COUNT" runs other seeds.

#include <gmock/gmock.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <numeric>
#include <optional>
#include <random>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include "dlx/symmetry.hpp"
#include "dlx/tunings.hpp"
#include "dlx/verify.hpp"
#include "questions/questions.hpp"
#include "support/problems.hpp"
#include "techniques/portfolio.hpp"

namespace dlx::testing {
namespace {

using Images = std::vector<Option>;

// Items are the points and some pairs of points of a small permutation group, which may permute three colours too.
class PlantedProblem {
public:
    explicit PlantedProblem(std::uint64_t seed) : random_(seed), points_(3 + below(4)) {
        for (unsigned left = 1 + below(2); left > 0; --left) {
            std::vector<unsigned>& moves = point_moves_.emplace_back(points_);
            std::iota(moves.begin(), moves.end(), 0);
            std::shuffle(moves.begin() + below(2), moves.end(), random_);
            generators.push_back({.colours = {Colour::none, Colour{1}, Colour{2}, Colour{3}}});
            if (below(2) == 0)
                std::shuffle(generators.back().colours.begin() + 1, generators.back().colours.end(), random_);
        }
        for (const char* name : {"red", "green", "blue"}) problem.add_colour(name);
        add_items({below(points_)}, true);
        for (unsigned left = 2 + below(4); left > 0; --left) add_items({below(points_), below(points_)}, below(3) > 0);
        for (unsigned tries = 0; tries < 30 && problem.option_count() < most_options / 2; ++tries) add_options();
    }

    Problem problem;
    std::vector<Symmetry> generators;
    Settings settings;

private:
    static constexpr std::size_t most_options = 36;
    using Uses = std::vector<std::pair<Item, Colour>>;

    unsigned below(std::size_t bound) { return static_cast<unsigned>(random_() % bound); }

    // Returns the orbit, and calls `note(generator, place of the image)` for each member in turn.
    template <class Thing, class Move, class Note>
    std::vector<Thing> orbit_of(Thing first, Move move, Note note) {
        std::vector<Thing> orbit{first};
        for (std::size_t next = 0; next < orbit.size(); ++next) {
            for (std::size_t generator = 0; generator < generators.size(); ++generator) {
                const Thing image = move(orbit[next], generator);
                note(generator, std::ranges::find(orbit, image) - orbit.begin());
                if (std::ranges::count(orbit, image) == 0) orbit.push_back(image);
            }
        }
        return orbit;
    }

    void add_items(const std::set<unsigned>& first, bool primary) {
        if (problem.item_count() > 9) return;
        const auto move = [&](const std::set<unsigned>& points, std::size_t generator) {
            std::set<unsigned> image;
            for (const unsigned point : points) image.insert(point_moves_[generator][point]);
            return image;
        };
        const auto note = [&](std::size_t generator, std::size_t place) {
            generators[generator].items.push_back(static_cast<Item>(problem.item_count() + place));
        };
        const unsigned low = below(3);
        const Multiplicity times = below(3) > 0 ? Multiplicity{} : Multiplicity{low, std::max(1U, low + below(2))};
        for (std::size_t left = orbit_of(first, move, note).size(); left > 0; --left) {
            primary ? problem.add_primary(times) : problem.add_secondary();
        }
    }

    void add_options() {
        std::map<Item, Colour> drawn;
        for (unsigned left = 1 + below(3); left > 0; --left) {
            const Item item{below(problem.item_count())};
            drawn[item] = problem.is_primary(item) ? Colour::none : Colour{below(4)};
        }
        const auto move = [&](Uses uses, std::size_t generator) {
            for (auto& [item, colour] : uses) {
                item = generators[generator].items[index(item)];
                colour = generators[generator].colours[static_cast<std::size_t>(colour)];
            }
            std::ranges::sort(uses);
            return uses;
        };
        std::vector<Symmetry> extended = generators;
        const auto note = [&](std::size_t generator, std::size_t place) {
            extended[generator].options.push_back(static_cast<Option>(problem.option_count() + place));
        };
        const std::vector<Uses> orbit = orbit_of(Uses(drawn.begin(), drawn.end()), move, note);
        if (problem.option_count() + orbit.size() > most_options) return;
        generators = extended;
        const Cost cost = below(3);
        const unsigned fate = below(24);
        for (const Uses& pairs : orbit) {
            std::vector<Use> uses;
            for (const auto& [item, colour] : pairs) uses.emplace_back(item, colour);
            const Option option = problem.add_option(uses, cost);
            if (fate == 0) settings.forced.push_back(option);
            if (fate == 1) settings.forbidden.push_back(option);
        }
    }

    std::mt19937_64 random_;
    unsigned points_;
    std::vector<std::vector<unsigned>> point_moves_;
};

Solution image_under(const Images& images, Solution solution) {
    for (Option& option : solution) option = images[index(option)];
    std::ranges::sort(solution);
    return solution;
}

// By each solution, the least of its class, and that class's size.
struct ClassOracle {
    ClassOracle(const std::vector<Solution>& solutions, const std::vector<Symmetry>& generators) {
        for (const Solution& first : solutions) {
            if (!least.emplace(first, first).second) continue;
            std::vector<Solution> members{first};
            for (std::size_t next = 0; next < members.size(); ++next) {
                for (const Symmetry& symmetry : generators) {
                    const Solution image = image_under(symmetry.options, members[next]);
                    if (least.emplace(image, first).second) members.push_back(image);
                }
            }
            sizes[first] = members.size();
        }
        EXPECT_EQ(least.size(), solutions.size()) << "a generator turns a solution into something else";
    }

    std::map<Solution, Solution> least;
    std::map<Solution, std::size_t> sizes;
};

// Nothing if there are too many to list.
std::optional<std::set<Images>> all_elements(std::size_t degree, const std::vector<Symmetry>& generators) {
    Images identity;
    for (std::uint32_t option = 0; option < degree; ++option) identity.push_back(Option{option});
    std::set<Images> elements{identity};
    for (std::vector<Images> fresh{identity}; !fresh.empty() && elements.size() <= 800;) {
        const Images element = fresh.back();
        fresh.pop_back();
        for (const Symmetry& symmetry : generators) {
            Images product = element;
            for (Option& option : product) option = symmetry.options[index(option)];
            if (elements.insert(product).second) fresh.push_back(product);
        }
    }
    return elements.size() <= 800 ? std::optional(elements) : std::nullopt;
}

class PlantedTrial {
public:
    PlantedTrial(std::uint64_t seed, unsigned most_threads)
        : planted_(seed), random_(seed), most_threads_(most_threads) {}

    // False if there are too many solutions for that.
    bool list_solutions() {
        const CountResult plain = count(problem(), {.engine = Engine::links, .limits = {.work = 1500}});
        if (plain.status == Status::stopped) return false;
        for (const Solution& solution : BruteForce::solve(problem())) {
            const auto is_held = [&](Option option) { return std::ranges::binary_search(solution, option); };
            const Settings& settings = planted_.settings;
            if (std::ranges::all_of(settings.forced, is_held) && std::ranges::none_of(settings.forbidden, is_held)) {
                solutions_.push_back(solution);
            }
        }
        return true;
    }
    [[nodiscard]] bool is_rich() const { return solutions_.size() >= 6; }

    void check_all() {
        const GroupResult group = symmetry_group(problem(), planted_.settings);
        if (const auto elements = all_elements(problem().option_count(), group.generators)) {
            EXPECT_EQ(group.order, elements->size());
            for (const Symmetry& symmetry : planted_.generators) EXPECT_TRUE(elements->contains(symmetry.options));
        }
        for (const Symmetry& symmetry : group.generators) {
            EXPECT_EQ(read_symmetries(problem(), write_symmetry(problem(), symmetry)).at(0).options, symmetry.options);
        }
        for (int ways = 0; ways < 4; ++ways) check_count();
        check_classes(std::nullopt, ClassOracle(solutions_, group.generators));
        check_classes(planted_.generators, ClassOracle(solutions_, planted_.generators));
        check_invariant();
        check_first_and_best();
    }

private:
    [[nodiscard]] const Problem& problem() const { return planted_.problem; }
    [[nodiscard]] Cost cost_of(const Solution& solution) const {
        Cost cost = 0;
        for (const Option option : solution) cost += problem().cost(option);
        return cost;
    }

    void check_count() {
        // Each shard counts just the solutions that the plain search meets in it.
        for (const Shard shard : some_split()) {
            Settings plain = planted_.settings;
            plain.engine = Engine::links;
            plain.shard = shard;
            const Count expected = shard.count == 1 ? Count(solutions_.size()) : count(problem(), plain).count;
            EXPECT_EQ(in_instalments([&](auto... how) { return detail::count(problem(), how...); }, shard).count,
                      expected);
        }
    }

    void check_classes(const Generators& generators, const ClassOracle& oracle) {
        std::map<Solution, Count> visited;
        Count classes, order;
        const auto visit = [&](std::span<const Option> options, const Count& symmetries) {
            EXPECT_TRUE(visited.emplace(oracle.least.at({options.begin(), options.end()}), symmetries).second);
            return Next::more;
        };
        const auto list = [&](auto... how) { return detail::for_each_distinct(problem(), visit, generators, how...); };
        const auto tally = [&](auto... how) { return detail::count_distinct(problem(), generators, how...); };
        for (const Shard shard : some_split()) {
            order = in_instalments(list, shard).order;
            classes += in_instalments(tally, shard).count;
        }
        EXPECT_EQ(classes, oracle.sizes.size());
        EXPECT_EQ(count_distinct(problem(), generators, planted_.settings).count, oracle.sizes.size());
        ASSERT_EQ(visited.size(), oracle.sizes.size());
        for (const auto& [least, symmetries] : visited) EXPECT_EQ(symmetries * oracle.sizes.at(least), order);

        std::vector<Cost> costs;
        for (const auto& [least, size] : oracle.sizes) costs.push_back(cost_of(least));
        std::ranges::sort(costs);
        const BestDistinctResult top = best_distinct(problem(), {.top = 3}, generators, planted_.settings);
        ASSERT_EQ(top.solutions.size(), std::min<std::size_t>(3, costs.size()));
        for (std::size_t at = 0; at < top.solutions.size(); ++at) {
            EXPECT_EQ(top.solutions[at].cost, costs[at]);
            EXPECT_EQ(top.symmetries[at], visited.extract(oracle.least.at(top.solutions[at].options)).mapped());
        }
    }

    void check_invariant() {
        const Symmetry& symmetry = planted_.generators.front();
        std::vector<Solution> expected = solutions_, found;
        std::erase_if(expected, [&](const Solution& one) { return image_under(symmetry.options, one) != one; });
        const InvariantProblem invariant = invariant_problem(problem(), {&symmetry, 1}, planted_.settings);
        for_each(invariant.problem, collect(found));
        for (Solution& solution : found) solution = invariant.expand(solution);
        std::ranges::sort(found);
        EXPECT_EQ(found, expected);
    }

    void check_first_and_best() {
        const auto techniques = detail::built_in_techniques();
        const auto row = std::ranges::find(techniques, std::string_view("orbits"), &detail::BuiltInTechnique::name);
        const detail::Tuning tuning{.eager = true, .only_technique = row - techniques.begin()};
        EXPECT_EQ(detail::count(problem(), planted_.settings, tuning).count, solutions_.size());
        if (planted_.settings.forced.empty() && planted_.settings.forbidden.empty()) {
            const auto technique = row->make(problem(), 0, tuning);
            Outcome outcome;
            while (outcome.kind == Outcome::not_yet) outcome = technique->advance(2000);
            EXPECT_NE(outcome.kind, solutions_.empty() ? Outcome::solved : Outcome::refuted);
            if (outcome.kind == Outcome::solved) {
                EXPECT_EQ(verify(problem(), outcome.solution), std::nullopt);
            }
        }
        const BestResult result = best(problem(), {}, planted_.settings);
        ASSERT_EQ(result.solutions.empty(), solutions_.empty());
        if (solutions_.empty()) return;
        EXPECT_EQ(result.bound, cost_of(std::ranges::min(solutions_, {}, [&](auto& one) { return cost_of(one); })));
    }

    std::vector<Shard> some_split() {
        std::vector<Shard> shards(random_() % 3 > 0 ? 1 : 2 + random_() % 2);
        for (std::uint32_t at = 0; at < shards.size(); ++at)
            shards[at] = {at + 1, static_cast<std::uint32_t>(shards.size())};
        return shards;
    }

    // A few short runs, each resumed from the last one's text on another engine and threads, and then a whole one.
    template <class Ask>
    auto in_instalments(Ask ask, Shard shard) -> decltype(ask(Settings{}, detail::Tuning{})) {
        static const auto tunings = all_tunings();
        Settings settings = planted_.settings;
        settings.shard = shard;
        std::string text;
        settings.checkpoints.save = [&](const Checkpoint& checkpoint) { text = checkpoint.to_text(); };
        for (std::uint64_t stops = random_() % 5;; --stops) {
            settings.threads = 1 + random_() % most_threads_;
            settings.limits.work = stops > 0 ? std::optional(1 + random_() % 6) : std::nullopt;
            auto result =
                ask(settings, random_() % 2 == 0 ? detail::Tuning{.eager = true} : tunings[random_() % tunings.size()]);
            if (result.status != Status::stopped) return result;
            settings.checkpoints.resume = Checkpoint::from_text(text);
        }
    }

    PlantedProblem planted_;
    std::vector<Solution> solutions_;
    std::mt19937_64 random_;
    unsigned most_threads_;
};

void run_planted_trials(std::uint64_t first_seed, unsigned seeds, unsigned most_threads) {
    if (const char* const wanted = std::getenv("DLX_SEEDS")) std::istringstream(wanted) >> first_seed >> seeds;
    unsigned rich = 0;
    for (std::uint64_t seed = first_seed; seed < first_seed + seeds && !::testing::Test::HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        PlantedTrial trial(seed, most_threads);
        if (!trial.list_solutions()) continue;
        trial.check_all();
        rich += trial.is_rich() ? 1 : 0;
    }
    EXPECT_GT(rich, seeds / 8);
}

TEST(PlantedGroups, AgreeWithBruteForce) { run_planted_trials(0, 60, 1); }

TEST(PlantedGroups, AgreeWithBruteForceOnThreads) { run_planted_trials(10'000, 25, 4); }

}  // namespace
}  // namespace dlx::testing
