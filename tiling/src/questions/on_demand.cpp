#include "questions/on_demand.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <utility>

#include "encoding/symmetry.hpp"

namespace dlx::tiling::detail {
namespace {

/// In cells, on average. Smaller pieces are as well served by the core's bit sets.
constexpr std::size_t least_large_piece = 12;
/// In placed cells. Fewer are written out in no time.
constexpr std::uint64_t least_worth_a_trial = 100'000;
/// To write out a placed cell and set up the core for it, and to compare a tiling's cell with its images.
constexpr Ticks ticks_to_write_a_cell = 100;
constexpr Ticks ticks_to_compare_a_cell = 2000;
/// Tilings are scarce if they take longer than this to find.
constexpr Ticks scarce_ticks_per_cell = 200;
/// Where it applies, it is likelier to answer than all the core's techniques together, whose shares make about 15.
constexpr Quota filler_quota{.share = 60};
constexpr Seconds between_reports{0.25};

bool is_one_board(const Definition& puzzle) {
    return !puzzle.family.leaves_a_choice() && puzzle.family.exceptions.empty();
}

bool filler_pays(const Definition& puzzle, std::span<const Pose> poses, const Settings& settings) {
    std::size_t cells = 0;
    for (const Pose& pose : poses) cells += pose.shape.size();
    return settings.engine == Engine::automatic && cells >= least_large_piece * poses.size() && is_one_board(puzzle) &&
           suits_skyline(puzzle, poses);
}

Outcome give_turn(Filler& filler, Budget& budget) {
    constexpr std::uint64_t nodes_in_a_turn = 1000;
    if (budget.is_spent()) throw Budget::Expired();
    Outcome outcome = filler.advance(std::min(nodes_in_a_turn, budget.work_left()) * ticks_per_node);
    budget.charge(std::min(*outcome.spent / ticks_per_node + 1, budget.work_left()));
    return outcome;
}

/// Gives a filler's tilings as solutions of the written-out problem.
class FillerTechnique final : public Technique {
public:
    FillerTechnique(const Definition& puzzle, std::span<const Pose> poses, const Encoding& encoding)
        : filler_(puzzle, poses), encoding_(encoding), given_(puzzle.given.size()) {}

    Outcome advance(Ticks ticks) override {
        Outcome outcome = filler_.advance(ticks);
        if (outcome.kind != Outcome::solved) return outcome;
        const std::vector<Placement> tiles = filler_.tiles();
        for (std::size_t i = 0; i < tiles.size(); ++i)
            outcome.solution.push_back(static_cast<Option>(i < given_ ? i : index_of(tiles[i])));
        // With no spare cell and no choice, the other options are those of the cells that are always open.
        for (std::size_t i = encoding_.placements.size(); i < encoding_.problem.option_count(); ++i)
            outcome.solution.push_back(static_cast<Option>(i));
        return outcome;
    }

private:
    [[nodiscard]] std::size_t index_of(const Placement& tile) const {
        const std::vector<Placement>& all = encoding_.placements;
        const auto own = std::ranges::lower_bound(all.begin() + given_, all.end(), tile.piece, {}, &Placement::piece);
        return std::ranges::find(own, all.end(), tile.cells, &Placement::cells) - all.begin();
    }

    Filler filler_;
    const Encoding& encoding_;
    std::size_t given_;
};

}  // namespace

bool goes_on_demand(const Definition& puzzle, std::span<const Pose> poses, Need need, const Settings& settings,
                    Budget& budget) {
    const Shard& shard = settings.shard;
    if (need == Need::problem || !is_one_board(puzzle) || shard.index != 1 || shard.count != 1 ||
        settings.checkpoints.save || settings.checkpoints.resume || !settings.techniques.empty()) {
        return false;
    }
    const std::uint64_t cells = placed_cells(puzzle.board, poses);
    if (cells > max_placed_cells) return true;
    if (cells < least_worth_a_trial || !filler_pays(puzzle, poses, settings)) return false;
    Filler trial(puzzle, poses);
    Ticks searched = 0;
    std::uint64_t cells_found = 0;
    const Ticks to_compare = need == Need::classes ? ticks_to_compare_a_cell : 0;
    while (searched + to_compare * cells_found < ticks_to_write_a_cell * cells) {
        const Outcome outcome = give_turn(trial, budget);
        if (outcome.kind == Outcome::refuted || (outcome.kind == Outcome::solved && need == Need::tilings)) return true;
        searched += *outcome.spent;
        if (outcome.kind == Outcome::solved) cells_found += puzzle.board.cell_count();
    }
    // The core counts tilings without visiting them, but that gains little where they are scarce and pieces differ.
    const auto is_rare = [](const Piece& piece) { return piece.count.high <= 2; };
    return cells_found > 0 && searched > scarce_ticks_per_cell * cells_found &&
           std::ranges::all_of(puzzle.pieces, is_rare);
}

void add_filler(Settings& settings, const Definition& puzzle, std::span<const Pose> poses, const Encoding& encoding) {
    if (!filler_pays(puzzle, poses, settings)) return;
    const auto make = [&puzzle, poses, &encoding](std::uint64_t /*seed*/) {
        return std::make_unique<FillerTechnique>(puzzle, poses, encoding);
    };
    settings.techniques.push_back({make, filler_quota});
}

OnDemand::OnDemand(const Definition& puzzle, std::span<const Pose> poses, Need need, Budget& budget)
    : puzzle_(puzzle), poses_(poses), budget_(budget), filler_(puzzle, poses) {
    if (need != Need::classes) return;
    for (Symmetry& symmetry : find_symmetries(puzzle_, {}, budget_))
        cell_images_.push_back(std::move(symmetry.cell_image));
}

std::optional<std::vector<Placement>> OnDemand::next(const std::function<void(const Progress&)>& on_progress) {
    while (true) {
        if (on_progress && budget_.elapsed() >= reported_ + between_reports) {
            reported_ = budget_.elapsed();
            on_progress({filler_.fraction(), given_out_, budget_.work_done(), reported_});
        }
        const Outcome::Kind kind = give_turn(filler_, budget_).kind;
        if (kind == Outcome::refuted) return std::nullopt;
        if (kind != Outcome::solved) continue;
        std::vector<Placement> tiles = filler_.tiles();
        if (cell_images_.size() > 1 && !represents_its_class(tiles)) continue;
        ++given_out_;
        return tiles;
    }
}

/// Writes out only the placements that lie where an image of a tile does. They are the same for the whole class.
bool OnDemand::represents_its_class(const std::vector<Placement>& tiles) {
    std::map<std::pair<std::vector<Cell>, std::size_t>, bool> is_a_tile;
    for (const Placement& tile : std::span(tiles).subspan(puzzle_.given.size())) {
        for (const std::vector<Cell>& image : cell_images_) {
            budget_.poll(tile.cells.size() + poses_.size());
            std::vector<Cell> cells = tile.cells;
            for (Cell& cell : cells) cell = image[cell];
            std::ranges::sort(cells);
            Shape shape;
            for (const Cell cell : cells) shape.push_back(puzzle_.board.points()[cell]);
            shape = slid_to_origin(puzzle_.board.lattice(), std::move(shape));
            for (const Pose& pose : poses_) {
                if (pose.shape == shape) is_a_tile.try_emplace({cells, pose.piece}, false);
            }
        }
    }
    for (const Placement& tile : tiles) is_a_tile[{tile.cells, tile.piece}] = true;
    Encoding images;
    Solution tiling;
    for (const auto& [placement, is_held] : is_a_tile) {
        if (is_held) tiling.push_back(static_cast<Option>(images.placements.size()));
        images.placements.push_back({placement.second, placement.first});
    }
    const std::vector<Symmetry> symmetries = find_symmetries(puzzle_, images, budget_);
    return Representatives(puzzle_, images, symmetries, {}).contains(tiling);
}

}  // namespace dlx::tiling::detail
