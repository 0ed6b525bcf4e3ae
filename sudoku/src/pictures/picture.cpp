#include "dlx/sudoku/picture.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>
#include <string>
#include <vector>

#include "common/svg.hpp"
#include "grid/checks.hpp"
#include "pictures/figure.hpp"
#include "rules/canvas.hpp"
#include "rules/kinds.hpp"
#include "rules/rulebook.hpp"
#include "text/layouts.hpp"
#include "text/rule_writer.hpp"

namespace dlx::sudoku {
namespace {

constexpr double pitch = Canvas::pitch;
constexpr double border = 12;

double at(double lines) { return border + pitch * lines; }

void shade_weights(Svg& svg, std::span<const Cost> weights, Shape shape) {
    const auto [lightest, heaviest] = std::ranges::minmax(weights);
    for (int row = 0; row < shape.side(); ++row) {
        for (int column = 0; column < shape.side(); ++column) {
            const auto above = static_cast<double>(weights[shape.cell(row, column)] - lightest);
            if (above == 0 || shape.is_hole(shape.cell(row, column))) continue;
            const double depth = 0.75 * above / static_cast<double>(heaviest - lightest);
            svg.rect(at(column), at(row), pitch, pitch, R"(fill="#f59e0b" fill-opacity=")" + Svg::fixed(depth) + '"');
        }
    }
}

void draw_walls(Svg& svg, const rules::Board& board) {
    const int side = board.side();
    const auto region = [&](int row, int column) {
        return board.has(row, column) ? board.region(board.cell(row, column)) : -1;
    };
    const double extent = pitch * board.shape.digit_count();
    for (const auto [top, left] : board.shape.corners()) svg.rect(at(left), at(top), extent, extent, R"(fill="none")");
    if (board.regions.empty() && !board.rules.empty() && board.shape.box_height() == 1) return;
    for (int line = 1; line < side; ++line) {
        // Each pass of these two draws one stretch of wall, if there is one, and steps over the gap after it.
        for (int start = 0, end = 0; start < side; start = ++end) {
            while (end < side && region(line - 1, end) != region(line, end)) ++end;
            if (end > start) svg.line(at(start), at(line), at(end), at(line), "");
        }
        for (int start = 0, end = 0; start < side; start = ++end) {
            while (end < side && region(end, line - 1) != region(end, line)) ++end;
            if (end > start) svg.line(at(line), at(start), at(line), at(end), "");
        }
    }
}

/// How each digit is written, from 1.
std::vector<std::string> digit_names(Shape shape, Alphabet alphabet) {
    if (shape.is_overlapping()) return digit_names(Shape(), alphabet);
    Grid sample(shape);
    std::iota(sample.cells().begin(), sample.cells().begin() + shape.side(), 1);
    const std::string characters =
        alphabet == Alphabet::from_one && shape.lowest() != 0 ? "" : write_grid(sample, {.alphabet = alphabet});
    std::vector<std::string> names(shape.side() + 1);
    for (int digit = 1; digit <= shape.side(); ++digit) {
        names[digit] = characters.empty() ? std::to_string(digit) : characters.substr(digit - 1, 1);
    }
    return names;
}

/// Draws either the givens or the other digits.
void draw_digits(Svg& svg, const Grid& puzzle, const Grid& grid, std::span<const std::string> names, bool givens) {
    const double size = pitch * (grid.side() > 99 ? 0.42 : 0.56);
    for (int row = 0; row < grid.side(); ++row) {
        for (int column = 0; column < grid.side(); ++column) {
            const Digit digit = grid.at(row, column);
            if (digit == 0 || (puzzle.at(row, column) != 0) != givens) continue;
            svg.text(at(column + 0.5), at(row + 0.5), size, names[digit]);
        }
    }
}

/// Each candidate has its own place in a cell. A cell is crossed out if it has none, or holds a digit that is not one.
void draw_pencil_marks(Svg& svg, const Rulebook& rulebook, const Grid& grid, std::span<const std::string> names,
                       bool marks_every_cell) {
    // In cells. With rules they sit low, to leave room for a cage's sum.
    const bool has_rules = !rulebook.rules().empty();
    const double extent = has_rules ? 0.62 : 0.78, above_centre = has_rules ? 0.24 : extent / 2;
    const int across = static_cast<int>(std::ceil(std::sqrt(grid.shape().digit_count())));
    const double step = extent / across;
    const double size = pitch * step * (names.back().size() > 1 ? 0.7 : 1);
    std::map<Cell, std::set<int>> lost;
    for (const auto [cell, digit] : rulebook.eliminated()) lost[cell].insert(digit);
    for (Cell cell = 0; marks_every_cell && cell < grid.cells().size(); ++cell) {
        if (!grid.shape().is_hole(cell)) lost.try_emplace(cell);
    }
    Canvas canvas(svg, grid.side(), border);
    for (const auto& [cell, digits] : lost) {
        const Point centre = canvas.centre(cell);
        if (std::ssize(digits) == grid.shape().digit_count() || digits.contains(grid.cells()[cell])) {
            svg.text(at(centre.x), at(centre.y), pitch, "×", R"(fill="#dc2626")");
        }
        for (int digit = 1; digit <= grid.shape().digit_count() && grid.cells()[cell] == 0; ++digit) {
            if (digits.contains(digit)) continue;
            const int row = (digit - 1) / across;
            const int column = (digit - 1) % across;
            svg.text(at(centre.x - extent / 2 + (column + 0.5) * step),
                     at(centre.y - above_centre + (row + 0.5) * step), size, names[digit], R"(fill="#374151")");
        }
    }
}

void draw_rules(Svg& svg, const Rulebook& rulebook, std::initializer_list<rules::Layer> layers) {
    Canvas canvas(svg, rulebook.shape().side(), border);
    for (const rules::Layer layer : layers) {
        for (const std::span<const Rule> some : {rulebook.rules(), rulebook.diagonals()}) {
            for (const Rule& rule : some) {
                const rules::Kind& kind = rules::kind_of(rule);
                if (kind.layer == layer) kind.draw(rule, rulebook.board(), canvas);
            }
        }
    }
}

void draw_grid(Svg& svg, const CheckedPuzzle& puzzle, const Grid& grid, const PictureSettings& settings) {
    using rules::Layer;
    const int side = grid.shape().digit_count();
    const Grid& givens = puzzle.grid();
    const std::vector<std::string> names = digit_names(grid.shape(), settings.alphabet);
    if (!settings.weights.empty()) shade_weights(svg, settings.weights, grid.shape());
    draw_rules(svg, puzzle, {Layer::shading, Layer::bulbs, Layer::lines});
    svg.group(R"(stroke="#9ca3af")", [&] {
        for (const auto [top, left] : grid.shape().corners()) {
            for (int line = 1; line < side; ++line) {
                svg.line(at(left), at(top + line), at(left + side), at(top + line), "");
                svg.line(at(left + line), at(top), at(left + line), at(top + side), "");
            }
        }
    });
    svg.group(R"(stroke="#111827" stroke-width="3" stroke-linecap="square")", [&] { draw_walls(svg, puzzle.board()); });
    svg.group(R"(fill="#111827" font-weight="bold")", [&] { draw_digits(svg, givens, grid, names, true); });
    svg.group(R"(fill="#1d4ed8")", [&] { draw_digits(svg, givens, grid, names, false); });
    draw_pencil_marks(svg, puzzle, grid, names, settings.marks_every_cell);
    draw_rules(svg, puzzle, {Layer::marks, Layer::margin});
}

/// A grid with the room for its outside clues, and the lines of text under it.
class Figure {
public:
    Figure(Shape shape, const PictureSettings& settings)
        : settings_(settings),
          rulebook_(shape, settings.variant),
          side_(shape.side()),
          extent_(text::extent_of(shape)) {
        if (side_ > max_picture_side)
            throw Error("a picture has at most " + std::to_string(max_picture_side) + " rows");
        if (!settings.weights.empty()) check_weights(settings.weights, shape);
        for (const Rule& rule : rulebook_.rules()) {
            if (rules::kind_of(rule).layer == rules::Layer::margin) margin_ = 0.7 * pitch;
        }
        if (!settings.has_legend) return;
        for (const std::string& line : text::legend_of(rulebook_)) add_note(line);
    }

    [[nodiscard]] double width() const { return at(extent_.column) + border + 2 * margin_; }
    [[nodiscard]] double height(bool has_caption) const {
        return at(extent_.row) + border + 2 * margin_ + note_height * static_cast<double>(notes_.size()) +
               (has_caption ? 0.7 * pitch : 0);
    }

    [[nodiscard]] PictureFrame frame() const {
        return {width(),
                border + margin_,
                pitch,
                extent_.row,
                extent_.column,
                digit_names(rulebook_.shape(), settings_.alphabet),
                text::legend_of(rulebook_)};
    }

    void draw(Svg& svg, const Grid& givens, const Grid& grid, const std::string& caption,
              const Annotation& annotation = {}) const {
        constexpr std::string_view ink = R"(fill="#111827")";
        const auto draw_inside = [&] {
            Canvas canvas(svg, side_, border);
            if (annotation.under) annotation.under(canvas);
            draw_grid(svg, {rulebook_, givens}, grid, settings_);
            if (annotation.over) annotation.over(canvas);
        };
        margin_ == 0 ? draw_inside() : svg.group(placed(margin_, margin_, 1), draw_inside);
        double top = at(extent_.row) + 2 * margin_;
        for (const auto& [indent, note] : notes_)
            svg.text(border + indent, top += note_height, note_size, note, R"(fill="#111827" text-anchor="start")");
        if (!caption.empty()) svg.text(width() / 2, top + 0.5 * pitch, 0.4 * pitch, caption, ink);
    }

    static std::string placed(double x, double y, double scale) {
        return "transform=\"translate(" + Svg::fixed(x) + ' ' + Svg::fixed(y) + ") scale(" +
               std::to_string(std::lround(1e4 * scale)) + "e-4)\"";
    }

private:
    static constexpr double note_size = 0.24 * pitch, note_height = 1.35 * note_size;
    /// The width of an average letter, with a little to spare.
    static constexpr double letter_width = 0.55 * note_size;

    /// It is wrapped at blanks where it has any.
    void add_note(std::string_view words) {
        for (double indent = 0; !words.empty(); indent = note_size) {
            const auto room = static_cast<std::size_t>((width() - 2 * border - indent) / letter_width);
            std::size_t end = words.size() <= room ? words.size() : std::min(words.rfind(' ', room), room);
            while (end < words.size() && (words[end] & 0xC0) == 0x80) ++end;
            notes_.emplace_back(indent, words.substr(0, end));
            words.remove_prefix(std::min(words.find_first_not_of(' ', end), words.size()));
        }
    }

    const PictureSettings& settings_;
    Rulebook rulebook_;
    int side_;
    Corner extent_;
    double margin_ = 0;
    std::vector<std::pair<double, std::string>> notes_;  // The lines of the legend, each with its indent.
};

}  // namespace

Point figure_size(Shape shape, const PictureSettings& settings) {
    const Figure figure(shape, settings);
    return {figure.width(), figure.height(false)};
}

PictureFrame frame_of(Shape shape, const PictureSettings& settings) { return Figure(shape, settings).frame(); }

void draw_figure(Svg& svg, const Grid& givens, const Grid& grid, const PictureSettings& settings,
                 const Annotation& annotation) {
    Figure(grid.shape(), settings).draw(svg, givens, grid, "", annotation);
}

std::string to_svg(const Grid& givens, const Grid& grid, const PictureSettings& settings) {
    const Figure figure(grid.shape(), settings);
    check_same_shape(givens, grid);
    const bool has_caption = !settings.caption.empty();
    Svg svg(figure.width(), figure.height(has_caption), has_caption ? settings.caption : "Sudoku");
    figure.draw(svg, givens, grid, settings.caption);
    return svg.document();
}

std::string to_svg_sheet(std::span<const Grid> puzzles, const PictureSettings& settings) {
    // A4 at 96 units to the inch, which is how browsers print.
    constexpr double page_width = 793, page_height = 1122, page_margin = 48, heading = 28;
    if (puzzles.empty()) throw Error("a sheet needs a puzzle");
    const Figure figure(puzzles.front().shape(), settings);
    const double width = figure.width() + pitch / 2;
    const double height = figure.height(true) + pitch / 4;
    const double top = page_margin + (settings.caption.empty() ? 0 : heading);
    const auto scale_with = [&](std::size_t columns) {
        const std::size_t rows = (puzzles.size() + columns - 1) / columns;
        return std::min((page_width - 2 * page_margin) / width / static_cast<double>(columns),
                        (page_height - top - page_margin) / height / static_cast<double>(rows));
    };
    std::size_t columns = 1;
    for (std::size_t tried = 2; tried <= puzzles.size(); ++tried) {
        if (scale_with(tried) > scale_with(columns)) columns = tried;
    }
    const double scale = scale_with(columns);
    const double left = (page_width - scale * (width * static_cast<double>(columns) - pitch / 2)) / 2;

    Svg svg(page_width, page_height, settings.caption.empty() ? "Sudoku" : settings.caption);
    if (!settings.caption.empty()) svg.text(page_width / 2, page_margin, 0.7 * heading, settings.caption);
    for (std::size_t number = 0; number < puzzles.size(); ++number) {
        check_same_shape(puzzles.front(), puzzles[number]);
        const std::size_t row = number / columns;
        svg.group(Figure::placed(left + scale * width * static_cast<double>(number % columns),
                                 top + scale * height * static_cast<double>(row), scale),
                  [&] { figure.draw(svg, puzzles[number], puzzles[number], std::to_string(number + 1)); });
    }
    return svg.document();
}

}  // namespace dlx::sudoku
