// Grids saved from a spreadsheet, where an empty row or column may belong to a grid or lie around it.

#include <algorithm>
#include <utility>

#include "text/forms.hpp"

namespace dlx::sudoku::text {
namespace {

/// Bounds the memory of a sheet, which has to be seen whole: about 10,000 9×9 grids, or one of any size.
constexpr std::size_t most_fields = 1'000'000;

bool is_sheet_row(const Line& line) {
    return line.delimiter != 0 && (line.kind == Line::Kind::row || line.kind == Line::Kind::vacant);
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

}  // namespace

bool Sheet::starts(Lines& lines) {
    const std::size_t width = lines.peek().fields.size();
    if (!is_sheet_row(lines.peek()) || width > max_side + 1) return false;
    bool has_empty_fields = false;
    for (std::size_t distance = 0; distance < width && is_sheet_row(lines.peek(distance)); ++distance) {
        const Line& line = lines.peek(distance);
        if (writes_blanks(line)) return false;
        has_empty_fields |= line.fields.size() > line.marks.size();
    }
    return has_empty_fields;
}

Sheet::Sheet(Lines& lines, const ReadSettings& settings) {
    gather(lines);
    const auto is_vacant = [](const Line* row) { return row->marks.empty(); };
    if (rows_.size() != rows_.front()->fields.size() && std::ranges::all_of(rows_, is_vacant)) return;
    try {
        place_columns(settings);
        place_grids();
    } catch (const ParseError& error) {
        fault_ = error;
        starts_.clear();
    }
}

void Sheet::gather(Lines& lines) {
    const std::size_t width = lines.peek().fields.size();
    for (; is_sheet_row(lines.peek(line_count_)); ++line_count_) {
        const Line& line = lines.peek(line_count_);
        const bool is_between_grids = !rows_.empty() && rows_.size() % width == 0;
        const bool fits = line.fields.size() == width;
        if (is_between_grids && (line.after_gap || !fits || rows_.size() * width >= most_fields)) break;
        if (!fits && (line.after_gap || line.marks.empty())) break;
        rows_.push_back(&line);
    }
}

void Sheet::place_columns(const ReadSettings& settings) {
    const std::size_t width = rows_.front()->fields.size();
    std::size_t first = width;
    std::size_t last = 0;
    for (const Line* row : rows_) {
        if (row->fields.size() != width) {
            throw ParseError(row->number, "the row has " + std::to_string(row->fields.size()) +
                                              " fields, and the first has " + std::to_string(width));
        }
        first = std::min(first, written_span(*row).first);
        last = std::max(last, written_span(*row).second);
    }
    shape_ = shape_for(width, 0, settings);
    if (shape_ && (settings.shape || (is_usual(*shape_) && rows_.size() >= width))) return;
    const std::optional<Shape> trimmed = shape_for(last - std::min(first, last), 0, settings);
    if (trimmed && (!shape_ || is_usual(*trimmed))) {
        shape_ = trimmed;
        first_column_ = first;
    }
    if (!shape_) throw ParseError(rows_.front()->number, side_fault(width, settings));
}

/// Covers the written rows with as few grids as possible, once from each end, which gives each grid's range of starts.
void Sheet::place_grids() {
    const std::ptrdiff_t side = shape_.value_or(Shape()).side();
    const std::ptrdiff_t height = std::ssize(rows_);
    for (std::ptrdiff_t row = 0; row < height; ++row) {
        if (rows_[row]->marks.empty()) continue;
        starts_.push_back({.latest = row});
        row += side - 1;
    }
    if (starts_.empty()) starts_.emplace_back();

    std::ptrdiff_t row = height - 1;
    std::ptrdiff_t end = height;
    for (auto start = starts_.rbegin(); start != starts_.rend(); ++start, row -= side) {
        while (row > 0 && rows_[row]->marks.empty()) --row;
        start->earliest = row - side + 1;
        end = start->latest = std::min(start->latest, end - side);
    }
    end = 0;
    for (Start& start : starts_) {
        start.earliest = std::max(start.earliest, end);
        end = start.earliest + side;
        if (start.earliest <= start.latest) continue;
        throw ParseError(rows_.front()->number,
                         "the grid has " + std::to_string(height) + " rows of " + std::to_string(side) + " cells");
    }
}

bool Sheet::read(Lines& lines, const ReadSettings& settings, Puzzle& puzzle) {
    if (const std::optional<ParseError> fault = std::exchange(fault_, {})) throw ParseError(*fault);
    if (starts_.empty() || !shape_) {
        lines.skip(line_count_);
        return false;
    }
    const Start start = starts_.front();
    starts_.pop_front();
    const Line& first = *rows_[start.earliest];
    if (start.earliest != start.latest) {
        throw ParseError(first.number, "the grid could start here or at line " +
                                           std::to_string(rows_[start.latest]->number) +
                                           "; remove the empty rows around it, or write 0 in every blank");
    }
    std::vector<Mark> marks;
    std::vector<std::size_t> numbers;
    for (const Line* row : std::span(rows_).subspan(start.earliest, shape_->side())) {
        const auto fields = std::span(row->fields).subspan(first_column_, shape_->side());
        marks.insert(marks.end(), fields.begin(), fields.end());
        numbers.push_back(row->number);
    }
    decode({*shape_, marks, true, numbers}, settings, puzzle);

    Layout& layout = puzzle.layout;
    layout.separator = first.delimiter;
    if (layout.style == Layout::Style::line) {
        layout.style = Layout::Style::pattern;
        for (std::size_t cell = 1; cell <= marks.size(); ++cell) {
            layout.pattern += {'\0', cell % shape_->side() == 0 ? '\n' : first.delimiter};
        }
    }
    return true;
}

}  // namespace dlx::sudoku::text
