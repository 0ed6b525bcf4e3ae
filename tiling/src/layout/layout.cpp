#include "layout/layout.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace dlx::tiling {
namespace detail {
namespace {

Position position_of(const Board& board, Cell cell) {
    const Point point = board.points()[cell];
    return {point[row], point[column], point[layer]};
}

/// The board as the puzzle drew it, without any tile.
Chart bare_chart(const Definition& puzzle) {
    Chart chart{puzzle.board, {{"#"}, {"?"}}, std::vector<std::size_t>(puzzle.board.cell_count())};
    for (Cell cell = 0; cell < chart.region_of.size(); ++cell)
        chart.region_of[cell] = puzzle.board.is_spare(cell) ? 1 : 0;
    for (const auto& [cell, name] : puzzle.family.names) {
        chart.region_of[cell] = chart.regions.size();
        chart.regions.push_back({name});
    }
    return chart;
}

std::size_t colour_for(const Placement& tile, const Chart& chart) {
    std::array<bool, colour_count> taken{};
    for (const Cell cell : tile.cells) {
        const Point point = chart.board.points()[cell];
        for (const Point& step : chart.board.lattice().steps(point)) {
            const Chart::Region* neighbour = chart.region_at(point + step);
            if (neighbour != nullptr && neighbour->colour) taken[*neighbour->colour] = true;
        }
    }
    std::size_t colour = tile.piece % colour_count;
    for (std::size_t tried = 0; tried < colour_count && taken[colour]; ++tried) colour = (colour + 1) % colour_count;
    return colour;
}

}  // namespace

Layout::Layout(const Puzzle& puzzle, const Encoding& encoding, std::span<const Option> options) : puzzle_(puzzle) {
    tiles_.reserve(options.size());
    for (const Option option : options) tiles_.push_back(encoding.placements[index(option)]);
    std::ranges::sort(tiles_, {}, [](const Placement& tile) { return tile.cells.front(); });
}

Chart chart_of(const Tiling& tiling) {
    const Layout& layout = Access::layout(tiling);
    Chart chart = bare_chart(layout.puzzle());
    std::vector<std::size_t> copies(layout.puzzle().pieces.size());
    for (const Placement& tile : layout.tiles()) {
        const Piece& piece = layout.puzzle().pieces[tile.piece];
        const std::string copy = piece.count.high > 1 ? ':' + std::to_string(++copies[tile.piece]) : "";
        chart.regions.push_back({piece.name + copy, colour_for(tile, chart)});
        for (const Cell cell : tile.cells) chart.region_of[cell] = chart.regions.size() - 1;
    }
    return chart;
}

Chart chart_of(const Colouring& colouring) {
    Chart chart{Access::board(colouring), {}, {}};
    std::map<int, std::size_t> colours;
    for (const int number : Access::numbers(colouring)) {
        chart.region_of.push_back(chart.regions.size());
        Chart::Region& region = chart.regions.emplace_back(Chart::Region{std::to_string(number)});
        if (number != 0) region.colour = colours.emplace(number, colours.size() % colour_count).first->second;
    }
    return chart;
}

}  // namespace detail

std::vector<Tile> Tiling::tiles() const {
    const detail::Definition& puzzle = layout_->puzzle();
    std::vector<Tile> tiles;
    for (const detail::Placement& tile : layout_->tiles()) {
        tiles.push_back({puzzle.pieces[tile.piece].name, {}, puzzle.board.role(tile.cells[0]) == detail::Role::given});
        for (const detail::Cell cell : tile.cells)
            tiles.back().cells.push_back(detail::position_of(puzzle.board, cell));
    }
    return tiles;
}

std::vector<Colouring::Entry> Colouring::entries() const {
    std::vector<Entry> entries;
    for (detail::Cell cell = 0; cell < numbers_.size(); ++cell) {
        entries.push_back({detail::position_of(detail::Access::board(*this), cell), numbers_[cell]});
    }
    return entries;
}

}  // namespace dlx::tiling
