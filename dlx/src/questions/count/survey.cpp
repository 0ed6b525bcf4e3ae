#include "questions/count/survey.hpp"

#include <algorithm>
#include <utility>

#include "questions/count/sweep.hpp"
#include "symmetry/orbital_branching.hpp"

namespace dlx::detail {
namespace {

// Drawing and refining a graph take about this many steps for each item of each option.
constexpr std::uint64_t survey_work_per_use = 12;
// A group this large, with orbits this long, gains more by a sweep of all items than the tightest item would.
constexpr std::uint64_t large_order = 500;
constexpr std::size_t long_orbit = 8;

}  // namespace

Survey::Survey(const Root& root) : root_(root) {
    for (const Option option : root.residual.options) {
        least_work_ += survey_work_per_use * root.problem.uses(option).size();
    }
}

std::uint64_t Survey::advance(std::uint64_t allowance, std::uint64_t slice) {
    if (allowance < least_work_) return 0;
    const std::lock_guard lock(mutex_);
    if (plan_) return 0;
    const std::uint64_t before = labelling_ ? labelling_->work() : 0;
    if (!labelling_) {
        const Graph& graph = drawing_.emplace(root_.problem).draw(root_.residual);
        labelling_.emplace().start(graph, Labelling::Wanted::group);
    }
    const bool finished = labelling_->advance(std::min(allowance, before + slice));
    const std::uint64_t work = labelling_->work() - before;
    if (finished || labelling_->is_bulky()) make_plan();  // A part of the group serves too.
    return work;
}

void Survey::make_plan() {
    auto plan = std::make_unique<Plan>(*root_.tuning.memory);
    plan->work = labelling_->work();
    plan->is_symmetric = !labelling_->generators().empty();
    const auto options = static_cast<std::uint32_t>(root_.residual.options.size());
    const std::vector<Vertex> sweep = choose_sweep();
    for (const Vertex item : sweep) plan->sweep.push_back(root_.residual.items[item - options].item);
    plan->waists = waists_of(drawing_->graph(), options, sweep);
    const auto length = static_cast<std::uint32_t>(plan->sweep.size());
    if (length > 0) plan->places.assign(root_.problem.item_count(), length);
    for (std::uint32_t place = 0; place < length; ++place) plan->places[index(plan->sweep[place])] = place;
    labelling_.reset();
    drawing_.reset();
    plan_ = std::move(plan);
    published_.store(plan_.get(), std::memory_order_release);
}

std::vector<Vertex> Survey::choose_sweep() const {
    if (labelling_->generators().empty()) return {};
    const Graph& graph = drawing_->graph();
    const auto options = static_cast<std::uint32_t>(root_.residual.options.size());
    Orbits orbits(options, labelling_->generators());
    const std::size_t orbit_count = options - std::ranges::count(orbits.sizes(), 0U);
    const bool is_large = labelling_->order() >= large_order && options >= long_orbit * orbit_count;
    if (is_large || (root_.tuning.eager && options % 2 == 0)) {
        return least_entropy_sweep(graph, options, static_cast<std::uint32_t>(root_.residual.items.size()));
    }
    const std::optional<Vertex> first = item_with_fewest_orbits(graph, orbits, options);
    return first ? orbit_sweep(graph, *first, labelling_->generators()) : std::vector<Vertex>();
}

}  // namespace dlx::detail
