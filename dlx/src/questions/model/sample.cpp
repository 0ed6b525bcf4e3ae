#include <algorithm>
#include <utility>

#include "model/techniques.hpp"
#include "questions/model/model_job.hpp"

namespace dlx {
namespace modelling {
namespace {

constexpr std::size_t most_values_drawn_at_once = 1 << 20;
/// With more solutions than this, remembered counts are quicker than a listing.
constexpr std::uint64_t most_listed = 20'000;

std::uint64_t uniform_below(std::uint64_t bound, Random& random) {
    for (;;) {
        if (const std::uint64_t draw = random.next() >> std::countl_zero(bound); draw < bound) return draw;
    }
}

/// Lists the solutions, but no more than `most`. Their order does not matter to a uniform draw.
CountResult list_up_to(const Prepared& model, std::uint64_t most, const Settings& settings, const Budget& budget,
                       const std::function<void(std::uint64_t, Values)>& visit) {
    std::uint64_t seen = 0;
    const auto note = [&](Values values) { return visit(seen, values), ++seen == most ? Next::stop : Next::more; };
    CountResult result = for_each(model, note, budget.limit(settings));
    budget.charge(result.statistics);
    return result;
}

/// Each listing serves many draws: those whose places in it were drawn beforehand.
CountResult draw_from_listings(const Prepared& model, std::uint64_t total, const AssignmentVisitor& visit,
                               const Settings& settings, const Budget& budget) {
    constexpr std::size_t most_draws = 4096;
    Random random(settings.seed);
    const std::size_t batch = std::clamp<std::size_t>(most_values_drawn_at_once / (model.starts.size()), 1, most_draws);
    for (std::uint64_t drawn = 0;;) {
        std::vector<std::pair<std::uint64_t, std::size_t>> places;
        while (places.size() < batch) places.emplace_back(uniform_below(total, random), places.size());
        std::ranges::sort(places);
        std::vector<Assignment> draws(batch);
        auto next = places.begin();
        list_up_to(model, places.back().first + 1, settings, budget, [&](std::uint64_t place, Values values) {
            for (; next != places.end() && next->first == place; ++next)
                draws[next->second].assign(values.begin(), values.end());
        });
        for (const Assignment& values : draws) {
            if (next != places.end() || budget.is_spent()) return {Status::stopped, drawn, budget.statistics()};
            budget.charge(1);
            ++drawn;
            if (visit(values) == Next::stop) return {Status::solved, drawn, budget.statistics()};
        }
    }
}

}  // namespace
}  // namespace modelling

CountResult sample(const Model& model, const AssignmentVisitor& visit, const Settings& settings) {
    modelling::check_settings(settings);
    detail::check_whole_search(settings);
    if (!visit) throw Error("the visitor is empty");
    const Budget budget(settings);
    const modelling::Prepared prepared(model.record());
    std::uint64_t total = 0;
    const auto tally = [&](std::uint64_t place, std::span<const Value> /*values*/) { total = place + 1; };
    Status status = modelling::list_up_to(prepared, modelling::most_listed, settings, budget, tally).status;
    if (total == modelling::most_listed) {
        if (const std::optional<Problem> problem = affordable_problem(prepared)) {
            const Visitor decode = [&](std::span<const Option> solution) { return visit(prepared.decode(solution)); };
            const CountResult result = sample(*problem, decode, budget.limit(settings));
            budget.charge(result.statistics);
            return {result.status, result.count, budget.statistics()};
        }
        status = modelling::list_up_to(prepared, UINT64_MAX, settings, budget, tally).status;
    }
    if (status != Status::solved) return {status, 0, budget.statistics()};
    return modelling::draw_from_listings(prepared, total, visit, settings, budget);
}

}  // namespace dlx
