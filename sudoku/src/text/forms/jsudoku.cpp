// JSudoku's killers: `3x3::k:`, or `3x3:d:k:` with diagonals, and then 256 × sum + cage for each cell.

#include <algorithm>
#include <map>

#include "common/text.hpp"
#include "text/forms.hpp"
#include "text/statements.hpp"

namespace dlx::sudoku::text {
namespace {

constexpr unsigned cage_numbers = 256;

/// `cage` holds a sum, and then the cells that gave it.
std::string two_sums(const std::string& cell, const std::string& sum, const std::vector<std::string>& cage) {
    return cell + " gives its cage the sum " + sum + ", and " + cage[1] + " gave it " + cage.front();
}

}  // namespace

bool is_jsudoku(Source& source) {
    const std::string_view text = trim(source.lines.peek().text);
    if (text.size() < 7 || !is_digit(text[0]) || text[1] != 'x' || !is_digit(text[2])) return false;
    return text.substr(3).starts_with("::k:") || text.substr(3).starts_with(":d:k:");
}

void read_jsudoku(Source& source) {
    const Line line = source.lines.take();
    const std::string_view text = trim(line.text);
    const std::size_t start = text.find("k:") + 2;
    const std::size_t end = std::min(text.find_first_of("\t,;#", start), text.size());
    const Words codes = split(text.substr(start, end - start), ": ");
    const int side = (text[0] - '0') * (text[2] - '0');
    const Shape shape = Shape::of_side(side);
    if (codes.size() != shape.cell_count()) {
        throw ReadError(line.number, "the killer has " + std::to_string(codes.size()) + " cells, not " +
                                         std::to_string(shape.cell_count()));
    }

    std::vector<Statement> statements{{line.number, "size", {std::to_string(side)}}};
    if (text[4] == 'd') statements.push_back({line.number, "diagonal"});
    std::map<unsigned, std::size_t> statement_of_cage;
    for (Cell cell = 0; cell < codes.size(); ++cell) {
        const std::string name = rules::cell_name(cell, shape);
        const std::optional<unsigned> code = to_number<unsigned>(codes[cell]);
        if (!code) throw ReadError(line.number, quote(codes[cell]) + ", at " + name + ", is not the number of a cage");
        if (*code < cage_numbers) continue;
        const std::string sum = std::to_string(*code / cage_numbers);
        const auto [entry, is_new] = statement_of_cage.emplace(*code % cage_numbers, statements.size());
        if (is_new) statements.push_back({line.number, "cage", {sum}});
        std::vector<std::string>& cage = statements[entry->second].arguments;
        if (cage.front() != sum) throw ReadError(line.number, two_sums(name, sum, cage));
        cage.push_back(name);
    }
    Puzzle puzzle = puzzle_of(statements, {}, source.settings);
    puzzle.remark = text.substr(end);
    source.add(std::move(puzzle));
}

}  // namespace dlx::sudoku::text
