#include "encoding/encoding.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

namespace dlx::tiling::detail {
namespace {

/// Nothing unless all of them are there, and free.
std::optional<std::vector<Cell>> cells_under(const Shape& shape, Point shift, const Definition& puzzle) {
    std::vector<Cell> cells;
    cells.reserve(shape.size());
    for (const Point& point : shape) {
        const auto cell = puzzle.board.cell_at(point + shift);
        if (!cell || puzzle.board.role(*cell) == Role::given || puzzle.family.is_always_open(*cell))
            return std::nullopt;
        cells.push_back(*cell);
    }
    return cells;
}

/// How many positions the shape has along each axis of the board.
Point room_for(const Shape& shape, const Board& board) {
    const Point least = least_corner(shape);
    Point room = extent(shape);
    for (const Axis axis : {layer, row, column}) {
        room[axis] = std::max(0, board.size()[axis] - (room[axis] - least[axis]) + 1);
    }
    return room;
}

std::vector<Placement> place_pieces(const Definition& puzzle, Budget& budget) {
    const std::vector<Pose> poses = orient_pieces(puzzle, budget);
    if (placed_cells(puzzle.board, poses) > max_placed_cells) {
        throw Error("too large to write out, with over " + std::to_string(max_placed_cells) +
                    " cells in all the placements of the pieces: you can still find, list or count the tilings of one "
                    "board, but with no sample, estimate, export, shard, checkpoint or choice of open cells");
    }
    std::vector<Placement> placements = puzzle.given;
    for (const auto& [piece, shape] : poses) {
        const int margin = least_corner(shape)[column];
        for (Point shift : box(room_for(shape, puzzle.board))) {
            shift[column] -= margin;
            if (puzzle.board.lattice().keeps_parity && !is_even(shift)) continue;
            budget.poll(shape.size());
            if (auto cells = cells_under(shape, shift, puzzle)) placements.push_back({piece, std::move(*cells)});
        }
    }
    return placements;
}

/// A spare cell is either a secondary item, or a primary one with an option that leaves it empty. The second lets the
/// search branch on cells and run out of gaps, which pays unless most of the board stays empty.
bool gaps_are_options(const Definition& puzzle) {
    return 2 * area_of(puzzle.pieces).most > puzzle.room() || puzzle.board.spare_count() == 0;
}

std::optional<Item> add_piece_item(Problem& problem, const Definition& puzzle, const Piece& piece,
                                   bool cells_are_primary) {
    // An option needs a primary item, so over secondary cells even an idle count is kept.
    if (cells_are_primary && count_is_idle(puzzle, piece)) return std::nullopt;
    if (cells_are_primary && piece.count == Multiplicity{0, 1}) return problem.add_secondary(piece.name);
    const auto cells = static_cast<std::uint32_t>(puzzle.board.cell_count());
    return problem.add_primary(piece.name, {piece.count.low, std::clamp(cells, piece.count.low, piece.count.high)});
}

void add_gaps(Encoding& encoding, const Definition& puzzle, Budget& budget) {
    const Board& board = puzzle.board;
    const Area area = area_of(puzzle.pieces);
    if (area.least >= puzzle.room()) return;
    const auto most_gaps = static_cast<std::uint32_t>(puzzle.room() - area.least);
    std::vector<Use> uses{Item{}};
    // The limit follows from the pieces' counts, but the search would only meet that at the last piece.
    if (most_gaps < board.spare_count()) {
        encoding.gap_item = encoding.problem.add_primary("?", {area.least == area.most ? most_gaps : 0, most_gaps});
        uses.emplace_back(*encoding.gap_item);
    }
    for (Cell cell = 0; cell < board.cell_count(); ++cell) {
        budget.poll(1);
        uses.front() = Item{cell};
        if (board.is_spare(cell)) encoding.problem.add_option(uses);
    }
}

/// An option leaves a cell open for its group. The cells of an exception share an item that is one short for them all.
void add_family(Encoding& encoding, const Family& family, Budget& budget) {
    Problem& problem = encoding.problem;
    std::map<Cell, std::vector<Use>> limits_of;
    for (const std::vector<Cell>& exception : family.exceptions) {
        budget.poll(exception.size());
        std::string name = "except";
        for (const Cell cell : exception) name += '.' + family.names.at(cell);
        const auto most = static_cast<std::uint32_t>(exception.size() - 1);
        const Item limit = most == 1 ? problem.add_secondary(name) : problem.add_primary(name, {0, most});
        for (const Cell cell : exception) limits_of[cell].emplace_back(limit);
    }
    for (const Group& group : family.groups) {
        encoding.group_items.push_back(problem.add_primary(group.name));
        for (const Cell cell : group.cells) {
            budget.poll(1);
            std::vector<Use>& uses = limits_of[cell];
            uses.insert(uses.begin(), {encoding.group_items.back(), Item{cell}});
            problem.add_option(uses);
        }
    }
}

}  // namespace

std::vector<Pose> orient_pieces(const Definition& puzzle, Budget& budget) {
    std::vector<std::uint32_t> given(puzzle.pieces.size());
    for (const Placement& placement : puzzle.given) ++given[placement.piece];
    std::vector<Pose> poses;
    for (std::size_t piece = 0; piece < puzzle.pieces.size(); ++piece) {
        const Piece& drawn = puzzle.pieces[piece];
        if (given[piece] == drawn.count.high) continue;
        for (Shape& shape : orientations(puzzle.board.lattice(), drawn.shape, drawn.freedom, budget)) {
            if (std::ranges::min(room_for(shape, puzzle.board)) > 0) poses.push_back({piece, std::move(shape)});
        }
    }
    return poses;
}

std::uint64_t placed_cells(const Board& board, std::span<const Pose> poses) {
    std::uint64_t cells = 0;
    for (const Pose& pose : poses) {
        const Point room = room_for(pose.shape, board);
        cells += std::uint64_t{pose.shape.size()} * room[layer] * room[row] * room[column];
    }
    return board.lattice().keeps_parity ? cells / 2 : cells;
}

Area area_of(const std::vector<Piece>& pieces) {
    Area area;
    for (const Piece& piece : pieces) {
        area.least += piece.count.low * piece.shape.size();
        area.most += piece.count.high * piece.shape.size();
        if (piece.count.low < piece.count.high) area.step = std::gcd(area.step, piece.shape.size());
    }
    return area;
}

std::span<const Option> Encoding::placed(std::span<const Option> solution) const {
    return {solution.begin(), std::ranges::lower_bound(solution, static_cast<Option>(placements.size()))};
}

std::vector<Cell> Encoding::open_cells(std::span<const Option> solution) const {
    std::vector<Cell> cells;
    for (const Option option : solution.last(group_items.size())) cells.push_back(index(problem.uses(option)[1].item));
    return cells;
}

bool count_is_idle(const Definition& puzzle, const Piece& piece) {
    const std::size_t most = puzzle.room() / piece.shape.size();
    const bool fills_alone = puzzle.pieces.size() == 1 && puzzle.board.spare_count() == 0;
    return piece.count.high >= most && piece.count.low <= (fills_alone ? most : 0);
}

std::string cell_name(const Board& board, Cell cell) {
    const Point point = board.points()[cell];
    const std::string name = std::to_string(point[row] + 1) + ',' + std::to_string(point[column] + 1);
    return board.is_flat() ? name : name + ',' + std::to_string(point[layer] + 1);
}

Encoding encode(const Definition& puzzle, Budget& budget) {
    Encoding encoding{place_pieces(puzzle, budget)};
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
    for (const Piece& piece : puzzle.pieces) {
        encoding.piece_items.push_back(add_piece_item(problem, puzzle, piece, cells_are_primary));
    }
    std::vector<Use> uses;
    for (const Placement& placement : encoding.placements) {
        budget.poll(placement.cells.size());
        uses.clear();
        if (const auto item = encoding.piece_items[placement.piece]) uses.emplace_back(*item);
        for (const Cell cell : placement.cells) uses.emplace_back(Item{cell});
        problem.add_option(uses);
    }
    if (cells_are_primary) add_gaps(encoding, puzzle, budget);
    add_family(encoding, puzzle.family, budget);
    return encoding;
}

}  // namespace dlx::tiling::detail
