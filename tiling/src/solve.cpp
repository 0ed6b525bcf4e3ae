#include "dlx/tiling/solve.hpp"

#include <algorithm>
#include <memory>
#include <set>
#include <utility>

#include "layout.hpp"
#include "symmetry.hpp"

namespace dlx::tiling {
namespace detail {
namespace {

/// Answers one question. Its set-up and its searches share the caller's limits.
class Solver {
public:
    Solver(const Puzzle& puzzle, const Settings& settings)
        : handle_(puzzle), puzzle_(Access::definition(puzzle)), settings_(settings), budget_(settings) {
        const auto& [prune, bound, branch] = settings.hooks;
        if (!settings.forced.empty() || !settings.forbidden.empty() || prune || bound || branch ||
            settings.shard.count != 1 || settings.checkpoints.save || settings.checkpoints.resume) {
            throw Error("a tiling takes no forced or forbidden options, hooks, shard or checkpoints");
        }
    }

    template <class... Arguments>
    Result answer(void (Solver::*question)(const Arguments&...), const Arguments&... arguments) {
        try {
            encoding_ = encode(puzzle_, budget_);
            result_.reason = obstacle(puzzle_, encoding_);
            if (!result_.reason) (this->*question)(arguments...);
        } catch (const Budget::Expired&) {
            result_.status = Status::stopped;
        }
        result_.statistics = budget_.statistics();
        return result_;
    }

    void first() {
        const FirstResult found = record(dlx::first(encoding_.problem, avoiding({})));
        if (found.status != Status::solved) return;
        result_.count = 1;
        result_.tiling = lay_out(encoding_.placed(found.solution));
    }

    void for_each(const Goal& goal, const Visitor& visit) {
        if (goal.distinct) symmetries_ = find_symmetries(puzzle_, encoding_, budget_);
        enumerate([&](std::span<const Option> placed) { return visit(lay_out(placed)); });
    }

    void count(const Goal& goal) {
        // Without a piece to confine, the symmetries cannot speed up a plain count.
        const bool has_anchor = std::ranges::count(puzzle_.pieces, Multiplicity{1, 1}, &Piece::count) > 0;
        if (goal.distinct || has_anchor) symmetries_ = find_symmetries(puzzle_, encoding_, budget_);
        const auto is_idle = [&](const Piece& piece) { return count_is_idle(puzzle_, piece); };
        if (!goal.distinct || symmetries_.size() == 1) {
            count_by_orbits();
        } else if (std::ranges::all_of(symmetries_, &Symmetry::total) && std::ranges::all_of(puzzle_.pieces, is_idle)) {
            count_by_burnside();
        } else {
            enumerate([](std::span<const Option>) { return Next::more; });
        }
    }

private:
    /// Visits the placements of one tiling from each class under `symmetries_`.
    void enumerate(const dlx::Visitor& visit) {
        const std::vector<Option> forbidden = off_the_heads(anchor_orbits(puzzle_, encoding_, symmetries_, budget_));
        Representatives representatives(puzzle_, encoding_, symmetries_, forbidden);
        const auto filter = [&](std::span<const Option> solution) {
            const auto placed = encoding_.placed(solution);
            if (!symmetries_.empty() && !representatives.contains(placed)) return Next::more;
            result_.count += 1;
            return visit(placed);
        };
        record(dlx::for_each(encoding_.problem, filter, avoiding(forbidden)));
    }

    /// Every place in an orbit has as many tilings as its head.
    void count_by_orbits() {
        const std::vector<Orbit> orbits = anchor_orbits(puzzle_, encoding_, symmetries_, budget_);
        std::set<std::size_t> sizes;
        for (const Orbit& orbit : orbits) sizes.insert(orbit.size());
        if (orbits.empty()) sizes = {1};
        for (const std::size_t size : sizes) {
            result_.count += record(dlx::count(encoding_.problem, avoiding(off_the_heads(orbits, size)))).count * size;
            if (result_.status == Status::stopped) return;
        }
    }

    /// There are as many classes as a symmetry of the group, on average, leaves tilings unchanged.
    void count_by_burnside() {
        Count unchanged;
        for (const Symmetry& symmetry : symmetries_) {
            const Problem problem = fixed_tilings(puzzle_.board, encoding_.placements, symmetry, budget_);
            unchanged += record(dlx::count(problem, avoiding({}))).count;
            result_.count = unchanged / symmetries_.size();
            if (result_.status == Status::stopped) return;
        }
    }

    /// The settings for the next search.
    [[nodiscard]] Settings avoiding(std::vector<Option> forbidden) const {
        Settings settings = budget_.limit(settings_);
        settings.forbidden = std::move(forbidden);
        return settings;
    }

    template <class Part>
    Part record(Part part) {
        budget_.charge(part.statistics);
        if (part.status != Status::no_solution) result_.status = part.status;
        return part;
    }

    [[nodiscard]] Tiling lay_out(std::span<const Option> placed) const {
        return Access::tiling(std::make_shared<Layout>(handle_, encoding_, placed));
    }

    const Puzzle& handle_;
    const Definition& puzzle_;
    const Settings& settings_;
    Budget budget_;
    Encoding encoding_;
    /// Empty if the question makes no use of them.
    std::vector<Symmetry> symmetries_;
    Result result_;
};

}  // namespace
}  // namespace detail

using detail::Solver;

Result first(const Puzzle& puzzle, const Settings& settings) { return Solver(puzzle, settings).answer(&Solver::first); }

Result for_each(const Puzzle& puzzle, const Visitor& visit, const Goal& goal, const Settings& settings) {
    if (!visit) throw Error("the visitor is empty");
    return Solver(puzzle, settings).answer(&Solver::for_each, goal, visit);
}

Result count(const Puzzle& puzzle, const Goal& goal, const Settings& settings) {
    return Solver(puzzle, settings).answer(&Solver::count, goal);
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
