// Square tables that say something about each cell: its weight, its region or whether it is given.

#include <algorithm>
#include <map>
#include <sstream>

#include "common/text.hpp"
#include "dlx/sudoku/target.hpp"
#include "dlx/sudoku/text.hpp"
#include "text/lines.hpp"

namespace dlx::sudoku {
namespace {

using text::Line;

struct Entry {
    std::string word;
    std::size_t line;
};

/// The entries of one line, or none if it is a title or a border.
using Splitter = std::vector<std::string> (*)(const Line&);

/// The entries of a square table, which has a line for each row or stands on one line.
std::vector<Entry> read_square(std::string_view table, Splitter entries_of) {
    std::vector<Entry> entries;
    std::size_t width = 0;
    std::istringstream in{std::string(table)};
    for (text::Lines lines(in); lines.text(); lines.skip()) {
        if (lines.peek().is(Line::Kind::binary) || lines.is_piece()) throw text::unreadable_fault(lines.peek());
        std::vector<std::string> words = entries_of(lines.peek());
        if (words.empty()) continue;
        if (width == 0) width = words.size();
        if (words.size() != width) throw text::width_fault(lines.number(), words.size(), width);
        if (entries.size() >= width * std::min<std::size_t>(width, max_side) ||
            (width > max_side && !entries.empty())) {
            throw ReadError(lines.number(), "the table has more rows than columns, or is too large");
        }
        for (std::string& word : words) entries.push_back({std::move(word), lines.number()});
    }
    if (entries.empty()) throw ReadError(1, "no table found");
    if (entries.size() != width * width && (entries.size() != width || text::whole_root(width) == 0)) {
        throw ReadError(entries.back().line, "the table has " + std::to_string(entries.size() / width) + " rows of " +
                                                 std::to_string(width) + " cells");
    }
    return entries;
}

std::vector<std::string> weights_in(const Line& line) {
    const text::Words words = text::words_of(line.body());
    const auto is_number = [](std::string_view word) { return text::is_figure(word.back()) && word.size() < 20; };
    const std::ptrdiff_t numbers = std::ranges::count_if(words, is_number);
    if (2 * numbers <= std::ssize(words) || (numbers < 3 && text::is_letter(words.front().front()))) return {};
    std::vector<std::string> entries;
    for (const std::string_view word : words) {
        // An accountant's (5) is -5, so the brackets stay for the entry to be refused.
        const bool is_bracketed =
            word.data() != line.text.data() && word.data()[-1] == '(' && word.data()[word.size()] == ')';
        entries.emplace_back(is_bracketed ? std::string_view(word.data() - 1, word.size() + 2)
                                          : text::without_point(word));
    }
    return entries;
}

/// A character a cell. What stands between them is passed over, as is a border.
std::vector<std::string> marks_in(const Line& line) {
    constexpr std::string_view separators = " \t|+-,;\"";
    std::vector<std::string> marks;
    for (const char character : line.body()) {
        if (separators.find(character) == std::string_view::npos) marks.emplace_back(1, character);
    }
    return marks;
}

/// A row of regions is single characters, numbers, or groups in which some character repeats.
std::vector<std::string> regions_in(const Line& line) {
    const text::Words words = text::words_of(line.body());
    if (line.is_drawn() || words.empty()) return {};
    const auto is_label = [](std::string_view word) {
        return word.size() == 1 || (word.size() == 2 && text::is_figure(word.back()));
    };
    if (words.size() > 1 && std::ranges::all_of(words, is_label)) return {words.begin(), words.end()};

    std::vector<std::string> characters;
    for (const std::string_view word : words) {
        if (word.size() != words.front().size()) return {};
        for (const char character : word) characters.emplace_back(1, character);
    }
    const auto is_late = [&](const std::string& label) {
        return text::is_letter(label[0]) && text::letter_rank(label[0]) >= characters.size();
    };
    if (std::ranges::any_of(characters, is_late)) return {};
    return characters;
}

}  // namespace

std::vector<Cost> read_weights(std::string_view table) {
    std::vector<Cost> weights;
    for (const Entry& entry : read_square(table, weights_in)) {
        const std::optional<Cost> weight = to_number<Cost>(entry.word);
        if (!weight || *weight < -max_weight || *weight > max_weight) {
            throw ReadError(entry.line, "a weight must be an integer within " + std::to_string(max_weight) + " of 0");
        }
        weights.push_back(*weight);
    }
    return weights;
}

Grid read_pattern(std::string_view table) {
    std::vector<Digit> cells;
    for (const auto& [word, line] : read_square(table, marks_in)) {
        const bool is_given = word.find_first_of("xX*123456789") == 0;
        if (!is_given && word.find_first_of(".0_") != 0) {
            throw ReadError(line, "a pattern has x, * or a digit for a given, and a dot, 0 or _ for another cell");
        }
        cells.push_back(is_given ? 1 : 0);
    }
    const Shape shape = Shape::of_side(text::whole_root(cells.size()));
    return {shape, std::move(cells)};
}

Grid read_regions(std::string_view table) {
    const std::vector<Entry> entries = read_square(table, regions_in);
    const std::size_t side = text::whole_root(entries.size());
    std::map<std::string, Digit> numbers;
    std::vector<std::size_t> sizes(side + 1);
    std::vector<Digit> cells;
    for (const Entry& entry : entries) {
        const Digit region = numbers.try_emplace(entry.word, numbers.size() + 1).first->second;
        if (region > side) throw ReadError(entry.line, "there are more than " + std::to_string(side) + " regions");
        if (++sizes[region] > side) {
            throw ReadError(entry.line, "region " + entry.word + " has more than " + std::to_string(side) + " cells");
        }
        cells.push_back(region);
    }
    return {Shape::of_side(side), std::move(cells)};
}

}  // namespace dlx::sudoku
