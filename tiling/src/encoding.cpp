#include "encoding.hpp"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <string>
#include <utility>

namespace dlx::tiling::detail {
namespace {

/// The cells that the pieces can cover between them: `least`, and from there in multiples of `step` up to `most`.
struct Area {
    std::uint64_t least = 0;
    std::uint64_t most = 0;
    std::uint64_t step = 0;
};

Area area_of(const std::vector<Piece>& pieces) {
    Area area;
    for (const Piece& piece : pieces) {
        area.least += piece.count.low * piece.shape.size();
        area.most += piece.count.high * piece.shape.size();
        if (piece.count.low < piece.count.high) area.step = std::gcd(area.step, piece.shape.size());
    }
    return area;
}

std::optional<std::vector<Cell>> cells_under(const Shape& shape, Point shift, const Board& board) {
    std::vector<Cell> cells;
    cells.reserve(shape.size());
    for (const Point& point : shape) {
        const auto cell = board.cell_at({point[0] + shift[0], point[1] + shift[1], point[2] + shift[2]});
        if (!cell) return std::nullopt;
        cells.push_back(*cell);
    }
    return cells;
}

/// How many positions the shape has along each axis of the board.
Point room_for(const Shape& shape, const Board& board) {
    Point room = extent(shape);
    for (const Axis axis : {layer, row, column}) room[axis] = std::max(0, board.size()[axis] - room[axis] + 1);
    return room;
}

std::vector<Placement> place_pieces(const Definition& puzzle, Budget& budget) {
    std::vector<std::pair<std::size_t, Shape>> oriented;
    std::size_t placed_cells = 0;
    for (std::size_t piece = 0; piece < puzzle.pieces.size(); ++piece) {
        const Piece& drawn = puzzle.pieces[piece];
        for (Shape& shape : orientations(drawn.shape, drawn.freedom, puzzle.board.is_flat(), budget)) {
            const Point room = room_for(shape, puzzle.board);
            const std::size_t cells = shape.size() * room[layer] * room[row] * room[column];
            if (cells > 0) oriented.emplace_back(piece, std::move(shape));
            placed_cells += cells;
        }
        if (placed_cells > max_placed_cells) {
            throw Error("too large: the limit is " + std::to_string(max_placed_cells) +
                        " cells in all the placements of the pieces");
        }
    }
    std::vector<Placement> placements;
    for (const auto& [piece, shape] : oriented) {
        for (const Point& shift : box(room_for(shape, puzzle.board))) {
            budget.poll(shape.size());
            if (auto cells = cells_under(shape, shift, puzzle.board)) placements.push_back({piece, std::move(*cells)});
        }
    }
    return placements;
}

/// A spare cell is either a secondary item, or a primary one with an option that leaves it empty. The second lets the
/// search branch on cells and run out of gaps, which pays unless most of the board stays empty.
bool gaps_are_options(const Definition& puzzle) {
    return 2 * area_of(puzzle.pieces).most > puzzle.board.cell_count() || puzzle.board.spare_count() == 0;
}

std::string cell_name(const Board& board, Cell cell) {
    const Point point = board.points()[cell];
    const std::string name = std::to_string(point[row] + 1) + ',' + std::to_string(point[column] + 1);
    return board.is_flat() ? name : name + ',' + std::to_string(point[layer] + 1);
}

std::optional<Item> add_piece_item(Problem& problem, const Definition& puzzle, const Piece& piece,
                                   bool cells_are_primary) {
    // An option needs a primary item, so over secondary cells even an idle count is kept.
    if (cells_are_primary && count_is_idle(puzzle, piece)) return std::nullopt;
    if (cells_are_primary && piece.count == Multiplicity{0, 1}) return problem.add_secondary(piece.name);
    const auto cells = static_cast<std::uint32_t>(puzzle.board.cell_count());
    return problem.add_primary(piece.name, {piece.count.low, std::clamp(cells, piece.count.low, piece.count.high)});
}

void add_gaps(Problem& problem, const Definition& puzzle, Budget& budget) {
    const Board& board = puzzle.board;
    const Area area = area_of(puzzle.pieces);
    if (area.least >= board.cell_count()) return;
    const auto most_gaps = static_cast<std::uint32_t>(board.cell_count() - area.least);
    std::vector<Use> uses{Item{}};
    // The limit follows from the pieces' counts, but the search would only meet that at the last piece.
    if (most_gaps < board.spare_count()) {
        uses.emplace_back(problem.add_primary("?", {area.least == area.most ? most_gaps : 0, most_gaps}));
    }
    for (Cell cell = 0; cell < board.cell_count(); ++cell) {
        budget.poll(1);
        uses.front() = Item{cell};
        if (board.is_spare(cell)) problem.add_option(uses);
    }
}

std::optional<Reason> area_obstacle(const Definition& puzzle) {
    const Area area = area_of(puzzle.pieces);
    const std::size_t cells = puzzle.board.cell_count();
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

}  // namespace

std::span<const Option> Encoding::placed(std::span<const Option> solution) const {
    return {solution.begin(), std::ranges::lower_bound(solution, static_cast<Option>(placements.size()))};
}

bool count_is_idle(const Definition& puzzle, const Piece& piece) {
    const std::size_t most = puzzle.board.cell_count() / piece.shape.size();
    const bool fills_alone = puzzle.pieces.size() == 1 && puzzle.board.spare_count() == 0;
    return piece.count.high >= most && piece.count.low <= (fills_alone ? most : 0);
}

Encoding encode(const Definition& puzzle, Budget& budget) {
    Encoding encoding{place_pieces(puzzle, budget), {}};
    Problem& problem = encoding.problem;
    const bool cells_are_primary = gaps_are_options(puzzle);
    for (Cell cell = 0; cell < puzzle.board.cell_count(); ++cell) {
        budget.poll(1);
        if (cells_are_primary || !puzzle.board.is_spare(cell)) {
            problem.add_primary(cell_name(puzzle.board, cell));
        } else {
            problem.add_secondary(cell_name(puzzle.board, cell));
        }
    }
    std::vector<std::optional<Item>> piece_items;
    piece_items.reserve(puzzle.pieces.size());
    for (const Piece& piece : puzzle.pieces) {
        piece_items.push_back(add_piece_item(problem, puzzle, piece, cells_are_primary));
    }
    std::vector<Use> uses;
    for (const Placement& placement : encoding.placements) {
        budget.poll(placement.cells.size());
        uses.clear();
        if (const auto item = piece_items[placement.piece]) uses.emplace_back(*item);
        for (const Cell cell : placement.cells) uses.emplace_back(Item{cell});
        problem.add_option(uses);
    }
    if (cells_are_primary) add_gaps(problem, puzzle, budget);
    return encoding;
}

std::optional<Reason> obstacle(const Definition& puzzle, const Encoding& encoding) {
    if (auto reason = area_obstacle(puzzle)) return reason;
    std::vector<bool> fits(puzzle.pieces.size());
    std::vector<bool> reached(puzzle.board.cell_count());
    for (const Placement& placement : encoding.placements) {
        fits[placement.piece] = true;
        for (const Cell cell : placement.cells) reached[cell] = true;
    }
    for (std::size_t piece = 0; piece < fits.size(); ++piece) {
        if (fits[piece] || puzzle.pieces[piece].count.low == 0) continue;
        return Reason{Reason::Kind::piece_fits_nowhere, "piece " + puzzle.pieces[piece].name + " fits nowhere"};
    }
    for (Cell cell = 0; cell < reached.size(); ++cell) {
        if (reached[cell] || puzzle.board.is_spare(cell)) continue;
        return Reason{Reason::Kind::cell_out_of_reach, "no piece can cover cell " + cell_name(puzzle.board, cell)};
    }
    return std::nullopt;
}

}  // namespace dlx::tiling::detail
