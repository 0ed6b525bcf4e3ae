#include "layout.hpp"

#include <algorithm>
#include <array>
#include <string_view>

namespace dlx::tiling {
namespace detail {
namespace {

/// Light ones among a terminal's 256, in the order of the hues in picture.cpp.
constexpr std::array<int, Layout::colour_count> backgrounds{203, 75, 221, 114, 177, 215, 80, 211, 149, 105, 180, 153};

std::size_t characters(std::string_view utf8) {
    return std::ranges::count_if(utf8, [](unsigned char byte) { return (byte & 0xC0) != 0x80; });
}

std::string cell_text(const Layout& tiling, Point point, std::size_t width, bool colour) {
    const Layout::Tile* tile = tiling.tile_at(point);
    const char* const unfilled = tiling.board().cell_at(point) ? "?" : ".";
    std::string text = tile != nullptr ? tile->label : unfilled;
    text.append(width + 1 - characters(text), ' ');
    if (!colour || tile == nullptr) return text;
    return "\x1b[30;48;5;" + std::to_string(backgrounds[tile->colour]) + "m" + text + "\x1b[0m";
}

}  // namespace

Layout::Layout(const Puzzle& puzzle, const Encoding& encoding, std::span<const Option> options)
    : puzzle_(puzzle), tile_on_(puzzle.cell_count()) {
    for (const Option option : options) tiles_.push_back({encoding.placements[index(option)]});
    std::ranges::sort(tiles_, {}, [](const Tile& tile) { return tile.cells.front(); });
    std::vector<std::size_t> copies(Access::definition(puzzle).pieces.size());
    for (std::size_t i = 0; i < tiles_.size(); ++i) {
        Tile& tile = tiles_[i];
        tile.label = piece(tile).name;
        if (piece(tile).count.high > 1) tile.label += ':' + std::to_string(++copies[tile.piece]);
        choose_colour(tile);
        for (const Cell cell : tile.cells) tile_on_[cell] = i;
    }
}

const Layout::Tile* Layout::tile_at(Point point) const {
    const auto cell = board().cell_at(point);
    const auto tile = cell ? tile_on_[*cell] : std::nullopt;
    return tile ? &tiles_[*tile] : nullptr;
}

void Layout::choose_colour(Tile& tile) {
    std::array<bool, colour_count> taken{};
    for (const Cell cell : tile.cells) {
        for (const Axis axis : {layer, row, column}) {
            for (const int step : {-1, 1}) {
                Point beside = board().points()[cell];
                beside[axis] += step;
                if (const Tile* neighbour = tile_at(beside)) taken[neighbour->colour] = true;
            }
        }
    }
    tile.colour = tile.piece % colour_count;
    for (std::size_t tried = 0; tried < colour_count && taken[tile.colour]; ++tried) {
        tile.colour = (tile.colour + 1) % colour_count;
    }
}

}  // namespace detail

std::vector<Tile> Tiling::tiles() const {
    std::vector<Tile> tiles;
    for (const detail::Layout::Tile& tile : layout_->tiles()) {
        tiles.push_back({layout_->piece(tile).name, {}});
        for (const detail::Cell cell : tile.cells) {
            const auto [layer, row, column] = layout_->board().points()[cell];
            tiles.back().cells.push_back({row, column, layer});
        }
    }
    return tiles;
}

std::string to_text(const Tiling& tiling, const TextStyle& style) {
    const detail::Layout& layout = detail::Access::layout(tiling);
    std::size_t width = 1;
    for (const auto& tile : layout.tiles()) width = std::max(width, detail::characters(tile.label));
    const auto [layers, rows, columns] = layout.board().size();
    std::string text;
    for (int y = 0; y < rows; ++y) {
        for (int z = 0; z < layers; ++z) {
            if (z > 0) text += style.colour ? "  " : "| ";
            for (int x = 0; x < columns; ++x) text += detail::cell_text(layout, {z, y, x}, width, style.colour);
        }
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    return text;
}

}  // namespace dlx::tiling
