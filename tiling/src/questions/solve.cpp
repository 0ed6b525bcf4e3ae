#include "dlx/tiling/solve.hpp"

#include <algorithm>
#include <atomic>
#include <functional>
#include <memory>
#include <set>
#include <utility>

#include "encoding/symmetry.hpp"
#include "layout/layout.hpp"
#include "questions/obstacle.hpp"
#include "questions/on_demand.hpp"

namespace dlx::tiling {
namespace detail {
namespace {

bool has_checkpoints(const Settings& settings) { return settings.checkpoints.save || settings.checkpoints.resume; }

/// A shard or a checkpoint is part of one search, so it cannot serve a count that takes several.
bool is_one_search(const Settings& settings) { return settings.shard.count != 1 || has_checkpoints(settings); }

}  // namespace

/// Answers one question. Its set-up and its searches share the caller's limits.
class Solver {
public:
    Solver(const Puzzle& puzzle, const Settings& settings, Need need)
        : handle_(puzzle), puzzle_(Access::definition(puzzle)), settings_(settings), need_(need), budget_(settings) {
        const auto& [prune, bound, branch] = settings.hooks;
        if (!settings.forced.empty() || !settings.forbidden.empty() || prune || bound || branch) {
            throw Error("a tiling takes no forced or forbidden options, and no hooks");
        }
    }

    template <class... Arguments>
    Result answer(void (Solver::*question)(const Arguments&...), const Arguments&... arguments) {
        try {
            prepare();
            if (!result_.reason) (this->*question)(arguments...);
        } catch (const Budget::Expired&) {
            result_.status = Status::stopped;
        }
        // A resumed search knows how long the earlier runs took.
        const Seconds searched = result_.statistics.elapsed;
        result_.statistics = budget_.statistics();
        result_.statistics.elapsed = std::max(result_.statistics.elapsed, searched);
        return result_;
    }

    void first() {
        if (const auto placed = find_one()) result_.tiling = lay_out(*placed);
    }

    void hint() {
        auto placed = find_one();
        if (!placed) return;
        // The given placements are the first options. Of the rest, the one that comes first on the board is shown.
        const auto rest = placed->begin() + puzzle_.given.size();
        const auto first_cell = [&](Option option) { return encoding_.placements[index(option)].cells.front(); };
        std::ranges::sort(rest, placed->end(), {}, first_cell);
        placed->resize(std::min(placed->size(), puzzle_.given.size() + 1));
        result_.tiling = lay_out(*placed);
    }

    void for_each(const Goal& goal, const Visitor& visit) {
        if (!on_demand_) return show(dlx::for_each, goal, visit);
        while (const auto placed = next_on_demand(settings_.on_progress)) {
            if (visit(lay_out(*placed)) == Next::stop) return;
        }
    }
    /// Each class has one representative, so to pass over the other tilings draws the classes uniformly.
    void sample(const Goal& goal, const Visitor& visit) { show(dlx::sample, goal, visit); }

    void begin_pulling(const Goal& goal) {
        if (on_demand_) {
            result_.status = Status::stopped;
            return;
        }
        if (goal.distinct) study_symmetries(goal);
        const std::vector<Option> forbidden = off_the_heads(orbits_of(Anchor::any));
        pulled_.emplace(
            Pulled{Representatives(puzzle_, encoding_, symmetries_, forbidden),
                   solutions(encoding_.problem, avoiding(forbidden, [this](const Count&) { return result_.count; }))});
    }

    std::optional<Tiling> pull() {
        if (on_demand_) return pull_on_demand();
        while (const auto solution = pulled_ ? pulled_->solutions.next() : std::nullopt) {
            const auto placed = encoding_.placed(*solution);
            if (!symmetries_.empty() && !pulled_->representatives.contains(placed)) continue;
            result_.count += 1;
            return lay_out(placed);
        }
        return std::nullopt;
    }

    [[nodiscard]] Result result_of_pulling() const {
        if (!pulled_) return result_;
        const CountResult search = pulled_->solutions.result();
        return {.status = search.status,
                .count = result_.count,
                .tiling = {},
                .reason = {},
                .statistics = search.statistics};
    }

    void count(const Goal& goal) {
        if (on_demand_) {
            while (next_on_demand(settings_.on_progress)) continue;
            return;
        }
        study_symmetries(goal);
        if (!goal.distinct || symmetries_.size() == 1) {
            count_by_orbits();
        } else if (burnside_applies()) {
            count_by_burnside();
        } else {
            enumerate(dlx::for_each, [](std::span<const Option>) { return Next::more; });
        }
    }

    void probe(const Goal& goal, Estimate* const& estimate) {
        study_symmetries(goal);
        const std::vector<Orbit> orbits = orbits_of(goal.distinct ? Anchor::any : Anchor::with_equal_orbits);
        *estimate = dlx::estimate(encoding_.problem, avoiding(off_the_heads(orbits)));
        // Few tilings are symmetric, so nearly every class is as large as it can be.
        double weight = 1;
        for (const Orbit& orbit : orbits) weight = std::max<double>(weight, orbit.size());
        if (goal.distinct) weight /= std::ranges::count_if(symmetries_, &Symmetry::total);
        auto& [expected, low, high] = estimate->solutions;
        for (double* figure : {&expected, &low, &high}) *figure *= weight;
    }

private:
    using Search = CountResult (*)(const Problem&, const dlx::Visitor&, const Settings&);

    struct Pulled {
        Representatives representatives;
        Solutions solutions;
    };

    void prepare() {
        poses_ = orient_pieces(puzzle_, budget_);
        if (!goes_on_demand(puzzle_, poses_, need_, settings_, budget_)) {
            encoding_ = encode(puzzle_, budget_);
            result_.reason = obstacle(puzzle_, encoding_);
            return;
        }
        result_.reason = obstacle(puzzle_, poses_);
        if (!result_.reason) on_demand_ = std::make_unique<OnDemand>(puzzle_, poses_, need_, budget_);
    }

    /// Counts one more tiling, whose tiles become all the placements that there are.
    std::optional<std::vector<Option>> next_on_demand(const std::function<void(const Progress&)>& on_progress) {
        auto tiles = on_demand_->next(on_progress);
        if (!tiles) return std::nullopt;
        result_.status = Status::solved;
        result_.count += 1;
        encoding_.placements = std::move(*tiles);
        std::vector<Option> placed;
        for (std::uint32_t i = 0; i < encoding_.placements.size(); ++i) placed.push_back(Option{i});
        return placed;
    }

    std::optional<Tiling> pull_on_demand() {
        std::optional<Tiling> tiling;
        try {
            if (const auto placed = next_on_demand({})) {
                tiling = lay_out(*placed);
                result_.status = Status::stopped;
            } else {
                result_.status = result_.count > 0 ? Status::solved : Status::no_solution;
                on_demand_.reset();
            }
        } catch (const Budget::Expired&) {
            on_demand_.reset();
        }
        result_.statistics = budget_.statistics();
        return tiling;
    }

    std::optional<std::vector<Option>> find_one() {
        if (on_demand_) return next_on_demand(settings_.on_progress);
        const FirstResult found = record(dlx::first(encoding_.problem, avoiding({})));
        if (found.status != Status::solved) return std::nullopt;
        result_.count = 1;
        const auto placed = encoding_.placed(found.solution);
        return std::vector(placed.begin(), placed.end());
    }

    void show(Search search, const Goal& goal, const Visitor& visit) {
        if (goal.distinct) study_symmetries(goal);
        enumerate(search, [&](std::span<const Option> placed) { return visit(lay_out(placed)); });
    }

    void study_symmetries(const Goal& goal) {
        // Without a piece to confine, the symmetries cannot speed up a plain count.
        const bool has_anchor = std::ranges::count(puzzle_.pieces, Multiplicity{1, 1}, &Piece::count) > 0;
        if (goal.distinct || has_anchor) symmetries_ = find_symmetries(puzzle_, encoding_, budget_);
    }

    std::vector<Orbit> orbits_of(Anchor anchor) {
        return anchor_orbits(puzzle_, encoding_, symmetries_, anchor, budget_);
    }

    /// Visits the placements of one tiling from each class under `symmetries_`.
    void enumerate(Search search, const dlx::Visitor& visit) {
        const std::vector<Option> forbidden = off_the_heads(orbits_of(Anchor::any));
        Representatives representatives(puzzle_, encoding_, symmetries_, forbidden);
        std::atomic<std::uint64_t> visited = 0;
        const auto filter = [&](std::span<const Option> solution) {
            const auto placed = encoding_.placed(solution);
            if (!symmetries_.empty() && !representatives.contains(placed)) return Next::more;
            ++visited;
            return visit(placed);
        };
        record(search(encoding_.problem, filter, avoiding(forbidden, [&](const Count&) { return visited.load(); })));
        result_.count = visited.load();
    }

    /// Every place in an orbit has as many tilings as its head.
    void count_by_orbits() {
        const std::vector<Orbit> orbits = orbits_of(is_one_search(settings_) ? Anchor::with_equal_orbits : Anchor::any);
        std::set<std::size_t> sizes;
        for (const Orbit& orbit : orbits) sizes.insert(orbit.size());
        if (orbits.empty()) sizes = {1};
        for (const std::size_t size : sizes) {
            const auto total = [&](const Count& found) { return result_.count + found * size; };
            result_.count =
                total(record(dlx::count(encoding_.problem, avoiding(off_the_heads(orbits, size), total))).count);
            if (result_.status == Status::stopped) return;
        }
    }

    [[nodiscard]] bool burnside_applies() const {
        const auto is_idle = [&](const Piece& piece) { return count_is_idle(puzzle_, piece); };
        return !is_one_search(settings_) && !puzzle_.family.leaves_a_choice() && puzzle_.family.exceptions.empty() &&
               std::ranges::all_of(symmetries_, &Symmetry::total) && std::ranges::all_of(puzzle_.pieces, is_idle);
    }

    /// There are as many classes as a symmetry of the group, on average, leaves tilings unchanged.
    void count_by_burnside() {
        Count unchanged;
        const auto classes = [&](const Count& found) { return (unchanged + found) / symmetries_.size(); };
        for (const Symmetry& symmetry : symmetries_) {
            const Problem problem = fixed_tilings(puzzle_, encoding_.placements, symmetry, budget_);
            Settings settings = avoiding({}, classes);
            settings.techniques = settings_.techniques;  // The filler knows nothing of this problem.
            unchanged += record(dlx::count(problem, settings)).count;
            result_.count = classes(0);
            if (result_.status == Status::stopped) return;
        }
    }

    /// The settings for the next search. Its progress is reported in tilings, which `tally` makes of its solutions.
    [[nodiscard]] Settings avoiding(std::vector<Option> forbidden,
                                    const std::function<Count(const Count&)>& tally = std::identity()) const {
        Settings settings = budget_.limit(settings_);
        settings.forbidden = std::move(forbidden);
        add_filler(settings, puzzle_, poses_, encoding_);
        if (!settings.on_progress) return settings;
        settings.on_progress = [this, tally](Progress progress) {
            progress.solutions = tally(progress.solutions);
            settings_.on_progress(progress);
        };
        return settings;
    }

    template <class Part>
    Part record(Part part) {
        budget_.charge(part.statistics);
        result_.statistics += part.statistics;
        if (part.status != Status::no_solution) result_.status = part.status;
        return part;
    }

    [[nodiscard]] Tiling lay_out(std::span<const Option> placed) const {
        return Access::tiling(std::make_shared<Layout>(handle_, encoding_, placed));
    }

    const Puzzle handle_;
    const Definition& puzzle_;
    const Settings settings_;
    const Need need_;
    Budget budget_;
    std::vector<Pose> poses_;
    /// Set if it answers in place of the core.
    std::unique_ptr<OnDemand> on_demand_;
    Encoding encoding_;
    /// Empty if the question makes no use of them.
    std::vector<Symmetry> symmetries_;
    Result result_;
    std::optional<Pulled> pulled_;
};

}  // namespace detail

using detail::Need;
using detail::Solver;

Result first(const Puzzle& puzzle, const Settings& settings) {
    return Solver(puzzle, settings, Need::tilings).answer(&Solver::first);
}

Result hint(const Puzzle& puzzle, const Settings& settings) {
    return Solver(puzzle, settings, Need::tilings).answer(&Solver::hint);
}

Result for_each(const Puzzle& puzzle, const Visitor& visit, const Goal& goal, const Settings& settings) {
    if (!visit) throw Error("the visitor is empty");
    return Solver(puzzle, settings, goal.distinct ? Need::classes : Need::tilings)
        .answer(&Solver::for_each, goal, visit);
}

Tilings::Tilings(const Puzzle& puzzle, const Goal& goal, const Settings& settings)
    : solver_(std::make_unique<Solver>(puzzle, settings, goal.distinct ? Need::classes : Need::tilings)) {
    solver_->answer(&Solver::begin_pulling, goal);
}
Tilings::Tilings(Tilings&& other) noexcept = default;
Tilings& Tilings::operator=(Tilings&& other) noexcept = default;
Tilings::~Tilings() = default;

std::optional<Tiling> Tilings::next() { return solver_->pull(); }

Result Tilings::result() const { return solver_->result_of_pulling(); }

Result sample(const Puzzle& puzzle, const Visitor& visit, const Goal& goal, const Settings& settings) {
    if (!visit) throw Error("the visitor is empty");
    return Solver(puzzle, settings, Need::problem).answer(&Solver::sample, goal, visit);
}

Result count(const Puzzle& puzzle, const Goal& goal, const Settings& settings) {
    if (goal.distinct && detail::has_checkpoints(settings))
        throw Error("a count of distinct tilings takes no checkpoints");
    return Solver(puzzle, settings, goal.distinct ? Need::classes : Need::count).answer(&Solver::count, goal);
}

Estimate estimate(const Puzzle& puzzle, const Goal& goal, const Settings& settings) {
    Estimate estimate;
    Solver(puzzle, settings, Need::problem).answer(&Solver::probe, goal, &estimate);
    return estimate;
}

std::optional<Problem> to_problem(const Puzzle& puzzle, const Limits& limits) {
    Budget budget(limits);
    try {
        return encode(detail::Access::definition(puzzle), budget).problem;
    } catch (const Budget::Expired&) {
        return std::nullopt;
    }
}

}  // namespace dlx::tiling
