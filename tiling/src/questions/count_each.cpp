#include <map>
#include <optional>

#include "dlx/tiling/solve.hpp"
#include "encoding/encoding.hpp"

namespace dlx::tiling {
namespace detail {
namespace {

/// Counts the boards of a family one by one, unless one search of the whole family promises to be quicker. That shares
/// the work on partial tilings between the boards, but has to visit every tiling.
class FamilyCounter {
public:
    FamilyCounter(const Definition& puzzle, const Goal& goal, const Settings& settings, Budget& budget)
        : puzzle_(puzzle), goal_(goal), settings_(settings), budget_(budget), is_decided_(goal.distinct) {}

    /// Throws `Budget::Expired` if a limit comes first.
    Count count_board(std::span<const Cell> open) {
        if (tally_) {
            const auto found = tally_->find({open.begin(), open.end()});
            return found == tally_->end() ? 0 : found->second;
        }
        if (budget_.is_spent()) throw Budget::Expired();
        const Puzzle one =
            Access::puzzle({puzzle_.board, puzzle_.pieces, puzzle_.given, puzzle_.family.narrowed(open)});
        const Result result = count(one, goal_, budget_.limit(settings_));
        budget_.charge(result.statistics);
        if (result.status == Status::stopped) throw Budget::Expired();
        // The first board with a tiling shows whether counting does any better than visiting.
        if (!is_decided_ && result.count > 0) {
            is_decided_ = true;
            if (result.count <= result.statistics.nodes && puzzle_.family.leaves_a_choice()) tally_all(result.count);
        }
        return result.count;
    }

private:
    using Tally = std::map<std::vector<Cell>, std::uint64_t>;

    /// It gives up if the tilings are far more than a `typical` board suggests.
    void tally_all(const Count& typical) {
        if (placed_cells(puzzle_.board, orient_pieces(puzzle_, budget_)) > max_placed_cells) return;
        double visits_left = 100 * typical.to_double();
        for (const Group& group : puzzle_.family.groups) visits_left *= group.cells.size();
        const Encoding encoding = encode(puzzle_, budget_);
        Tally tally;
        const auto visit = [&](std::span<const Option> solution) {
            ++tally[encoding.open_cells(solution)];
            return --visits_left > 0 ? Next::more : Next::stop;
        };
        const CountResult result = dlx::for_each(encoding.problem, visit, budget_.limit(settings_));
        budget_.charge(result.statistics);
        if (result.status != Status::stopped && visits_left > 0) tally_ = std::move(tally);
    }

    const Definition& puzzle_;
    const Goal& goal_;
    const Settings& settings_;
    Budget& budget_;
    bool is_decided_;
    std::optional<Tally> tally_;
};

}  // namespace
}  // namespace detail

Result count_each(const Puzzle& puzzle, const ChoiceVisitor& visit, const Goal& goal, const Settings& settings) {
    const detail::Definition& definition = detail::Access::definition(puzzle);
    if (!visit) throw Error("the visitor is empty");
    if (definition.family.groups.empty()) throw Error("the puzzle has no group of cells to choose from");
    if (settings.shard.count != 1 || settings.checkpoints.save || settings.checkpoints.resume) {
        throw Error("this question takes no shard or checkpoints");
    }
    Budget budget(settings);
    detail::FamilyCounter counter(definition, goal, settings, budget);
    Result result;
    const auto report = [&](std::span<const detail::Cell> open) {
        const Count count = counter.count_board(open);
        std::vector<std::string> names;
        for (const detail::Cell cell : open) names.push_back(definition.family.names.at(cell));
        const bool goes_on = visit(names, count) == Next::more;
        result.count += count;
        if (count > 0 || !goes_on) result.status = Status::solved;
        return goes_on;
    };
    try {
        definition.family.for_each_choice(report, budget);
    } catch (const Budget::Expired&) {
        result.status = Status::stopped;
    }
    result.statistics = budget.statistics();
    return result;
}

}  // namespace dlx::tiling
