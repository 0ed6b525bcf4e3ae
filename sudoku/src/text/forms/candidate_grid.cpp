// Nine groups of candidates a row, in a frame or not. In an .sdx file, a `u` comes before a digit that the user placed.

#include <algorithm>
#include <vector>

#include "common/text.hpp"
#include "text/forms.hpp"

namespace dlx::sudoku::text {
namespace {

constexpr std::size_t longest_line = 2000;

/// Different digits, or nine places as in `1.3..6...`.
bool is_group(std::string_view word) {
    if (word.size() == 2 && word.front() == 'u') word.remove_prefix(1);
    const auto is_new = [&](char digit) { return is_digit(digit) && std::ranges::count(word, digit) == 1; };
    const auto is_placed = [](char place, char digit) { return place == digit || place == '.'; };
    return std::ranges::all_of(word, is_new) ||
           (std::ranges::equal(word, std::string_view("123456789"), is_placed) && std::ranges::any_of(word, is_digit));
}

bool is_several(std::string_view word) {
    return word.size() > 1 && is_group(word) && (word.front() == 'u' || std::ranges::count_if(word, is_digit) > 1);
}

/// About nine words that are groups, but for a slip or two. Nine shuffled groups of nine are a solution on one line,
/// groups that are all of three may be packed triples, and a wide spreadsheet's row may hold as few numbers.
bool could_be_row(const Line& line) {
    if (line.text.size() > longest_line || line.fields.size() > 11) return false;
    const Words words = words_of(line.body());
    if (words.size() < 7 || words.size() > 11) return false;
    const auto is_shuffled = [](std::string_view word) {
        return word.size() == 9 && std::ranges::all_of(word, is_digit) && !std::ranges::is_sorted(word);
    };
    const std::ptrdiff_t slips = std::ssize(words) - std::ranges::count_if(words, is_group);
    return slips <= (std::ranges::all_of(words, is_three_digits) ? 0 : 2) && std::ranges::none_of(words, is_shuffled);
}

/// How far from the current line the rows are: up to nine, or one that holds all cells.
std::vector<std::size_t> candidate_rows(const Text& text) {
    if (candidate_groups(text[0]).size() == 81) return {0};
    std::vector<std::size_t> rows;
    for (std::size_t distance = 0; rows.size() < 9 && distance < 27; ++distance) {
        const Line& line = text[distance];
        if (could_be_row(line)) {
            rows.push_back(distance);
        } else if (rows.empty() || !(line.is_drawn() || line.is(Line::Kind::vacant))) {
            break;
        }
    }
    return rows;
}

}  // namespace

Words candidate_groups(const Line& line) {
    if (line.text.size() > longest_line) return {};
    Words groups = words_of(line.body());
    if (!std::ranges::all_of(groups, is_group)) groups.clear();
    return groups;
}

Reading read_candidate_grid(const Text& text) {
    if (!allows_nine(text.settings)) return {};
    const std::vector<std::size_t> rows = candidate_rows(text);
    std::size_t cells = 0;
    bool has_choice = false;
    for (const std::size_t row : rows) {
        const Words groups = words_of(text[row].body());
        cells += groups.size();
        has_choice |= std::ranges::any_of(groups, is_several);
    }
    if (text.asks_for(Form::candidates) ? cells == 0 : !has_choice || cells <= 81 / 2) return {};
    return attempt(rows.back() + 1, [&] {
        const bool is_framed = text[0].text.find('|') != std::string::npos;
        Puzzle puzzle = empty_puzzle(text.settings.shape.value_or(Shape()), text[0].number,
                                     is_framed ? Layout::Style::pretty : Layout::Style::numbers);
        std::uint32_t cell = 0;
        for (const std::size_t row : rows) {
            const Words groups = words_of(text[row].body());
            if (const auto slip = std::ranges::find_if_not(groups, is_group); slip != groups.end())
                throw ReadError(text[row].number, quote(*slip) + " is not a group of different digits");
            if (groups.size() % 9 != 0) throw width_fault(text[row].number, groups.size(), 9);
            for (const std::string_view group : groups) set_candidates(puzzle, cell++, group);
        }
        if (cell != 81) throw height_fault(text[0].number, rows.size(), 9);
        return puzzle;
    });
}

}  // namespace dlx::sudoku::text
