#include "questions/obstacle.hpp"

namespace dlx::tiling::detail {
namespace {

std::optional<Reason> area_obstacle(const Definition& puzzle) {
    const Area area = area_of(puzzle.pieces);
    const std::size_t cells = puzzle.room();
    const std::size_t needed = cells - puzzle.board.spare_count();
    using std::to_string;
    if (area.least > cells) {
        return Reason{Reason::Kind::board_too_small,
                      "the pieces need " + to_string(area.least) + " cells, and the board has " + to_string(cells)};
    }
    if (area.most < needed) {
        return Reason{Reason::Kind::board_too_large, "the pieces cover " + to_string(area.most) +
                                                         " cells, and the board has " + to_string(needed) + " to fill"};
    }
    std::uint64_t enough = area.least;
    while (enough < needed) enough += area.step;
    if (enough <= cells) return std::nullopt;
    return Reason{Reason::Kind::sizes_do_not_add_up,
                  "the pieces' sizes cannot add up to the board's " + to_string(cells) + " cells"};
}

std::optional<Reason> misfit(const Definition& puzzle, const std::vector<bool>& fits) {
    for (std::size_t piece = 0; piece < fits.size(); ++piece) {
        if (fits[piece] || puzzle.pieces[piece].count.low == 0) continue;
        return Reason{Reason::Kind::piece_fits_nowhere, "piece " + puzzle.pieces[piece].name + " fits nowhere"};
    }
    return std::nullopt;
}

}  // namespace

std::optional<Reason> obstacle(const Definition& puzzle, std::span<const Pose> poses) {
    if (auto reason = area_obstacle(puzzle)) return reason;
    std::vector<bool> fits(puzzle.pieces.size());
    for (const Placement& tile : puzzle.given) fits[tile.piece] = true;
    for (const Pose& pose : poses) fits[pose.piece] = true;
    return misfit(puzzle, fits);
}

std::optional<Reason> obstacle(const Definition& puzzle, const Encoding& encoding) {
    if (auto reason = area_obstacle(puzzle)) return reason;
    std::vector<bool> fits(puzzle.pieces.size());
    std::vector<bool> reached(puzzle.board.cell_count());
    for (const Placement& placement : encoding.placements) {
        fits[placement.piece] = true;
        for (const Cell cell : placement.cells) reached[cell] = true;
    }
    for (const Group& group : puzzle.family.groups) {
        for (const Cell cell : group.cells) reached[cell] = true;
    }
    if (auto reason = misfit(puzzle, fits)) return reason;
    for (Cell cell = 0; cell < reached.size(); ++cell) {
        if (reached[cell] || puzzle.board.is_spare(cell)) continue;
        return Reason{Reason::Kind::cell_out_of_reach, "no piece can cover cell " + cell_name(puzzle.board, cell)};
    }
    return std::nullopt;
}

}  // namespace dlx::tiling::detail
