#include "dlx/model.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>
#include <set>
#include <vector>

#include "common/random.hpp"
#include "model/techniques.hpp"
#include "questions/model/model_job.hpp"

namespace dlx {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Meaning = std::function<bool(const Assignment&)>;

/// A small model, and beside it what each constraint means, written without the library.
class RandomModel {
public:
    static constexpr int kinds = 12;

    RandomModel(std::uint64_t seed, int kind) : random_(seed * kinds + kind) {
        const bool is_boolean = kind == 6 || kind == 7;
        const int style = is_boolean || kind == 1 ? 0 : below(5);
        for (int left = is_boolean ? 7 : style == 4 ? 3 : 5; left > 0; --left) {
            add_variable(is_boolean ? 2 : style == 4 && left == 1 ? 70 : 5, style);
        }
        for (int left = 1 + below(3); left > 0; --left) meanings_.push_back(add(left == 1 ? kind : below(6)).second);
        for (std::uint32_t var = 0; var < model.variable_count(); ++var) model.add_cost(Variable{var}, below(7) - 3);
    }

    [[nodiscard]] std::vector<Assignment> brute_force() const {
        std::vector<Assignment> all{{}};
        for (std::uint32_t var = 0; var < model.variable_count(); ++var) {
            for (const Assignment& start : std::exchange(all, {})) {
                for (const Value value : model.values(Variable{var})) all.emplace_back(start).push_back(value);
            }
        }
        std::erase_if(all, [&](const Assignment& values) {
            return !std::ranges::all_of(meanings_, [&](const Meaning& holds) { return holds(values); });
        });
        return all;
    }

    Model model;
    bool has_options = true;

private:
    using Stated = std::pair<Constraint, Meaning>;

    int below(std::size_t bound) { return static_cast<int>(random_.below(bound)); }
    Variable any_variable() { return Variable{random_.below(model.variable_count())}; }
    Value any_value(Variable variable) { return model.values(variable)[below(model.values(variable).size())]; }

    void add_variable(int count, int style) {
        std::vector<Value> values;
        for (int at = 0; at < count; ++at) {
            if (below(8) != 0) values.push_back(style == 2 ? 2 * at - 3 : style == 3 ? 5 * at + 2 : at);
        }
        if (values.empty()) values = {1};
        model.variable(values);
    }

    Variables some(bool may_repeat) {
        Variables chosen;
        for (int left = 2 + below(5); left > 0; --left) {
            const Variable next = any_variable();
            if ((may_repeat && below(3) == 0) || std::ranges::count(chosen, next) == 0) chosen.push_back(next);
        }
        return chosen;
    }

    static std::vector<Value> of(const Variables& variables, const Assignment& all) {
        std::vector<Value> own;
        for (const Variable variable : variables) own.push_back(all[index(variable)]);
        return own;
    }
    static std::set<Value> set_of(const std::vector<Value>& values) { return {values.begin(), values.end()}; }

    Stated add(int kind) {
        switch (kind) {
            case 0:
                return different(some(false));
            case 1:
                return sets();
            case 2:
                return table();
            case 3:
                return sum(some(true));
            case 4:
                return occurs();
            case 5:
                return automaton();
            case 6:
                return graph(true);
            case 7:
                return graph(false);
            case 8:
                return alternatives();
            case 9:
                return user();
            case 10:
                return cages();
            default:
                return options();
        }
    }

    Stated different(const Variables& xs) {
        return {model.all_different(xs),
                [=](const Assignment& all) { return set_of(of(xs, all)).size() == xs.size(); }};
    }

    Stated sets() {
        const Variables xs = some(false);
        if (std::ranges::any_of(xs,
                                [&](Variable x) { return model.values(x).front() < 0 || model.values(x).back() > 63; }))
            return different(xs);
        std::vector<std::vector<Value>> sets;
        for (int left = below(12); left > 0; --left) {
            std::set<Value> set;
            for (const Variable x : xs) set.insert(any_value(x));
            if (set.size() == xs.size()) sets.emplace_back(set.begin(), set.end());
        }
        return {model.one_set_of(xs, sets), [=](const Assignment& all) {
                    std::vector<Value> own = of(xs, all);
                    std::ranges::sort(own);
                    return std::ranges::count(sets, own) > 0;
                }};
    }

    Stated table() {
        const Variables xs = some(true);
        std::set<std::vector<Value>> rows;
        std::vector<Value> flat;
        for (int left = below(2) == 0 ? below(12) : 150; left > 0; --left) {
            std::vector<Value> row;
            for (const Variable x : xs) row.push_back(any_value(x) + (below(20) == 0 ? 1 : 0));
            flat.insert(flat.end(), row.begin(), row.end());
            rows.insert(row);
        }
        return {model.table(xs, flat), [=](const Assignment& all) { return rows.contains(of(xs, all)); }};
    }

    std::pair<Total, std::function<bool(Value, const Assignment&)>> total_near(Value near) {
        if (below(4) == 0) {
            const Variable equal = any_variable();
            return {equal, [=](Value total, const Assignment& all) { return total == all[index(equal)]; }};
        }
        const Total bounds =
            below(3) != 0 ? Total(near) : Total(near - below(3), below(2) == 0 ? Total::any : near + 1);
        return {bounds, [=](Value total, const Assignment&) { return bounds.low <= total && total <= bounds.high; }};
    }

    Stated sum(const Variables& xs, bool is_plain = false) {
        std::vector<Value> weights;
        Value near = 0;
        for (const Variable x : xs)
            near += any_value(x) * weights.emplace_back(is_plain || below(2) ? 1 : below(9) - 4);
        const auto total = total_near(near);
        return {model.sum(xs, total.first, weights), [=](const Assignment& all) {
                    return total.second(
                        std::inner_product(weights.begin(), weights.end(), of(xs, all).begin(), Value{0}), all);
                }};
    }

    Stated occurs() {
        const Variables xs = some(true);
        const std::vector<Value> values{any_value(xs[0]), any_value(xs.back())};
        const auto times = total_near(below(3));
        return {model.occurs(xs, values, times.first), [=](const Assignment& all) {
                    const auto is_counted = [&](Value value) { return std::ranges::count(values, value) > 0; };
                    return times.second(std::ranges::count_if(of(xs, all), is_counted), all);
                }};
    }

    Stated automaton() {
        const Variables xs = some(true);
        std::vector<Transition> steps;
        while (steps.size() < 18) steps.push_back({below(3), any_value(any_variable()), below(3)});
        return {model.automaton(xs, 0, steps, {1}), [=](const Assignment& all) {
                    std::set<Value> states{0};
                    for (const Value value : of(xs, all)) {
                        const std::set<Value> before = std::exchange(states, {});
                        for (const Transition step : steps) {
                            if (step.value == value && before.contains(step.from)) states.insert(step.to);
                        }
                    }
                    return states.contains(1);
                }};
    }

    static bool is_one_piece(const std::set<std::size_t>& points, const std::vector<Edge>& edges) {
        if (points.empty()) return true;
        std::set<std::size_t> reached{*points.begin()};
        for (std::size_t round = 0; round < points.size(); ++round) {
            for (const Edge& edge : edges) {
                if (points.contains(edge.one) && points.contains(edge.other) &&
                    (reached.contains(edge.one) || reached.contains(edge.other))) {
                    reached.insert({edge.one, edge.other});
                }
            }
        }
        return reached == points;
    }

    Stated graph(bool is_loop) {
        constexpr std::size_t size = 5;
        std::vector<Edge> edges;
        for (std::uint32_t at = 0; at < 8; ++at) {
            const std::size_t one = below(size);
            edges.push_back({one, (one + 1 + below(size - 1)) % size});
            if (is_loop || below(2) == 0) edges.back().variable = at < 7 ? Variable{at} : any_variable();
        }
        Variables points;
        while (points.size() < size) points.push_back(any_variable());
        return {is_loop ? model.loop(edges) : model.connected(points, edges), [=](const Assignment& all) {
                    std::vector<Edge> used = edges;
                    std::erase_if(used,
                                  [&](const Edge& edge) { return edge.variable && all[index(*edge.variable)] == 0; });
                    std::set<std::size_t> there;
                    for (std::size_t point = 0; point < size; ++point) {
                        const auto degree =
                            std::ranges::count(used, point, &Edge::one) + std::ranges::count(used, point, &Edge::other);
                        if (is_loop && degree != 0 && degree != 2) return false;
                        if (is_loop ? degree == 2 : all[index(points[point])] != 0) there.insert(point);
                    }
                    return (!is_loop || !there.empty()) && is_one_piece(there, used);
                }};
    }

    Stated alternatives() {
        std::vector<std::vector<Constraint>> constraints(1 + below(3));
        std::vector<std::vector<Meaning>> meanings;
        for (std::vector<Constraint>& alternative : constraints) {
            meanings.emplace_back();
            for (int left = 1 + below(2); left > 0; --left) {
                const Stated stated = add(below(12) == 0 ? 8 + below(2) : below(6));
                alternative.push_back(stated.first);
                meanings.back().push_back(stated.second);
            }
        }
        return {model.any_of(constraints), [=](const Assignment& all) {
                    return std::ranges::any_of(meanings, [&](const std::vector<Meaning>& both) {
                        return std::ranges::all_of(both, [&](const Meaning& holds) { return holds(all); });
                    });
                }};
    }

    // The first two differ by other than 1, and the last is not the first.
    Stated user() {
        has_options = false;
        const Variables xs{any_variable(), any_variable(), any_variable()};
        const auto reject = [=](std::span<const Value> own) {
            return std::abs(own[0] - own[1]) == 1 ? std::optional(Variables{xs[0], xs[1]}) : std::nullopt;
        };
        const auto narrow = [=](Candidates& node) {
            if (const auto first = node.values(xs[0]); first.size() == 1) node.drop(xs[2], first[0]);
        };
        return {model.add({xs, reject, narrow}), [=](const Assignment& all) {
                    const std::vector<Value> own = of(xs, all);
                    return std::abs(own[0] - own[1]) != 1 && own[0] != own[2];
                }};
    }

    // Sums within a group, which imply others.
    Stated cages() {
        Variables everything;
        for (std::uint32_t var = 0; var < model.variable_count(); ++var) everything.push_back(Variable{var});
        if (below(2) == 0) everything.pop_back();
        meanings_.push_back(different(everything).second);
        if (below(2) == 0) meanings_.push_back(sum(some(true), true).second);
        return sum(some(false), true);
    }

    Stated options() {
        const Multiplicity times{random_.below(2), 1 + random_.below(2)};
        const Item primary = model.add_primary({}, times), secondary = model.add_secondary();
        const std::vector<Colour> colours{Colour::none, model.add_colour("a"), model.add_colour("b")};
        Variables counted;
        std::vector<std::pair<Variable, Colour>> sharing;
        for (int left = 3; left > 0; --left) {
            const Use use{secondary, colours[below(3)]};
            const bool is_counted = below(4) != 0;
            const Variable option = model.add_option(is_counted ? std::vector<Use>{primary, use} : std::vector{use});
            if (is_counted) counted.push_back(option);
            sharing.emplace_back(option, use.colour);
        }
        return {{}, [=](const Assignment& all) {
                    std::vector<Colour> given;
                    for (const auto& [option, colour] : sharing) {
                        if (all[index(option)] == 1) given.push_back(colour);
                    }
                    const auto held = std::ranges::count(of(counted, all), 1);
                    return held >= times.low && held <= times.high &&
                           (given.size() < 2 ||
                            (given[0] != Colour::none && std::ranges::count(given, given[0]) == std::ssize(given)));
                }};
    }

    Random random_;
    std::vector<Meaning> meanings_;
};

struct Collector {
    [[nodiscard]] AssignmentVisitor visitor() {
        return [this](std::span<const Value> values) {
            return all.emplace_back(values.begin(), values.end()), Next::more;
        };
    }
    std::vector<Assignment> sorted() { return std::ranges::sort(all), std::exchange(all, {}); }

    std::vector<Assignment> all;
};

template <class Check>
void on_random_models(std::uint64_t seeds, Check check) {
    for (int kind = 0; kind < RandomModel::kinds; ++kind) {
        for (std::uint64_t seed = 0; seed < seeds && !testing::Test::HasFailure(); ++seed) {
            SCOPED_TRACE(testing::Message() << "kind " << kind << ", seed " << seed);
            const RandomModel random(seed, kind);
            check(random, random.brute_force());
        }
    }
}

TEST(RandomModels, EveryLoweringHasTheSolutionsOfBruteForce) {
    on_random_models(20, [](const RandomModel& random, const std::vector<Assignment>& expected) {
        const Model& model = random.model;
        Collector found;
        for_each(model, found.visitor(), {.engine = Engine::links});
        EXPECT_EQ(found.sorted(), expected) << "masks";

        const modelling::Prepared prepared(model.record());
        const auto learner = model_learner(prepared, 1);
        for (Outcome outcome; (outcome = learner->advance(1'000'000)).kind != Outcome::refuted;) {
            ASSERT_NE(outcome.kind, Outcome::given_up);
            if (outcome.kind == Outcome::solved) found.all.push_back(model.decode(outcome.solution));
        }
        EXPECT_EQ(found.sorted(), expected) << "clauses";

        if (!random.has_options) return;
        for_each(model.problem(),
                 [&](std::span<const Option> solution) { found.all.push_back(model.decode(solution)); });
        EXPECT_EQ(found.sorted(), expected) << "options";
    });
}

TEST(RandomModels, EachSolutionComesOnceAcrossTechniquesThreadsShardsAndResumes) {
    on_random_models(6, [](const RandomModel& random, const std::vector<Assignment>& expected) {
        const modelling::Prepared prepared(random.model.record());
        Collector found;
        const AssignmentVisitor visit = found.visitor();
        for (const unsigned threads : {1, 3}) {
            const Settings settings{.threads = threads, .seed = threads - 1};
            modelling::ModelJob eager(prepared, settings, "all", true);
            EXPECT_EQ(eager.run(eager.listing(visit)).count, expected.size());
            EXPECT_EQ(found.sorted(), expected);
        }
        for (const std::uint32_t share : {1, 2, 3}) {
            Settings settings{.shard = {share, 3}, .limits = {.work = 100}};
            std::optional<Checkpoint> saved;
            settings.checkpoints.save = [&](const Checkpoint& checkpoint) { saved = checkpoint; };
            while (for_each(random.model, visit, settings).status == Status::stopped)
                settings.checkpoints.resume = saved;
        }
        EXPECT_EQ(found.sorted(), expected);
    });
}

TEST(RandomModels, TheOtherQuestionsAgreeWithBruteForce) {
    on_random_models(8, [](const RandomModel& random, const std::vector<Assignment>& expected) {
        const Model& model = random.model;
        EXPECT_EQ(count(model).count, expected.size());
        Collector pulled;
        for (Assignments all = solutions(model); auto values = all.next();) pulled.all.push_back(*values);
        EXPECT_EQ(pulled.sorted(), expected);

        const ConflictResult reason = why(model);
        ASSERT_EQ(reason.status, expected.empty() ? Status::no_solution : Status::solved);
        EXPECT_EQ(reason.minimal && !reason.conflict.empty(), expected.empty());
        if (expected.empty()) return;
        EXPECT_TRUE(std::ranges::binary_search(expected, reason.solution));
        EXPECT_EQ(model.violated(reason.solution), std::nullopt);

        std::vector<std::vector<Value>> values(model.variable_count());
        std::vector<Cost> costs, found;
        for (const Assignment& solution : expected) {
            for (std::size_t var = 0; var < values.size(); ++var) values[var].push_back(solution[var]);
            costs.push_back(model.cost(solution));
        }
        for (std::vector<Value>& own : values) own = modelling::sorted_set(own);
        EXPECT_EQ(viable(model).values, values);

        std::ranges::sort(costs);
        EXPECT_EQ(best(model, {.maximize = true}).bound, costs.back());
        for (const CostedAssignment& one : best(model, {.top = 3}).solutions) found.push_back(one.cost);
        costs.resize(std::min<std::size_t>(3, costs.size()));
        EXPECT_EQ(found, costs);
    });
}

Variables add_variables(Model& model, int count, Value low, Value high) {
    Variables all;
    while (std::ssize(all) < count) all.push_back(model.variable(low, high));
    return all;
}

TEST(Models, CountsFarMoreSolutionsThanItCouldMeet) {
    Model model;
    for (int group = 0; group < 20; ++group) model.all_different(add_variables(model, 3, 1, 3));
    EXPECT_EQ(count(model).count, std::uint64_t{3'656'158'440'062'976});  // 6 to the power of 20.
}

Model latin_square(std::size_t side, Value lowest) {
    Model model;
    const Variables cells =
        add_variables(model, static_cast<int>(side * side), lowest, lowest + static_cast<Value>(side) - 1);
    for (const bool is_row : {true, false}) {
        for (std::size_t line = 0; line < side; ++line) {
            Variables house;
            for (std::size_t at = 0; at < side; ++at)
                house.push_back(cells[is_row ? line * side + at : at * side + line]);
            model.all_different(house);
        }
    }
    return model;
}

// The ranges of values lie on both sides of each limit at which the masks change their ways.
TEST(Models, SumsInALatinSquareKeepJustTheSquaresThatHaveThem) {
    Random random(1);
    for (const Value lowest : {0, 6, 7, 10, 12, 13, 27, 28, 60}) {
        Collector found;
        for_each(latin_square(4, lowest), found.visitor());
        const std::vector<Assignment> squares = found.sorted();
        ASSERT_EQ(squares.size(), 576U);
        for (int round = 0; round < 8; ++round) {
            Model model = latin_square(4, lowest);
            std::vector<Assignment> expected = squares;
            for (int left = 1 + round % 4; left > 0; --left) {
                Variables terms(2 + random.below(7));
                for (Variable& term : terms) term = Variable{random.below(16)};
                std::vector<Value> weights(terms.size(), 1);
                std::fill_n(weights.begin(), random.below(3), -1);
                for (std::size_t heavy = random.below(3); heavy > 0; --heavy)
                    weights[random.below(weights.size())] = static_cast<Value>(random.below(25)) - 12;
                const auto total_of = [&](const Assignment& square) {
                    Value total = 0;
                    for (std::size_t at = 0; at < terms.size(); ++at) total += weights[at] * square[index(terms[at])];
                    return total;
                };
                const Value total = total_of(expected[random.below(expected.size())]);
                model.sum(terms, total, weights);
                std::erase_if(expected, [&](const Assignment& square) { return total_of(square) != total; });
            }
            for_each(model, found.visitor(), {.engine = Engine::links, .seed = static_cast<std::uint64_t>(round / 4)});
            ASSERT_EQ(found.sorted(), expected) << "from " << lowest << ", round " << round;
        }
    }
}

// Queens on a torus are rare, so the search starts afresh before it finds any.
TEST(Models, ARestartLosesNoSolutionAndRepeatsNone) {
    for (const auto& [side, placings] : std::map<int, int>{{10, 0}, {11, 88}}) {
        Model model;
        const Variables columns = add_variables(model, side, 0, side - 1);
        model.all_different(columns);
        for (int row = 0; row < side; ++row) {
            for (int gap = 1; gap <= row; ++gap) {
                model.relate({columns[row], columns[row - gap]}, [gap, n = side](std::span<const Value> pair) {
                    return (pair[0] - pair[1] + gap) % n != 0 && (pair[0] - pair[1] - gap) % n != 0;
                });
            }
        }
        EXPECT_EQ(count(model, {.engine = Engine::links}).count, placings);
    }
}

TEST(Models, SamplesEvenly) {
    Model model;
    model.sum(add_variables(model, 2, 0, 9), {0, 2});
    std::map<Assignment, int> seen;
    int draws = 0;
    sample(model, [&](std::span<const Value> values) {
        ++seen[{values.begin(), values.end()}];
        return ++draws == 6000 ? Next::stop : Next::more;
    });
    EXPECT_EQ(seen.size(), 6U);
    for (const auto& [values, times] : seen) EXPECT_NEAR(times, 1000, 150);
}

TEST(Models, ASumMayMissItsBoundsAtAPrice) {
    Model model;
    const Variables xs = add_variables(model, 3, 0, 2);
    model.sum(xs, {4, 5}, {}, {.under = 3});
    for (const Variable x : xs) model.add_cost(x, x == xs[0] ? 1 : 4);
    EXPECT_EQ(count(model).count, 26);
    const BestAssignments result = best(model);
    EXPECT_EQ(result.bound, 8);
    EXPECT_THAT(result.solutions.at(0).values, ElementsAre(2, 0, 0, 2));
}

TEST(Models, FindsTheCheapestAssignmentOfManyJobs) {
    // By the rearrangement inequality, the largest weight goes with the least value.
    constexpr int jobs = 16;
    Model model;
    const Variables xs = add_variables(model, jobs, 1, jobs);
    model.all_different(xs);
    Cost least = 0;
    for (int at = 0; at < jobs; ++at) {
        model.add_cost(xs[at], at + 1);
        least += Cost{at + 1} * (jobs - at);
    }
    const BestAssignments result = best(model);
    EXPECT_EQ(result.status, Status::solved);
    EXPECT_EQ(result.bound, least);
}

TEST(Models, CountsTheCyclesOfAGrid) {
    constexpr std::size_t side = 5;
    Model model;
    std::vector<Edge> edges;
    for (std::size_t point = 0; point < side * side; ++point) {
        if (point % side + 1 < side) edges.push_back({point, point + 1, model.variable(0, 1)});
        if (point + side < side * side) edges.push_back({point, point + side, model.variable(0, 1)});
    }
    model.loop(edges);
    EXPECT_EQ(count(model).count, 9349);  // OEIS A140517.
    EXPECT_THAT([&] { return model.problem(); }, testing::ThrowsMessage<Error>(HasSubstr("loop 1")));
}

TEST(Models, ATableMayNumberItsRows) {
    Model model;
    const Variables digits = add_variables(model, 3, 0, 9);
    const Variable number = model.variable(0, 999), other = model.variable(100, 299);
    std::vector<Value> rows;
    for (Value row = 0; row < 1000; ++row) rows.insert(rows.end(), {row / 100, row / 10 % 10, row % 10, row});
    model.table({digits[0], digits[1], digits[2], number}, rows);
    model.table({digits[2], digits[1], digits[0], other}, rows);
    model.all_different({number, other});
    EXPECT_EQ(count(model).count, 180);  // Those from 100 to 299 that are no palindromes.
}

TEST(Models, WhyNamesTheConstraints) {
    Model model;
    const Variables xs = add_variables(model, 3, 1, 9);
    model.set_name(model.all_different(xs), "the row");
    model.sum({xs[0]}, {1, 5});
    model.sum(xs, 5);
    EXPECT_EQ(why(model).explanation, "These 2 constraints cannot all hold:\n  the row\n  sum 3\n");
}

TEST(Models, ABadConstraintIsNamedAndLeavesNoTrace) {
    Model model;
    const Variables xs = add_variables(model, 9, 1, 9);
    const auto refuses = [](const char* text) { return testing::ThrowsMessage<Error>(HasSubstr(text)); };
    EXPECT_THAT([&] { model.all_different({xs[0], Variable{99}}); }, refuses("all_different 1: there is no variable"));
    EXPECT_THAT([&] { model.table({xs[0], xs[1]}, {1, 2, 3}); }, refuses("table 1"));
    EXPECT_THAT([&] { model.sum(xs, 3, {1}); }, refuses("sum 1"));
    EXPECT_THAT([&] { model.sum({xs[0]}, 3, {Total::any}); }, refuses("too large"));
    EXPECT_THAT([&] { model.sum({xs[0]}, 3, {1'000'000'000}, {.over = 1}); }, refuses("over 50000000"));
    EXPECT_THAT([&] { model.relate(xs, [](auto) { return true; }); }, refuses("combinations"));
    EXPECT_THAT([&] { model.loop({{0, 1, xs[0]}}); }, refuses("0 or 1"));
    EXPECT_THAT([&] { model.connected(xs, {{0, 9}}); }, refuses("no point number 9"));
    EXPECT_THAT([&] { return count(model, {.forced = {Option{0}}}); }, refuses("forced"));
    EXPECT_EQ(model.constraint_count(), 0U);
    EXPECT_EQ(model.variable_count(), 9U);
}

TEST(Models, ACheckpointBelongsToOneModel) {
    Model model;
    const Variables xs = add_variables(model, 6, 1, 6);
    Settings settings{.limits = {.work = 10}};
    std::optional<Checkpoint> saved;
    settings.checkpoints.save = [&](const Checkpoint& checkpoint) { saved = checkpoint; };
    ASSERT_EQ(count(model, settings).status, Status::stopped);
    const Settings resuming{.checkpoints = {.resume = saved}};
    EXPECT_EQ(count(model, resuming).count, 46656);
    model.all_different(xs);
    EXPECT_THROW((void)count(model, resuming), Error);
}

}  // namespace
}  // namespace dlx
