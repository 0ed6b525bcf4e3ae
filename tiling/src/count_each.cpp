#include "definition.hpp"
#include "dlx/tiling/solve.hpp"

namespace dlx::tiling {

Result count_each(const Puzzle& puzzle, const ChoiceVisitor& visit, const Goal& goal, const Settings& settings) {
    using namespace detail;
    const Definition& whole = Access::definition(puzzle);
    if (!visit) throw Error("the visitor is empty");
    if (whole.family.groups.empty()) throw Error("the puzzle has no groups of cells to choose from");
    if (settings.shard.count != 1 || settings.checkpoints.save || settings.checkpoints.resume) {
        throw Error("this question takes no shard or checkpoints");
    }
    Budget budget(settings);
    Result result;
    const auto count_board = [&](std::span<const Cell> open) {
        if (budget.is_spent()) throw Budget::Expired();
        const Puzzle one = Access::puzzle({whole.board, whole.pieces, whole.given, whole.family.narrowed(open)});
        const Result part = count(one, goal, budget.limit(settings));
        budget.charge(part.statistics);
        result.count += part.count;
        if (part.status == Status::stopped) throw Budget::Expired();
        std::vector<std::string> names;
        for (const Cell cell : open) names.push_back(whole.family.names.at(cell));
        const bool goes_on = visit(names, part.count) == Next::more;
        if (part.status == Status::solved || !goes_on) result.status = Status::solved;
        return goes_on;
    };
    try {
        whole.family.for_each_choice(count_board, budget);
    } catch (const Budget::Expired&) {
        result.status = Status::stopped;
    }
    result.statistics = budget.statistics();
    return result;
}

}  // namespace dlx::tiling
