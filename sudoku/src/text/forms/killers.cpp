// Killers with a code for each cell.

#include <algorithm>
#include <map>

#include "common/text.hpp"
#include "text/forms.hpp"

namespace dlx::sudoku::text {
namespace {

constexpr unsigned cage_numbers = 256;

/// Gathers the cells of each cage.
class Cages {
public:
    Cages(Shape shape, std::size_t line) : shape_(shape), statements_{{line, "size", {std::to_string(shape.side())}}} {}

    void add(std::size_t cage, std::size_t sum, Cell cell) {
        const std::size_t line = statements_.front().line;
        const auto [entry, is_new] = places_.emplace(cage, statements_.size());
        if (is_new) statements_.push_back({line, "cage", {std::to_string(sum)}});
        std::vector<std::string>& words = statements_[entry->second].arguments;
        words.push_back(rules::cell_name(cell, shape_));
        if (words[0] == std::to_string(sum)) return;
        throw ReadError(line, words.back() + " gives its cage the sum " + std::to_string(sum) + ", and " + words[1] +
                                  " gave it " + words[0]);
    }

    Puzzle finish(bool has_diagonals, std::string_view remark, const ReadSettings& settings) {
        const std::size_t line = statements_.front().line;
        if (has_diagonals) statements_.insert(statements_.begin() + 1, {line, "diagonal"});
        Puzzle puzzle = puzzle_of(statements_, {}, settings);
        puzzle.remark = remark;
        return puzzle_of(read_remark(remark, line, &puzzle), puzzle, settings);
    }

private:
    Shape shape_;
    Statements statements_;
    std::map<std::size_t, std::size_t> places_;
};

/// The cell with the sum, to which the arrows lead from `cell`, or a number outside the grid.
int head_of_cage(std::string_view codes, int cell, std::size_t line) {
    static constexpr std::string_view arrows = "`^'< >,v.";
    for (std::size_t steps = 0; steps <= codes.size(); ++steps) {
        if (cell < 0 || cell >= std::ssize(codes) || arrows.find(codes[cell]) == std::string_view::npos) return cell;
        const int arrow = static_cast<int>(arrows.find(codes[cell]));
        cell += (arrow / 3 - 1) * Shape().side() + arrow % 3 - 1;
    }
    throw ReadError(line, "the arrows of this killer run in a circle");
}

}  // namespace

/// JSudoku's `3x3::k:`, or `3x3:d:k:` with diagonals, and then 256 × sum + cage for each cell.
Reading read_jsudoku(const Text& text) {
    const std::string_view line = trim(text[0].text);
    if (line.size() < 6 || !is_digit(line[0]) || line[1] != 'x' || !is_digit(line[2])) return {};
    if (!line.substr(3).starts_with("::k") && !line.substr(3).starts_with(":d:k")) return {};
    const bool may_go_on = line.back() != ':' && !text.is_silent(1) && text[1].text.ends_with(':');
    if (may_go_on && text[1].text.find_first_not_of("0123456789: ") == std::string::npos)
        return damaged(2, {text[0].number, "the killer goes on in the next line; join the two"});
    return attempt(1, [&] {
        const std::size_t number = text[0].number;
        const std::size_t start = line.find('k') + 1;
        const std::size_t end = std::min(line.find_first_not_of("0123456789: ", start), line.size());
        const Words codes = split(line.substr(start, end - start), ": ");
        const Shape shape = Shape::of_side((line[0] - '0') * (line[2] - '0'));
        if (codes.size() != shape.cell_count()) {
            throw ReadError(number, "the killer has " + std::to_string(codes.size()) + " cells, not " +
                                        std::to_string(shape.cell_count()));
        }
        Cages cages(shape, number);
        for (Cell cell = 0; cell < codes.size(); ++cell) {
            const std::optional<unsigned> code = to_number<unsigned>(codes[cell]);
            if (!code) throw ReadError(number, quote(codes[cell]) + " is not the number of a cage");
            if (*code >= cage_numbers) cages.add(*code % cage_numbers, *code / cage_numbers, cell);
        }
        return cages.finish(line[4] == 'd', line.substr(end), text.settings);
    });
}

/// ISS's short form, on one line or nine: each cell is its cage's sum, or an arrow towards that.
Reading read_short_killer(const Text& text) {
    static constexpr std::string_view sums = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij";
    const auto is_arrow = [](char code) { return code == '<' || code == '>' || code == '^' || code == 'v'; };
    const auto is_code = [&](char code) {
        return is_arrow(code) || sums.find(code) != std::string_view::npos ||
               std::string_view("`',.").find(code) != std::string_view::npos;
    };
    const std::size_t cells = Shape().cell_count();
    std::string codes;
    std::string_view line;
    std::size_t height = 0;
    while (codes.size() < cells && (height == 0 || line.empty())) {
        line = trim(text[height++].text);
        const std::size_t width = std::ranges::find_if_not(line, is_code) - line.begin();
        if (width != cells && width * width != cells) return {};
        codes += line.substr(0, width);
        line.remove_prefix(width);
        if (std::ranges::none_of(codes, is_arrow)) return {};
    }
    if (codes.size() != cells || std::ranges::count_if(codes, is_arrow) < Shape().side()) return {};
    return attempt(height, [&] {
        Cages cages(Shape(), text[0].number);
        for (int cell = 0; cell < std::ssize(codes); ++cell) {
            const int head = head_of_cage(codes, cell, text[0].number);
            if (head >= 0 && head < std::ssize(codes)) {
                cages.add(head, sums.find(codes[head]), cell);
            } else if (codes[cell] != '.') {
                throw ReadError(text[0].number,
                                "the arrow at " + rules::cell_name(cell, Shape()) + " leads off the grid");
            }
        }
        return cages.finish(false, line, text.settings);
    });
}

}  // namespace dlx::sudoku::text
