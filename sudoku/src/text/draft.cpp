// No form has a writer that keeps all that it reads. So several new texts are tried, and the reader judges them.

#include <algorithm>
#include <sstream>
#include <tuple>
#include <utility>

#include "common/ignorable.hpp"
#include "common/text.hpp"
#include "dlx/sudoku/candidates.hpp"
#include "dlx/sudoku/editing.hpp"
#include "grid/checks.hpp"
#include "text/picked_rule.hpp"
#include "text/rule_writer.hpp"

namespace dlx::sudoku {
namespace {

using TypedLines = std::vector<std::string>;

TypedLines lines_in(std::string_view text) {
    const std::vector<std::string_view> lines = lines_of(text);
    return {lines.begin(), lines.end()};
}

std::string text_of_lines(const auto& lines) {
    std::string text;
    for (const std::string_view line : lines) text.append(line) += '\n';
    return text;
}

/// A grid's line is that of its first row, but the frame above that is written with it.
std::size_t start_of_puzzle(std::string_view text, const Puzzle& puzzle) {
    std::string_view rest = text;
    for (std::size_t line = 1; line < puzzle.line && !rest.empty(); ++line) take_line(rest);
    text.remove_suffix(rest.size());
    const std::string& pattern = puzzle.layout.pattern;
    const std::string frame = pattern.substr(0, pattern.rfind('\n', pattern.find('\0')) + 1);
    return text.size() - (text.ends_with(frame) ? frame.size() : 0);
}

/// The first gives the size.
TypedLines rule_lines(const Puzzle& puzzle) { return lines_in(write_rules(variant_of(puzzle), puzzle.grid.shape())); }

/// What two texts of one puzzle have in common.
auto essence_of(const Puzzle& puzzle) {
    TypedLines rules = rule_lines(puzzle);
    std::ranges::sort(rules);
    return std::pair(rules, text::digits_left(puzzle.grid, puzzle.eliminated));
}

bool are_one_puzzle(const Puzzle& one, const Puzzle& other) {
    const auto parts = [](const Puzzle& each) {
        return std::tie(each.grid, each.eliminated, each.regions, each.rules);
    };
    return parts(one) == parts(other) || essence_of(one) == essence_of(other);
}

std::vector<Puzzle> puzzles_in(const std::string& text, const ReadSettings& settings) {
    std::istringstream in(text);
    Reader reader(in, settings);
    std::vector<Puzzle> puzzles;
    for (Puzzle next; reader.next(next);) puzzles.push_back(next);
    return puzzles;
}

bool is_sudoku_comment(std::string_view line) { return ignorable::is_comment(line, "#", "//"); }

std::string in_rows(const Puzzle& puzzle) {
    return write_draft(puzzle.grid, variant_of(puzzle), {Layout::Style::pretty, puzzle.layout.alphabet});
}

std::string in_one_line(const Puzzle& puzzle) {
    const Variant variant = variant_of(puzzle);
    return needs_rules(variant, puzzle.grid.shape()) ? write_puzzle(puzzle.grid, variant) : write_grid(puzzle.grid);
}

void require_only_comments(std::string_view text) {
    for (std::size_t number = 1; const std::string_view line : lines_of(text)) {
        if (!trim(line).empty() && !is_sudoku_comment(line)) throw ReadError(number, "no puzzle found");
        ++number;
    }
}

Puzzle under_rules(const Puzzle& puzzle, const TypedLines& rules) {
    try {
        Puzzle changed = Draft(text_of_lines(rules)).puzzle();
        if (changed.grid.filled_count() != 0 || !changed.eliminated.empty()) throw Error("that is not just a rule");
        changed.grid = Grid(changed.grid.shape(), {puzzle.grid.cells().begin(), puzzle.grid.cells().end()});
        changed.eliminated = puzzle.eliminated;
        return changed;
    } catch (const ReadError& error) {
        throw Error(error.what());  // Its line is none of the caller's.
    }
}

}  // namespace

Draft::Draft(std::string_view text, std::size_t index, const ReadSettings& settings)
    : text_(text_of_lines(lines_of(text))), settings_(settings) {
    std::istringstream in(text_);
    Reader reader(in, settings);
    std::size_t end = start_ = text_.size();
    puzzle_.layout.style = Layout::Style::pretty;
    for (Puzzle next; reader.next(next); ++puzzle_count_) {
        if (puzzle_count_ <= index) puzzle_ = next;
        if (puzzle_count_ == index + 1) end = start_of_puzzle(text_, next);
    }
    if (puzzle_count_ == 0) require_only_comments(text_);
    if (puzzle_count_ > 0) start_ = start_of_puzzle(text_, puzzle_);
    lines_ = text_.substr(start_, end - start_);
    puzzle_count_ = std::max<std::size_t>(puzzle_count_, 1);
    index_ = std::min(index, puzzle_count_ - 1);
}

std::vector<std::string> Draft::rules() const {
    if (puzzle_.grid.shape().digit_count() > max_side_with_rules) return {};
    const TypedLines lines = rule_lines(puzzle_);
    return {lines.begin() + 1, lines.end()};
}

std::string Draft::with_digit(std::span<const std::uint32_t> cells, Digit digit) const {
    check_cells(cells, puzzle_.grid.shape());
    Puzzle wanted = puzzle_;
    for (const Cell cell : cells) {
        wanted.grid.cells()[cell] = digit;
        std::erase_if(wanted.eliminated, [&](Placement mark) { return mark.cell == cell; });
    }
    check_digits(wanted.grid);
    // A remark may follow the last row.
    const auto rows_of = [&](const Puzzle& puzzle) {
        std::string rows = write_grid(puzzle.grid, puzzle_.layout, puzzle_.regions);
        rows.pop_back();
        return rows;
    };
    std::string edited = lines_;
    replace_all(edited, rows_of(puzzle_), rows_of(wanted));
    return rewritten(wanted, edited);
}

std::string Draft::with_rule(std::string_view name, std::string_view value,
                             std::span<const std::uint32_t> cells) const {
    const Shape shape = puzzle_.grid.shape();
    check_cells(cells, shape);
    TypedLines rules = rule_lines(puzzle_);
    TypedLines edited = lines_in(lines_);
    const auto last_rule = std::find_first_of(edited.rbegin(), edited.rend(), rules.begin(), rules.end());
    rules.push_back(text::type_picked_rule(name, std::string(value), {cells.begin(), cells.end()}, shape));
    edited.insert(last_rule.base(), rules.back());
    return rewritten(under_rules(puzzle_, rules), text_of_lines(edited));
}

std::string Draft::without_rule(std::string_view rule) const {
    TypedLines rules = rule_lines(puzzle_);
    if (std::erase(rules, rule) == 0) throw Error("the puzzle has no rule " + quote(rule));
    TypedLines edited = lines_in(lines_);
    std::erase(edited, rule);
    const Puzzle wanted = under_rules(puzzle_, rules);
    if (are_one_puzzle(wanted, puzzle_)) throw Error("a grid of this size cannot do without " + quote(rule));
    return rewritten(wanted, text_of_lines(edited));
}

std::string Draft::with_lines(std::string_view lines) const {
    return std::string(text_).replace(start_, lines_.size(), lines);
}

std::string Draft::rewritten(const Puzzle& wanted, const std::string& edited_lines) const {
    std::vector<Puzzle> all = puzzles_in(text_, settings_);
    all.resize(puzzle_count_);
    all[index_] = wanted;
    const auto reads_back = [&](const std::string& text) {
        try {
            return std::ranges::equal(puzzles_in(text, settings_), all, are_one_puzzle);
        } catch (const Error&) {
            return false;
        }
    };
    if (std::string text = with_lines(edited_lines); reads_back(text)) return text;

    TypedLines comments = lines_in(lines_);
    std::erase_if(comments, [](const std::string& line) { return !is_sudoku_comment(line); });
    const bool has_rows = puzzle_.layout.style != Layout::Style::line && wanted.grid.shape() == puzzle_.grid.shape();
    const std::string tall = has_rows ? write_draft(wanted.grid, variant_of(wanted), puzzle_.layout) : in_rows(wanted);
    const std::string flat = in_one_line(wanted);
    const bool is_list_of_lines = puzzle_count_ > 1 && !has_rows;
    for (const std::string& lines : {is_list_of_lines ? flat : tall, tall + '\n', '\n' + tall + '\n', flat}) {
        std::string text = with_lines(text_of_lines(comments) + lines);
        if (reads_back(text)) return text;
    }
    for (const auto write : {puzzle_count_ > 1 ? in_one_line : in_rows, in_rows, in_one_line}) {
        std::string text;
        for (const Puzzle& puzzle : all) text.append(text.empty() || write != in_rows ? "" : "\n") += write(puzzle);
        if (reads_back(text)) return text;
    }
    throw Error("this text cannot hold the changed puzzle");
}

std::string write_draft(const Grid& grid, const Variant& variant, const Layout& layout) {
    const Shape shape = grid.shape();
    if (variant.eliminated.empty()) {
        const std::string rules = needs_rules(variant, shape) ? write_rules(variant, shape) : "";
        return rules + write_grid(grid, layout, variant.regions);
    }
    const std::vector<DigitSet> left = text::digits_left(grid, variant.eliminated);
    std::vector<Placement> candidates;
    for (Cell cell = 0; cell < left.size(); ++cell) {
        for (Digit digit = 1, last = shape.digit_count(); digit <= last && !shape.is_hole(cell); ++digit) {
            if (has_digit(left[cell], digit)) candidates.push_back({cell, digit});
        }
    }
    return write_candidate_grid(candidates, shape, variant);
}

}  // namespace dlx::sudoku
