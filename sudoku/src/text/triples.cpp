// `N K`, then K lines of `row column digit`.

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "common/text.hpp"
#include "text/forms.hpp"

namespace dlx::sudoku::text {
namespace {

constexpr std::int64_t largest_box = 64;
static_assert(largest_box * largest_box == max_side);

/// The integers on a line that holds up to three and nothing else.
struct Integers {
    static constexpr int not_integers = -1;
    /// Larger magnitudes are held as this one.
    static constexpr std::int64_t ceiling = 99'999'999'999'999'999;

    explicit Integers(std::string_view text) {
        for (std::size_t at = 0; at < text.size() && text[at] != '#';) {
            if (text[at] == ' ' || (!is_figure(text[at]) && is_separator(text[at]))) {
                ++at;
                continue;
            }
            if (!is_figure(text[at]) && text.substr(at).starts_with(no_break_space)) {
                at += no_break_space.size();
                continue;
            }
            const bool is_negative = text[at] == '-';
            const std::size_t start = at += is_negative ? 1 : 0;
            std::int64_t value = 0;
            for (; at < text.size() && is_figure(text[at]); ++at)
                value = std::min(10 * value + text[at] - '0', ceiling);
            if (at == start || count == std::ssize(values) || (at < text.size() && text[at] == '-')) {
                count = not_integers;
                return;
            }
            values[count++] = is_negative ? -value : value;
        }
    }

    std::array<std::int64_t, 3> values{};
    int count = 0;
};

std::string range_fault(const std::string& what, std::int64_t value, std::int64_t low, std::int64_t high) {
    const std::string written = std::abs(value) == Integers::ceiling ? "huge" : std::to_string(value);
    return what + " is " + written + ", but must be from " + std::to_string(low) + " to " + std::to_string(high);
}

/// Puts triples in a grid and keeps the first fault. It works in batches, so that the cache misses overlap.
class Placer {
public:
    explicit Placer(Grid& grid) : grid_(grid), side_(grid.side()) {}

    void add(const Integers& triple, std::size_t line) {
        const auto [row, column, digit] = triple.values;
        if (triple.count != 3 || std::min({row, column, digit}) < 1 || std::max({row, column, digit}) > side_) {
            place_batch();
            if (!fault_) fault_.emplace(line, fault_of(triple));
            return;
        }
        batch_[size_++] = {&grid_.at(row - 1, column - 1), static_cast<Digit>(digit), line};
        if (size_ == batch_.size()) place_batch();
    }

    /// Throws the first fault, if there was any.
    void finish() {
        place_batch();
        if (fault_) throw ParseError(*fault_);
    }

private:
    struct Given {
        Digit* cell;
        Digit digit;
        std::size_t line;
    };

    void place_batch() {
        for (const Given& given : std::span(batch_).first(std::exchange(size_, 0))) {
            if (std::exchange(*given.cell, given.digit) == 0 || fault_) continue;
            const std::ptrdiff_t cell = given.cell - grid_.cells().data();
            fault_.emplace(given.line, "row " + std::to_string(cell / side_ + 1) + ", column " +
                                           std::to_string(cell % side_ + 1) + " is given twice");
        }
    }

    [[nodiscard]] std::string fault_of(const Integers& triple) const {
        const std::array names{"the row", "the column", "the digit"};
        for (std::size_t part = 0; part < names.size() && triple.count == 3; ++part) {
            const std::int64_t value = triple.values[part];
            if (value < 1 || value > side_) return range_fault(names[part], value, 1, side_);
        }
        return "expected three integers: a row, a column and a digit";
    }

    Grid& grid_;
    int side_;
    std::array<Given, 128> batch_{};
    std::size_t size_ = 0;
    std::optional<ParseError> fault_;
};

std::string header_fault(std::int64_t box, std::int64_t promised, const ReadSettings& settings) {
    if (box < 2 || box > largest_box) return range_fault("N, the side of a box,", box, 2, largest_box);
    const std::int64_t side = box * box;
    if (promised < 0 || promised > side * side)
        return range_fault("K, the number of givens,", promised, 0, side * side);
    return shape_for(side, 0, settings) ? "" : side_fault(side, settings);
}

/// Passes any further triples, and says how many there were.
std::int64_t skip_triples(Lines& lines) {
    std::int64_t count = 0;
    for (; Integers(lines.text().value_or("")).count == 3; lines.skip()) ++count;
    return count;
}

}  // namespace

bool starts_triples(Lines& lines) {
    const std::string& text = lines.peek().text;
    const Line::Kind kind = lines.peek().kind;
    if (Integers(text).count != 2 || kind == Line::Kind::title || kind == Line::Kind::puzzle) return false;
    // Two groups of cells, as in `120 050`, or two cells of a spreadsheet, are followed by no triple.
    const std::vector<std::string_view> words = words_of(text);
    const bool may_be_groups = words.size() == 2 && words[0].size() == words[1].size() && words[0].size() > 1;
    if (lines.peek().delimiter != 0) return Integers(text).values[1] == 0 && lines.peek(1).delimiter == 0;
    return !may_be_groups || Integers(lines.peek(1).text).count == 3;
}

void read_triples(Lines& lines, const ReadSettings& settings, Puzzle& puzzle) {
    const Integers header(lines.peek().text);
    const std::size_t header_line = lines.peek().number;
    const std::int64_t box = header.values[0];
    const std::int64_t promised = header.values[1];
    lines.skip();
    if (const std::string cause = header_fault(box, promised, settings); !cause.empty()) {
        skip_triples(lines);
        throw ParseError(header_line, cause);
    }
    reset(puzzle, settings.shape.value_or(Shape(box, box)), header_line);
    std::ranges::fill(puzzle.grid.cells(), 0);
    puzzle.layout.style = Layout::Style::numbers;

    Placer placer(puzzle.grid);
    std::int64_t found = 0;
    for (std::optional<std::string_view> text; found < promised && (text = lines.text()); lines.skip()) {
        const Integers triple(*text);
        if (triple.count == 0) continue;
        if (triple.count != 3 && (lines.after_gap() || lines.peek().kind == Line::Kind::puzzle)) break;
        ++found;
        placer.add(triple, lines.number());
    }
    found += skip_triples(lines);
    placer.finish();
    if (found != promised) {
        throw ParseError(header_line, std::to_string(promised) + (promised == 1 ? " given" : " givens") +
                                          " promised, " + std::to_string(found) + " found");
    }
}

}  // namespace dlx::sudoku::text
