// Grids that overlap, with a line for each row of their board. A hole is a blank, or else is left out.

#include <algorithm>
#include <functional>
#include <utility>

#include "common/text.hpp"
#include "text/forms.hpp"
#include "text/layouts.hpp"

namespace dlx::sudoku::text {
namespace {

/// A way to write a layout: the cells that each line has.
struct Spread {
    Shape shape;
    std::vector<Cells> rows = {};
    bool has_holes = false;
};

/// As the whole square, as much of it as the grids reach, and without the holes.
std::vector<Spread> spreads_of(Shape shape) {
    const rules::Board board{shape};
    const Corner extent = extent_of(shape);
    Spread square{shape, {}, true}, cropped = square, ragged{shape};
    for (int row = 0; row < shape.side(); ++row) {
        square.rows.push_back(board.block(row, 0, 1, shape.side()));
        if (row >= extent.row) continue;
        cropped.rows.push_back(board.block(row, 0, 1, extent.column));
        std::erase_if(ragged.rows.emplace_back(square.rows.back()), [&](Cell cell) { return shape.is_hole(cell); });
    }
    return {square, cropped, ragged};
}

/// The lengths of the rows do not tell a layout from its mirror image.
bool is_lopsided(Shape shape) {
    const int last = extent_of(shape).column - shape.digit_count();
    return !std::ranges::all_of(shape.corners(), [&](Corner corner) {
        return shape.has_corner({corner.row, last - corner.column});
    });
}

const std::vector<Spread>& usual_spreads() {
    static const std::vector<Spread> all = [] {
        std::vector<Spread> found;
        for (const auto& [name, shape] : usual_layouts()) {
            for (const Spread& spread : spreads_of(shape)) {
                if (spread.has_holes || !is_lopsided(shape)) found.push_back(spread);
            }
        }
        return found;
    }();
    return all;
}

/// Each is one character. A line that has any other has none.
std::string signs_in(const Line& line) {
    std::string signs(line.body());
    std::erase_if(signs, is_separator);
    return std::ranges::all_of(signs, [](char sign) { return is_figure(sign) || is_blank(sign); }) ? signs : "";
}

struct Written {
    std::vector<Digit> square;
    std::string pattern = {};
    std::size_t height = 0;
};

std::optional<Written> written_as(const Spread& spread, const Text& text) {
    Written written{std::vector<Digit>(spread.shape.cell_count())};
    for (const Cells& row : spread.rows) {
        // Whoever has sent a whole puzzle on one line may be waiting for its answer.
        if (written.height == 1 && text[0].is(Line::Kind::puzzle) && text.is_silent(1)) return std::nullopt;
        if (text[written.height].is(Line::Kind::border)) written.pattern.append(text[written.height++].body()) += '\n';
        const Line& line = text[written.height++];
        if (signs_in(line).size() != row.size()) return std::nullopt;
        auto cell = row.begin();
        for (const char sign : line.body()) {
            if (is_digit(sign)) written.square[*cell] = sign - '0';
            written.pattern += is_separator(sign) || spread.shape.is_hole(*cell++) ? sign : '\0';
        }
        written.pattern += '\n';
    }
    return written;
}

/// As in `21 33`.
bool is_extent(const Line& line, const Spread& spread) {
    const Words words = words_of(line.body());
    return spread.has_holes && words.size() == 2 && to_number<std::size_t>(words[0]) == spread.rows.size() &&
           to_number<std::size_t>(words[1]) == spread.rows.front().size();
}

Puzzle puzzle_as(const Spread& spread, Written written, std::size_t line) {
    Puzzle puzzle = empty_puzzle(spread.shape, line, Layout::Style::pattern);
    puzzle.layout.pattern = std::move(written.pattern);
    try {
        puzzle.grid = Grid(spread.shape, std::move(written.square));
    } catch (const Error& error) {
        throw ReadError(line, error.what());
    }
    return puzzle;
}

}  // namespace

Reading read_overlap(const Text& text) {
    const std::optional<Shape>& stated = text.settings.shape;
    if ((stated && !stated->is_overlapping()) || text[0].is(Line::Kind::border)) return {};
    const std::size_t width = signs_in(text[0]).size();
    if (width == 0) return {};
    const std::vector<Spread> own = stated ? spreads_of(*stated) : std::vector<Spread>();
    for (const Spread& spread : stated ? own : usual_spreads()) {
        const std::size_t heading = width <= shortest_row && is_extent(text[0], spread) ? 1 : 0;
        if (heading == 0 && width != spread.rows.front().size()) continue;
        std::optional<Written> written = written_as(spread, text.from(heading));
        if (!written) continue;
        const std::size_t height = heading + written->height;
        try {
            if (!stated && spread.has_holes && layout_shown_by(written->square, text[0].number) != spread.shape)
                continue;
        } catch (const ReadError& error) {
            return damaged(height, error);
        }
        // The answer keeps a frame that has both a top and a bottom.
        if (text.above().is(Line::Kind::border) && !text.is_silent(height) && text[height].is(Line::Kind::border))
            written->pattern =
                std::string(text.above().body()) + '\n' + written->pattern.append(text[height].body()) + '\n';
        return attempt(height, [&] { return puzzle_as(spread, std::move(*written), text[0].number); });
    }
    return {};
}

}  // namespace dlx::sudoku::text
