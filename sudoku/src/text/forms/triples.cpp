// `N K`, then K times `row column digit`: a stream of integers, in which line breaks mean nothing.

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <utility>
#include <vector>

#include "common/text.hpp"
#include "text/forms.hpp"

namespace dlx::sudoku::text {
namespace {

using Integers = std::vector<std::int64_t>;

constexpr std::int64_t largest_box = 64;
static_assert(largest_box * largest_box == max_side);
/// Larger magnitudes are held as this one.
constexpr std::int64_t huge = 99'999'999'999'999'999;

/// Appends the integers of a line. If it holds anything else, it appends none and returns false.
bool append_integers(std::string_view text, Integers& integers) {
    const std::size_t before = integers.size();
    for (std::size_t at = 0; at < text.size() && text[at] != '#';) {
        if (text[at] == ' ' || (!is_figure(text[at]) && is_separator(text[at]))) {
            ++at;
            continue;
        }
        const bool is_negative = text[at] == '-';
        const std::size_t start = at += is_negative ? 1 : 0;
        std::int64_t value = 0;
        for (; at < text.size() && is_figure(text[at]); ++at) value = std::min(10 * value + text[at] - '0', huge);
        if (at == start || (at < text.size() && text[at] == '-')) {
            integers.resize(before);
            return false;
        }
        integers.push_back(is_negative ? -value : value);
    }
    return true;
}

Integers integers_of(const Line& line) {
    Integers integers;
    append_integers(line.text, integers);
    return integers;
}

bool are_within(std::span<const std::int64_t> values, std::int64_t side) {
    return std::ranges::all_of(values, [&](std::int64_t value) { return value >= 1 && value <= side; });
}

bool has_holes(const Line& line) { return line.fields.size() > line.marks.size(); }

/// Whether the current line is `N K` alone. Two groups of cells, as in `120 050`, or two cells of a spreadsheet, are
/// followed by no triple.
bool is_header_line(const Text& text) {
    const Line& line = text[0];
    const Integers header = integers_of(line);
    if (header.size() != 2 || !line.is(Line::Kind::row)) return false;
    if (line.delimiter != 0) return header[1] == 0 && text[1].delimiter == 0;
    const Words words = words_of(line.text);
    const bool may_be_groups = words.size() == 2 && words[0].size() == words[1].size() && words[0].size() > 1;
    return !may_be_groups || integers_of(text[1]).size() == 3;
}

/// Whether a grid goes on, or starts, after the line at `distance`.
bool grid_follows(const Text& text, std::size_t distance) {
    const std::size_t width = text[distance].marks.size();
    std::size_t next = distance + 1;
    while (next < distance + 4 && (text[next].is_drawn() || text[next].is(Line::Kind::vacant))) ++next;
    const Line& line = text[next];
    if (text[distance].is(Line::Kind::title))
        return line.is(Line::Kind::puzzle) ||
               (line.is(Line::Kind::row) && std::max(line.marks.size(), line.fields.size()) >= shortest_row);
    return line.is(Line::Kind::row) && width >= shortest_row && line.marks.size() == width;
}

/// With other line breaks, the first integers could be titles or a grid's first row. They are triples if there are just
/// as many as they promise, all in range, and no grid follows. No row promises as many as `enough`.
bool keeps_promise(const Text& text) {
    constexpr std::size_t enough = 3 * max_side + 3;
    Integers values;
    for (std::size_t distance = 0;; ++distance) {
        const Line& line = text[distance];
        const std::size_t checked = std::max<std::size_t>(values.size(), 2);
        if (line.is(Line::Kind::end) || has_holes(line) || distance > enough || !append_integers(line.text, values))
            return false;
        if (values.empty() || values[0] < 2 || values[0] > largest_box) return false;
        if (values.size() < 2) continue;
        if (values[1] < 0 || !are_within(std::span(values).subspan(checked), values[0] * values[0])) return false;
        const std::size_t wanted = 2 + 3 * values[1];
        if (values.size() > wanted) return false;
        if (wanted == 2) return text.source.is_at_start && text[distance + 1].is(Line::Kind::end);
        if (values.size() == wanted) return !grid_follows(text, distance);
        if (values.size() >= enough) return true;
    }
}

/// Whether a file that starts here is integers that make no grid, so that a broken promise is what is wrong with it.
bool is_faulty_stream(const Text& text) {
    constexpr std::size_t enough = 64;
    const Integers first = integers_of(text[0]);
    if (first.size() > 2 && (first[0] < 2 || first[0] > largest_box || std::ranges::count(first, 0) > 1)) return false;
    std::size_t count = 0;
    bool is_under_titles = true;
    for (std::size_t distance = 0, above = 0; distance < enough && !text[distance].is(Line::Kind::end); ++distance) {
        const Line& line = text[distance];
        const std::size_t width = line.marks.size();
        const std::size_t integers = integers_of(line).size();
        const bool is_row = width >= shortest_row && (std::exchange(above, width) == width || line.delimiter != 0);
        const bool is_puzzle = line.is(Line::Kind::puzzle) || (width >= shortest_puzzle && whole_root(width) != 0);
        is_under_titles &= distance == 0 || text[distance - 1].is(Line::Kind::title);
        const bool is_header = is_under_titles && integers == 2 && line.is(Line::Kind::row);
        if (integers == 0 || has_holes(line) || is_row || is_puzzle || is_header) return false;
        count += integers;
        if (line.is(Line::Kind::overlong)) break;
    }
    return count >= 2;
}

std::string range_fault(const std::string& what, std::int64_t value, std::int64_t low, std::int64_t high) {
    const std::string written = std::abs(value) == huge ? "huge" : std::to_string(value);
    return what + " is " + written + ", but must be from " + std::to_string(low) + " to " + std::to_string(high);
}

std::string given_twice(std::int64_t row, std::int64_t column) {
    return "row " + std::to_string(row) + ", column " + std::to_string(column) + " is given twice";
}

/// Takes integers as they come. It reads on after a fault, so that a bad puzzle is one error.
class TripleStream {
public:
    TripleStream(Lines& lines, const ReadSettings& settings) : lines_(lines), first_line_(lines.number()) {
        for (; pending_.size() < 2 && append_integers(lines_.text().value_or("?"), pending_); lines_.skip())
            line_ = lines_.number();
        if (pending_.size() < 2)
            throw ReadError(first_line_, "expected N, the side of a box, and K, the number of givens");
        start(pending_[0], pending_[1], settings);
        pending_.erase(pending_.begin(), pending_.begin() + 2);
    }

    Puzzle read() {
        for (place_pending(); take_line(); place_pending()) lines_.skip();
        store_batch();
        if (fault_) throw ReadError(*fault_);
        if (found_ == promised_ && pending_.empty()) return std::move(puzzle_);
        throw ReadError(first_line_, std::to_string(promised_) + (promised_ == 1 ? " given" : " givens") +
                                         " promised, " + std::to_string(found_) + " found" +
                                         (pending_.empty() ? "" : " and part of another"));
    }

private:
    static constexpr std::size_t batch_size = 256;

    void start(std::int64_t box, std::int64_t promised, const ReadSettings& settings) {
        if (box < 2 || box > largest_box)
            return fail(first_line_, range_fault("N, the side of a box,", box, 2, largest_box));
        const std::int64_t side = box * box;
        if (promised < 0 || promised > side * side)
            return fail(line_, range_fault("K, the number of givens,", promised, 0, side * side));
        if (!shape_for(side, 0, settings)) return fail(first_line_, side_fault(first_line_, side, settings).what());
        puzzle_ = empty_puzzle(settings.shape.value_or(Shape(box, box)), first_line_, Layout::Style::numbers);
        promised_ = promised;
    }

    /// Returns false if the current line belongs to whatever comes next.
    bool take_line() {
        const std::optional<std::string_view> text = lines_.text();
        if (!text) return false;
        const std::size_t before = pending_.size();
        const bool is_whole = append_integers(*text, pending_) || append_integers(in_ascii(*text), pending_);
        const std::size_t added = pending_.size() - before;
        const bool goes_on = added == 3 || lines_.number() == line_;
        if (!goes_on && !belongs(is_whole, std::span(pending_).last(added))) {
            pending_.resize(before);
            return false;
        }
        line_ = lines_.number();
        last_added_ = added;
        if (!is_whole) {
            fail(line_, "expected three integers: a row, a column and a digit");
            ++found_;
        }
        return true;
    }

    /// For a line that is not one triple. Past the last given, only a lone integer under another is one too many.
    bool belongs(bool is_whole, std::span<const std::int64_t> added) {
        const bool fits = is_whole && are_within(added, puzzle_.grid.side());
        const bool is_adjacent = lines_.number() == line_ + 1;
        if (found_ >= promised_) return fits && is_adjacent && added.size() == 1 && last_added_ == 1;
        return fits || (is_adjacent && !lines_.peek().is(Line::Kind::puzzle));
    }

    void place_pending() {
        std::size_t at = 0;
        for (; at + 3 <= pending_.size(); at += 3, ++found_) {
            if (!fault_) place(std::span(pending_).subspan(at, 3));
        }
        pending_.erase(pending_.begin(), pending_.begin() + static_cast<std::ptrdiff_t>(at));
    }

    void place(std::span<const std::int64_t> triple) {
        static constexpr std::array names{"the row", "the column", "the digit"};
        const int side = puzzle_.grid.side();
        for (std::size_t part = 0; part < 3; ++part) {
            if (triple[part] < 1 || triple[part] > side)
                return fail(line_, range_fault(names[part], triple[part], 1, side));
        }
        batch_.push_back({{triple[0], triple[1], triple[2]}, line_});
        if (batch_.size() == batch_size) store_batch();
    }

    /// Givens come in any order, so most miss the cache. In a short loop those misses overlap.
    void store_batch() {
        for (const auto& [triple, line] : batch_) {
            if (std::exchange(puzzle_.grid.at(triple[0] - 1, triple[1] - 1), triple[2]) != 0 && !fault_)
                fault_.emplace(line, given_twice(triple[0], triple[1]));
        }
        batch_.clear();
    }

    void fail(std::size_t line, const std::string& cause) {
        store_batch();
        if (!fault_) fault_.emplace(line, cause);
    }

    Lines& lines_;
    std::size_t first_line_;
    std::size_t line_ = 0;  // The last that was taken, which added `last_added_` integers.
    std::size_t last_added_ = 0;
    Integers pending_;
    std::vector<std::pair<std::array<std::int64_t, 3>, std::size_t>> batch_;  // Triples, with their lines.
    Puzzle puzzle_;
    std::int64_t promised_ = 0;
    std::int64_t found_ = 0;
    std::optional<ReadError> fault_;
};

std::vector<Part> take_triples(Source& source) {
    std::vector<Part> parts;
    parts.push_back(part_of([&] { return TripleStream(source.lines, source.settings).read(); }));
    return parts;
}

}  // namespace

/// They may be millions of lines, so they are taken as they come, and their height is not known.
Reading read_triples(const Text& text) {
    if (text[0].is(Line::Kind::binary) || integers_of(text[0]).empty()) return {};
    if (text.asks_for(Form::triples) || keeps_promise(text)) return {Reading::Fit::yes, SIZE_MAX, {}, take_triples};
    if (!is_header_line(text) && !(text.source.is_at_start && is_faulty_stream(text))) return {};
    return {Reading::Fit::damaged, SIZE_MAX, {}, take_triples};
}

}  // namespace dlx::sudoku::text
