// A game in progress, which is one puzzle as it now stands: SadMan's `[Puzzle]` and `[State]`, or Simple Sudoku's
// givens, perhaps the digits so far, and then the candidates.

#include <algorithm>
#include <string>
#include <vector>

#include "common/text.hpp"
#include "text/forms.hpp"

namespace dlx::sudoku::text {
namespace {

constexpr std::size_t most_lines = 64;

bool is_section(const Line& line, std::string_view name) {
    const Words words = words_of(line.body());
    return trim(line.text).starts_with('[') && words.size() == 1 && is_named(words.front(), {name});
}

/// How many grids SadMan's game has: 2 with a state, 1 with pencil marks alone, or 0 if there is no such game.
std::size_t sadman_stages(Lines& lines) {
    if (!is_section(lines.peek(), "puzzle")) return 0;
    std::size_t distance = 1;
    while (distance < most_lines && (lines.peek(distance).is(Line::Kind::row) || lines.peek(distance).is_drawn()))
        ++distance;
    if (distance == 1 && lines.peek(1).is(Line::Kind::puzzle)) ++distance;
    if (distance == 1) return 0;
    if (is_section(lines.peek(distance), "state")) return 2;
    return is_section(lines.peek(distance), "pencilmark") ? 1 : 0;
}

/// Whether the rows are as the earlier ones were, but for digits that have been placed or pencilled in.
bool keeps_digits(const Line& earlier, const Line& later) {
    const Words groups = candidate_groups(later);
    for (std::size_t column = 0; column < 9; ++column) {
        const Mark digit = earlier.marks[column];
        const Mark now = groups.size() == 9 ? mark_of(groups[column]) : later.marks[column];
        if (is_digit(digit) && now != digit) return false;
    }
    return true;
}

/// How many grids of 9×9 come before a grid of candidates that continues them: 1, 2, or 0 if there is no such game.
std::size_t grids_before_candidates(Source& source) {
    Lines& lines = source.lines;
    // Simple Sudoku's own frame is reason enough to wait for more.
    const bool may_wait =
        source.asks_for(Form::game) || (source.above() != nullptr && trim(source.above()->text).starts_with("*-"));
    std::vector<const Line*> rows;
    bool has_choice = false;
    for (std::size_t distance = 0; distance < most_lines && rows.size() < 27; ++distance) {
        if (rows.size() >= 9 && !may_wait && lines.is_silent(distance)) return 0;
        const Line& line = lines.peek(distance);
        if (line.is_drawn() && distance != 0) continue;
        const bool is_plain =
            line.is(Line::Kind::row) && line.marks.size() == 9 && std::ranges::max(line.marks) < first_number;
        if (!is_plain && (rows.size() < 9 || candidate_groups(line).size() != 9)) return 0;
        if (rows.size() >= 9 && !keeps_digits(*rows[rows.size() - 9], line)) return 0;
        has_choice |= !is_plain;
        rows.push_back(&line);
        if (has_choice && rows.size() % 9 == 0) return rows.size() / 9 - 1;
    }
    return 0;
}

Puzzle take_stage(Source& source) {
    while (source.lines.peek().is(Line::Kind::rule) ||
           (source.lines.peek().filler != 0 && source.lines.peek().marks.size() != 9))
        source.passed = source.lines.take();
    if (is_candidate_grid(source)) return take_candidate_grid(source);
    if (!source.lines.peek().is(Line::Kind::puzzle)) return take_block(source);
    const Line line = source.lines.take();
    return parse_embedded(line.text, line.number, source.settings);
}

/// SadMan's further sections, such as the player's own pencil marks and colours, say nothing certain.
void skip_sections(Lines& lines) {
    const auto is_other = [&](const Line& line) {
        return line.is(Line::Kind::title) && trim(line.text).starts_with('[') && !is_section(line, "puzzle");
    };
    while (!lines.is_silent() && is_other(lines.peek())) {
        lines.skip();
        for (int row = 0; row < 9 && !lines.peek().after_gap && !trim(lines.peek().text).starts_with('['); ++row)
            lines.skip();
    }
}

}  // namespace

bool is_game(Source& source) { return sadman_stages(source.lines) != 0 || grids_before_candidates(source) != 0; }

void read_game(Source& source) {
    const bool has_sections = sadman_stages(source.lines) != 0;
    const std::size_t stages = has_sections ? sadman_stages(source.lines) : grids_before_candidates(source) + 1;
    for (std::size_t stage = 0; stage < stages; ++stage) {
        while (has_sections && !is_section(source.lines.take(), stage == 0 ? "puzzle" : "state") &&
               source.lines.text()) {
        }
        source.try_add([&] { return take_stage(source); });
    }
    if (has_sections) skip_sections(source.lines);

    const auto all = std::exchange(source.found, {});
    for (const auto& stage : all) {
        if (const auto* error = std::get_if<ReadError>(&stage)) throw *error;
    }
    Puzzle game = std::get<Puzzle>(all.front());
    const auto& latest = std::get<Puzzle>(all.back());
    const auto is_kept = [](Digit given, Digit digit) { return given == 0 || digit == 0 || given == digit; };
    if (!std::ranges::equal(game.grid.cells(), latest.grid.cells(), is_kept)) {
        throw ReadError(latest.line, "the state of the game does not keep the givens of its puzzle");
    }
    const auto either = [](Digit given, Digit digit) { return std::max(given, digit); };
    std::ranges::transform(game.grid.cells(), latest.grid.cells(), game.grid.cells().begin(), either);
    game.eliminated = latest.eliminated;
    source.add(std::move(game));
}

}  // namespace dlx::sudoku::text
