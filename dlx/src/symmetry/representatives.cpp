#include "symmetry/representatives.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace dlx::detail {
namespace {

// A call that is given up loses its place, so only one that has taken this long heeds the limits.
constexpr std::uint64_t patient_work = 100'000'000;
constexpr std::uint64_t work_per_image = 20;
// Making a stabiliser takes about this many passes over the options for each of the group's generators.
constexpr std::uint64_t passes_per_generator = 30;

}  // namespace

Representatives::Representatives(const Problem& problem, Group group, const Budget& budget)
    : options_of_(problem.item_count()), budget_(budget) {
    for (std::uint32_t option = 0; option < problem.option_count(); ++option) {
        for (const Use use : problem.uses(Option{option})) {
            if (problem.is_primary(use.item)) options_of_[index(use.item)].push_back(option);
        }
    }
    add_stage(std::move(group));
}

Budget& Representatives::patience() { return work_ - work_before_ > patient_work ? budget_ : no_limit_; }

void Representatives::add_stage(Group group) {
    Stage& stage = stages_.emplace_back(std::move(group));
    stage.ranks.assign(stage.group.degree(), fixed);
    if (stage.group.order() == 1) return;
    for (const Permutation& generator : stage.group.generators()) stage.forest.add_generator(generator);
    for (std::uint32_t option = 0; option < stage.group.degree(); ++option) {
        if (stage.forest.reaches(option)) continue;
        const std::span<const std::uint32_t> orbit = stage.forest.grow(option);
        if (orbit.size() == 1) continue;
        for (const std::uint32_t member : orbit) stage.ranks[member] = static_cast<std::uint32_t>(stage.orbits.size());
        stage.orbits.emplace_back(orbit.begin(), orbit.end());
    }
    rank_orbits(stage);
}

// A solution has few options in the orbits that meet an item with a short orbit of its own. Those come first, since
// each such option makes an image to compare.
void Representatives::rank_orbits(Stage& stage) {
    struct Priority {
        std::uint64_t spread = UINT64_MAX;  // The options in the orbits that meet the item, for each of its own.
        std::uint32_t item = 0;
    };
    std::vector<Priority> priorities(stage.orbits.size());
    Points met_at(stage.orbits.size(), fixed);
    Points met;
    for (std::uint32_t item = 0; item < options_of_.size(); ++item) {
        met.clear();
        std::uint64_t reach = 0, moved = 0;
        for (const std::uint32_t option : options_of_[item]) {
            const std::uint32_t orbit = stage.ranks[option];
            if (orbit == fixed) continue;
            ++moved;
            if (std::exchange(met_at[orbit], item) == item) continue;
            met.push_back(orbit);
            reach += stage.orbits[orbit].size();
        }
        for (const std::uint32_t orbit : met) {
            if (reach / moved < priorities[orbit].spread) priorities[orbit] = {reach / moved, item};
        }
        work_ += 3 * options_of_[item].size();
    }
    std::ranges::sort(stage.orbits, {}, [&](const Points& orbit) {
        const auto [spread, item] = priorities[stage.ranks[orbit.front()]];
        return std::tuple(spread, item, orbit.size(), orbit.front());
    });
    for (std::uint32_t rank = 0; rank < stage.orbits.size(); ++rank) {
        for (const std::uint32_t option : stage.orbits[rank]) stage.ranks[option] = rank;
    }
}

std::uint32_t Representatives::lowest_rank(const Stage& stage, const Points& points) {
    std::uint32_t lowest = fixed;
    for (const std::uint32_t point : points) lowest = std::min(lowest, stage.ranks[point]);
    return lowest;
}

Representatives::Standing Representatives::follow(std::span<const Option> chosen, const IsLive& is_live) {
    work_before_ = work_;
    Points held(chosen.size());
    std::ranges::transform(chosen, held.begin(), [](Option option) { return index(option); });
    Standing standing;
    for (last_ = 0;; ++last_) {
        Stage& stage = stages_[last_];
        const std::uint32_t met = lowest_rank(stage, held);
        for (stage.rank = 0; stage.rank < stage.orbits.size(); ++stage.rank) {
            const Points& orbit = stage.orbits[stage.rank];
            if (is_live(Option{orbit.front()})) return standing.pivot = Option{orbit.front()}, standing;
            if (stage.rank == met) break;
            for (const std::uint32_t option : orbit) {
                if (is_live(Option{option})) standing.useless.push_back(Option{option});
            }
            work_ += 4 * orbit.size();
        }
        stage.rank = met;
        if (met == fixed) return standing;
        const Points& orbit = stage.orbits[met];
        if (std::ranges::count(held, orbit.front()) == 0) return {.is_hopeless = true};
        if (stage.rank_of_next == met) continue;
        work_ += passes_per_generator * stage.group.degree() * stage.group.generators().size();
        Group next = stage.group.stabiliser(orbit.front(), orbit.size(), stage.forest, patience());
        stage.rank_of_next = met;
        stages_.erase(stages_.begin() + static_cast<std::ptrdiff_t>(last_) + 1, stages_.end());
        add_stage(std::move(next));
    }
}

bool Representatives::is_beaten(std::span<const Option> chosen, std::uint64_t most_work) {
    is_solution_ = false;
    most_work_ = work_ + most_work;
    return !compare_with_images(chosen);
}

std::optional<Count> Representatives::symmetries_of(std::span<const Option> solution) {
    is_solution_ = true;
    most_work_ = UINT64_MAX;
    return compare_with_images(solution);
}

// Goes from the last stage to the first. Then an image that is the same shows that a whole branch repeats what is done.
std::optional<Count> Representatives::compare_with_images(std::span<const Option> chosen) {
    work_before_ = work_;
    rests_.resize(std::max(rests_.size(), last_ + 1));
    rests_[0].resize(chosen.size());
    std::ranges::transform(chosen, rests_[0].begin(), [](Option option) { return index(option); });
    const auto taken_at = [&](std::size_t level) { return stages_[level].orbits[stages_[level].rank].front(); };
    for (std::size_t level = 0; level < last_; ++level) {
        if (lowest_rank(stages_[level], rests_[level]) < stages_[level].rank) return std::nullopt;
        rests_[level + 1] = rests_[level];
        std::erase(rests_[level + 1], taken_at(level));
    }
    if (lowest_rank(stages_[last_], rests_[last_]) < stages_[last_].rank) return std::nullopt;
    own_rest_ = rests_[last_];
    std::ranges::sort(own_rest_);

    Count symmetries = stages_[last_].group.order();
    for (std::size_t level = last_; level-- > 0;) {
        std::uint64_t alike = 1;
        for (const std::uint32_t point : rests_[level]) {
            if (stages_[level].ranks[point] != stages_[level].rank || point == taken_at(level)) continue;
            const Image image = compare_from(level, point);
            if (image == Image::better) return std::nullopt;
            alike += image == Image::same ? 1 : 0;
        }
        symmetries *= alike;
    }
    return symmetries;
}

// The images in which this point of the stage's rest becomes the option that the stage took.
Representatives::Image Representatives::compare_from(std::size_t level, std::uint32_t point) {
    if (work_ >= most_work_) return Image::worse;
    Points& rest = rests_[level + 1];
    rest = rests_[level];
    *std::ranges::find(rest, point) = rest.back();
    rest.pop_back();
    const std::uint64_t work = work_per_image + 2 * rest.size() + stages_[level].forest.carry(point, rest);
    work_ += work;
    patience().poll(work);
    return compare(level + 1);
}

Representatives::Image Representatives::compare(std::size_t level) {
    const Stage& stage = stages_[level];
    Points& rest = rests_[level];
    const std::uint32_t rank = lowest_rank(stage, rest);
    if (rank != stage.rank) return rank < stage.rank ? Image::better : Image::worse;
    if (level == last_) {
        if (!is_solution_) return Image::worse;
        std::ranges::sort(rest);
        return rest == own_rest_ ? Image::same : rest < own_rest_ ? Image::better : Image::worse;
    }
    for (const std::uint32_t point : rest) {
        if (stage.ranks[point] != rank) continue;
        if (const Image image = compare_from(level, point); image != Image::worse) return image;
    }
    return Image::worse;
}

}  // namespace dlx::detail
