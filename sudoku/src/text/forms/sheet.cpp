// Grids saved from a spreadsheet, where an empty row or column may belong to a grid or lie around it.

#include <algorithm>
#include <utility>

#include "common/text.hpp"
#include "text/forms.hpp"

namespace dlx::sudoku::text {
namespace {

/// Bounds the memory of a sheet, which has to be seen whole: about 10,000 9×9 grids, or one of any size.
constexpr std::size_t most_fields = 1'000'000;

bool is_sheet_row(const Line& line) {
    return line.delimiter != 0 && (line.is(Line::Kind::row) || line.is(Line::Kind::vacant));
}

bool is_written(Mark mark) { return mark != no_mark; }

/// The columns from the first written field to just past the last.
std::pair<std::size_t, std::size_t> written_span(const Line& line) {
    const std::vector<Mark>& fields = line.fields;
    return {std::ranges::find_if(fields, is_written) - fields.begin(),
            fields.rend() - std::find_if(fields.rbegin(), fields.rend(), is_written)};
}

/// Whether the row writes its blanks out, so that any empty fields are mere padding.
bool writes_blanks(const Line& line) {
    const auto [first, last] = written_span(line);
    const bool has_holes = line.delimiter != '\t' && last > first + line.marks.size();
    const bool has_letter_x = line.fields.size() >= 24;
    return !has_holes && std::ranges::any_of(line.marks, [&](Mark mark) {
        return mark == '0' || mark == first_number || (is_blank(mark) && !(has_letter_x && is_letter(mark)));
    });
}

/// Sides at which a sheet's width can be trusted not to include a margin.
bool is_usual(Shape shape) { return shape.box_width() - shape.box_height() <= 1; }

std::size_t sheet_height(const Text& text) {
    const std::size_t width = text[0].fields.size();
    std::size_t height = 0;
    for (; is_sheet_row(text[height]); ++height) {
        const Line& line = text[height];
        const bool is_between_grids = height != 0 && height % width == 0;
        const bool fits = line.fields.size() == width;
        if (is_between_grids && (line.after_gap || !fits || height * width >= most_fields)) break;
        if (!fits && (line.after_gap || line.marks.empty())) break;
    }
    return height;
}

/// The shape of the grids, and the column at which they start.
std::pair<Shape, std::size_t> place_columns(std::span<const Line> rows, const ReadSettings& settings) {
    const std::size_t width = rows.front().fields.size();
    std::size_t first = width;
    std::size_t last = 0;
    for (const Line& row : rows) {
        if (row.fields.size() != width) {
            throw ReadError(row.number, "the row has " + std::to_string(row.fields.size()) +
                                            " fields, and the first has " + std::to_string(width));
        }
        first = std::min(first, written_span(row).first);
        last = std::max(last, written_span(row).second);
    }
    const std::optional<Shape> whole = shape_for(width, 0, settings);
    if (whole && (settings.shape || (is_usual(*whole) && rows.size() >= width))) return {*whole, 0};
    const std::optional<Shape> trimmed = shape_for(last - std::min(first, last), 0, settings);
    if (trimmed && (!whole || is_usual(*trimmed))) return {*trimmed, first};
    if (!whole) throw side_fault(rows.front().number, width, settings);
    return {*whole, 0};
}

/// The earliest and latest row at which a grid could start.
struct Start {
    std::ptrdiff_t earliest = 0;
    std::ptrdiff_t latest = 0;
};

/// Covers the written rows with as few grids as possible, once from each end, which gives each grid's range of starts.
std::vector<Start> place_grids(std::span<const Line> rows, std::ptrdiff_t side) {
    std::vector<Start> starts;
    const std::ptrdiff_t height = std::ssize(rows);
    for (std::ptrdiff_t row = 0; row < height; ++row) {
        if (rows[row].marks.empty()) continue;
        starts.push_back({.latest = row});
        row += side - 1;
    }
    if (starts.empty()) starts.emplace_back();

    std::ptrdiff_t row = height - 1;
    std::ptrdiff_t end = height;
    for (auto start = starts.rbegin(); start != starts.rend(); ++start, row -= side) {
        while (row > 0 && rows[row].marks.empty()) --row;
        start->earliest = row - side + 1;
        end = start->latest = std::min(start->latest, end - side);
    }
    end = 0;
    for (Start& start : starts) {
        start.earliest = std::max(start.earliest, end);
        end = start.earliest + side;
        if (start.earliest > start.latest) throw height_fault(rows.front().number, height, side);
    }
    return starts;
}

Puzzle parse_sheet_grid(std::span<const Line> rows, Start start, Shape shape, std::size_t column,
                        const ReadSettings& settings) {
    const Line& first = rows[start.earliest];
    if (start.earliest != start.latest) {
        throw ReadError(first.number, "the grid could start here or at line " +
                                          std::to_string(rows[start.latest].number) +
                                          "; remove the empty rows around it, or write 0 in every blank");
    }
    std::vector<Mark> marks;
    std::vector<std::size_t> numbers;
    std::string pattern;
    for (const Line& row : rows.subspan(start.earliest, shape.side())) {
        for (const Mark mark : std::span(row.fields).subspan(column, shape.side())) {
            marks.push_back(mark);
            pattern += {'\0', first.delimiter};
        }
        pattern.back() = '\n';
        numbers.push_back(row.number);
    }
    Puzzle puzzle = decode({shape, marks, true, numbers}, settings);
    puzzle.layout.separator = first.delimiter;
    use_pattern(puzzle, std::move(pattern));
    return puzzle;
}

/// Whether the first rows leave fields empty, and write no blank out.
bool leaves_blanks_empty(const Text& text) {
    bool has_empty_fields = false;
    for (std::size_t row = 0; row < text[0].fields.size() && is_sheet_row(text[row]); ++row) {
        if (writes_blanks(text[row])) return text.asks_for(Form::sheet);
        has_empty_fields |= text[row].fields.size() > text[row].marks.size();
    }
    return has_empty_fields;
}

}  // namespace

Reading read_sheet(const Text& text) {
    if (!is_sheet_row(text[0]) || text[0].fields.size() > max_side + 1 || !leaves_blanks_empty(text)) return {};
    Reading reading{Reading::Fit::yes, sheet_height(text)};
    std::vector<Line> rows;
    for (std::size_t row = 0; row < reading.height; ++row) rows.push_back(text[row]);
    const auto is_vacant = [](const Line& row) { return row.marks.empty(); };
    if (rows.size() != rows.front().fields.size() && std::ranges::all_of(rows, is_vacant)) return reading;
    try {
        const std::pair<Shape, std::size_t> columns = place_columns(rows, text.settings);
        for (const Start start : place_grids(rows, columns.first.side())) {
            reading.parts.push_back(
                part_of([&] { return parse_sheet_grid(rows, start, columns.first, columns.second, text.settings); }));
        }
    } catch (const ReadError& error) {
        return damaged(reading.height, error);
    }
    return reading;
}

}  // namespace dlx::sudoku::text
