// The questions about classes of solutions.

#include <algorithm>
#include <memory>
#include <mutex>
#include <set>
#include <stdexcept>
#include <string>
#include <utility>

#include "common/hash.hpp"
#include "dlx/symmetry.hpp"
#include "questions/questions.hpp"
#include "symmetry/generators.hpp"
#include "symmetry/orbits.hpp"
#include "symmetry/orderly.hpp"
#include "techniques/portfolio.hpp"

namespace dlx {
namespace detail {
namespace {

// Up to this order, counting what each element keeps is quicker than meeting each class.
constexpr std::uint64_t small_order = 200;

/// The group that makes solutions alike.
struct Likeness {
    Likeness(const Problem& problem, const Generators& given, const Settings& settings, Budget& budget) {
        if (settings.hooks.prune || settings.hooks.bound || settings.hooks.branch) {
            throw Error("a search for distinct solutions takes no hooks");
        }
        GroupResult found;
        if (given) {
            const OptionImages images(problem);
            for (const Symmetry& symmetry : *given) {
                check_restrictions(problem, settings, found.generators.emplace_back(images.complete(symmetry)));
            }
        } else {
            find_group(problem, settings, budget, found);
        }
        generators = std::move(found.generators);
        std::vector<Permutation> moves;
        for (const Symmetry& symmetry : generators) moves.push_back(on_options(symmetry));
        group.emplace(problem.option_count(), moves, given ? std::nullopt : std::optional(found.order), budget);
        Orbits orbits(problem.option_count(), moves);
        Hash hash;
        for (std::uint32_t option = 0; option < problem.option_count(); ++option) hash.add(orbits.least(option));
        name = "distinct/" + group->order().to_string() + "/" + std::to_string(hash.value());
    }

    std::vector<Symmetry> generators;
    std::optional<Group> group;
    std::string name;  // For checkpoints.
};

bool is_in_one_piece(const Settings& settings) { return settings.shard.count == 1 && !settings.checkpoints.resume; }

/// Throws unless the classes hold as many solutions as a plain count finds, in about as much work as listing them took.
void check_sizes(const Problem& problem, const Settings& settings, const Tuning& tuning, const Budget& budget,
                 const Count& solutions) {
    constexpr std::uint64_t least_work = 10'000;
    const Settings plain{.threads = settings.threads, .forced = settings.forced, .forbidden = settings.forbidden};
    const CountResult all = count(problem, budget.limit(plain, least_work + budget.work_done()), tuning);
    if (all.status != Status::stopped && all.count != solutions) {
        throw std::logic_error("the sizes of the classes do not add up to the number of solutions");
    }
}

DistinctResult visit_classes(const Problem& problem, const Likeness& likeness, const std::string& question,
                             const ClassVisitor& visit, const Settings& given, const Tuning& tuning, Budget& budget) {
    const Settings settings = budget.limit(given);
    Job job(problem, settings, tuning, question + "/" + likeness.name);
    const Group& group = *likeness.group;
    std::mutex mutex;
    Count classes = job.tally().solutions, solutions;
    const auto receive = [&](const Solution& solution, const Count& symmetries) {
        const std::lock_guard lock(mutex);
        if (job.finished()) return false;
        classes += 1;
        solutions += group.order() / symmetries;
        try {
            if (visit(solution, symmetries) == Next::stop) job.finish();
        } catch (...) {
            job.finish();  // A visitor that has thrown must not be called again.
            throw;
        }
        return true;
    };
    const auto make_search = [&] {
        return std::make_unique<Search<Orderly>>(job.root(), problem, group, job.budget(), receive);
    };
    try {
        // Under a large group, hardly any solution that a technique finds stands for its class.
        const bool complete = job.run(group.order() <= small_order ? on_schedule(job, with_portfolio(job, make_search))
                                                                   : Job::WorkerFactory(make_search));
        budget.charge(job.budget().work_done());
        if (complete && !job.finished() && is_in_one_piece(settings)) {
            check_sizes(problem, settings, tuning, budget, solutions);
        }
        return {job.count_result(complete), group.order()};
    } catch (const Budget::Expired&) {
        return {{Status::stopped, classes, job.statistics()}, group.order()};
    }
}

/// One permutation of options and items for each element of the group.
std::vector<Permutation> elements_of(const Problem& problem, const Likeness& likeness) {
    const auto options = static_cast<std::ptrdiff_t>(problem.option_count());
    std::vector<Permutation> elements{identity_permutation(problem.option_count() + problem.item_count())};
    std::set<Permutation> known{identity_permutation(problem.option_count())};
    for (std::size_t next = 0; next < elements.size(); ++next) {
        for (const Symmetry& symmetry : likeness.generators) {
            Permutation product = on_options_and_items(symmetry);
            for (std::uint32_t& point : product) point = elements[next][point];
            if (known.emplace(product.begin(), product.begin() + options).second) elements.push_back(product);
        }
    }
    return elements;
}

/// Burnside's lemma: there are as many classes as the group's elements keep solutions, on average.
DistinctResult count_by_elements(const Problem& problem, const Likeness& likeness, Settings settings,
                                 const Tuning& tuning, Budget& budget) {
    const std::vector<Permutation> elements = elements_of(problem, likeness);
    CountResult part = count(problem, budget.limit(settings), tuning);
    budget.charge(part.statistics);
    Count kept = part.count;
    const std::vector<Option> forced = std::exchange(settings.forced, {});
    const std::vector<Option> forbidden = std::exchange(settings.forbidden, {});
    settings.techniques.clear();
    settings.on_progress = {};
    for (std::size_t next = 1; next < elements.size() && kept > 0 && part.status != Status::stopped; ++next) {
        const InvariantProblem invariant = problem_of_orbits(problem, {&elements[next], 1}, forced, forbidden);
        part = count(invariant.problem, budget.limit(settings), tuning);
        budget.charge(part.statistics);
        kept += part.count;
    }
    const Count order = elements.size();
    if (part.status == Status::stopped) return {{Status::stopped, kept / order, budget.statistics()}, order};
    if (kept % order != 0) throw std::logic_error("the solutions do not fall into whole classes");
    return {{kept > 0 ? Status::solved : Status::no_solution, kept / order, budget.statistics()}, order};
}

/// Lends each thread that asks a `Representatives` of its own.
class RepresentativePool {
public:
    RepresentativePool(const Problem& problem, const Group& group) : problem_(problem), group_(group) {}

    /// Nothing if no representative lies below the node. For one that is itself, its number of symmetries.
    std::optional<Count> judge(std::span<const Option> chosen, std::span<const Option> live) {
        std::unique_lock lock(mutex_);
        if (idle_.empty()) idle_.push_back(std::make_unique<Representatives>(problem_, group_, Budget(Limits{})));
        std::unique_ptr<Representatives> own = std::move(idle_.back());
        idle_.pop_back();
        lock.unlock();
        const auto is_live = [&](Option option) { return std::ranges::binary_search(live, option); };
        std::optional<Count> verdict;
        if (!own->follow(chosen, is_live).is_hopeless) verdict = live.empty() ? own->symmetries_of(chosen) : Count();
        lock.lock();
        idle_.push_back(std::move(own));
        return verdict;
    }

private:
    const Problem& problem_;
    const Group& group_;
    std::mutex mutex_;
    std::vector<std::unique_ptr<Representatives>> idle_;
};

}  // namespace

DistinctResult for_each_distinct(const Problem& problem, const ClassVisitor& visit, const Generators& generators,
                                 const Settings& settings, const Tuning& tuning) {
    if (!visit) throw Error("the visitor is empty");
    Budget budget(settings);
    std::optional<Likeness> likeness;
    try {
        likeness.emplace(problem, generators, settings, budget);
    } catch (const Budget::Expired&) {
        return {{Status::stopped, 0, budget.statistics()}, 0};
    }
    return visit_classes(problem, *likeness, "all", visit, settings, tuning, budget);
}

DistinctResult count_distinct(const Problem& problem, const Generators& generators, const Settings& settings,
                              const Tuning& tuning) {
    Budget budget(settings);
    std::optional<Likeness> likeness;
    try {
        likeness.emplace(problem, generators, settings, budget);
    } catch (const Budget::Expired&) {
        return {{Status::stopped, 0, budget.statistics()}, 0};
    }
    const Count& order = likeness->group->order();
    if (order == 1 || (order <= small_order && is_in_one_piece(settings) && !settings.checkpoints.save)) {
        return count_by_elements(problem, *likeness, settings, tuning, budget);
    }
    const auto go_on = [](std::span<const Option>, const Count&) { return Next::more; };
    return visit_classes(problem, *likeness, "count", go_on, settings, tuning, budget);
}

}  // namespace detail

DistinctResult count_distinct(const Problem& problem, const Generators& generators, const Settings& settings) {
    return detail::count_distinct(problem, generators, settings, {settings.engine});
}

DistinctResult for_each_distinct(const Problem& problem, const ClassVisitor& visit, const Generators& generators,
                                 const Settings& settings) {
    return detail::for_each_distinct(problem, visit, generators, settings, {settings.engine});
}

BestDistinctResult best_distinct(const Problem& problem, const Goal& goal, const Generators& generators,
                                 const Settings& settings) {
    if (goal.start) throw Error("a search for distinct solutions takes no start");
    Budget budget(settings);
    std::optional<detail::Likeness> likeness;
    try {
        likeness.emplace(problem, generators, settings, budget);
    } catch (const Budget::Expired&) {
        return {{Status::stopped, {}, goal.maximize ? max_total_cost : -max_total_cost, budget.statistics()}, {}, 0};
    }
    const detail::Group& group = *likeness->group;
    detail::RepresentativePool pool(problem, group);
    Settings pruned = budget.limit(settings);
    if (group.order() > 1) {
        pruned.hooks.prune = [&](const Node& node) { return !pool.judge(node.chosen, node.live_options); };
    }
    BestDistinctResult result{best(problem, goal, pruned), {}, group.order()};
    for (const CostedSolution& solution : result.solutions) {
        const std::optional<Count> symmetries = pool.judge(solution.options, {});
        if (!symmetries) throw Error("the checkpoint belongs to a search for all solutions, or under another group");
        result.symmetries.push_back(*symmetries);
    }
    return result;
}

}  // namespace dlx
