#include "tile/tiling.hpp"

#include <algorithm>
#include <array>
#include <string_view>

namespace dlx::tile {
namespace {

/// Light ones among a terminal's 256, in the order of the hues in picture.cpp.
constexpr std::array<int, Tiling::colour_count> backgrounds{203, 75, 221, 114, 177, 215, 80, 211, 149, 105, 180, 153};

std::size_t characters(std::string_view utf8) {
    return std::ranges::count_if(utf8, [](unsigned char byte) { return (byte & 0xC0) != 0x80; });
}

std::string cell_text(const Tiling& tiling, Point point, std::size_t width, bool colour) {
    const Tiling::Tile* tile = tiling.tile_at(point);
    const char* const unfilled = tiling.board().cell_at(point) ? "?" : ".";
    std::string text = tile != nullptr ? tile->label : unfilled;
    text.append(width + 1 - characters(text), ' ');
    if (!colour || tile == nullptr) return text;
    return "\x1b[30;48;5;" + std::to_string(backgrounds[tile->colour]) + "m" + text + "\x1b[0m";
}

}  // namespace

Tiling::Tiling(const Puzzle& puzzle, const Encoding& encoding, std::span<const Option> options)
    : board_(&puzzle.board), tile_on_(puzzle.board.cell_count()) {
    for (const Option option : options) tiles_.push_back({&encoding.placements[index(option)], {}});
    std::ranges::sort(tiles_, {}, [](const Tile& tile) { return tile.placement->cells.front(); });
    std::vector<std::size_t> copies(puzzle.pieces.size());
    for (std::size_t i = 0; i < tiles_.size(); ++i) {
        Tile& tile = tiles_[i];
        const Piece& piece = puzzle.pieces[tile.placement->piece];
        tile.label = piece.name;
        if (piece.count.high > 1) tile.label += ':' + std::to_string(++copies[tile.placement->piece]);
        choose_colour(tile);
        for (const Cell cell : tile.placement->cells) tile_on_[cell] = i;
    }
}

const Tiling::Tile* Tiling::tile_at(Point point) const {
    const auto cell = board_->cell_at(point);
    const auto tile = cell ? tile_on_[*cell] : std::nullopt;
    return tile ? &tiles_[*tile] : nullptr;
}

void Tiling::choose_colour(Tile& tile) {
    std::array<bool, colour_count> taken{};
    for (const Cell cell : tile.placement->cells) {
        for (const Axis axis : {layer, row, column}) {
            for (const int step : {-1, 1}) {
                Point beside = board_->points()[cell];
                beside[axis] += step;
                if (const Tile* neighbour = tile_at(beside)) taken[neighbour->colour] = true;
            }
        }
    }
    tile.colour = tile.placement->piece % colour_count;
    for (std::size_t tried = 0; tried < colour_count && taken[tile.colour]; ++tried) {
        tile.colour = (tile.colour + 1) % colour_count;
    }
}

std::string to_text(const Tiling& tiling, bool colour) {
    std::size_t width = 1;
    for (const Tiling::Tile& tile : tiling.tiles()) width = std::max(width, characters(tile.label));
    const Point size = tiling.board().size();
    std::string text;
    for (int y = 0; y < size[row]; ++y) {
        for (int z = 0; z < size[layer]; ++z) {
            if (z > 0) text += colour ? "  " : "| ";
            for (int x = 0; x < size[column]; ++x) text += cell_text(tiling, {z, y, x}, width, colour);
        }
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    return text;
}

}  // namespace dlx::tile
