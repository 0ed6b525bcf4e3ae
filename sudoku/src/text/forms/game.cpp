// A game in progress, which is one puzzle as it now stands: SadMan's `[Puzzle]` and `[State]`, or Simple Sudoku's
// givens, perhaps the digits so far, and then the candidates.

#include <algorithm>
#include <vector>

#include "common/ignorable.hpp"
#include "text/forms.hpp"

namespace dlx::sudoku::text {
namespace {

/// Three grids in their frames.
constexpr std::size_t most_game_lines = 48;

/// The folded name of a section, if the line starts one.
std::string section_of(const Line& line) {
    const std::string_view text = trim(line.body());
    return text.starts_with('[') && text.ends_with(']') ? folded(text.substr(1, text.size() - 2)) : "";
}

/// Reads the grid that comes next, and adds its lines to `height`.
std::optional<Part> next_stage(const Text& text, std::size_t& height) {
    while (height < most_game_lines &&
           (text[height].is(Line::Kind::border) || (text[height].filler != 0 && text[height].marks.size() != 9)))
        ++height;
    Reading stage;
    for (Read* const read : {read_candidate_grid, read_block, read_one_line}) {
        if (Reading reading = read(text.from(height)); reading.fit > stage.fit) stage = std::move(reading);
    }
    height += stage.height;
    return stage.parts.size() == 1 ? std::optional(std::move(stage.parts.front())) : std::nullopt;
}

/// Returns false if the later grid changes a digit or, unless it `may_omit` them, leaves one out.
bool play_on(Puzzle& game, const Puzzle& later, bool may_omit) {
    const auto is_kept = [&](Digit given, Digit digit) {
        return given == 0 || given == digit || (may_omit && digit == 0);
    };
    if (!std::ranges::equal(game.grid.cells(), later.grid.cells(), is_kept)) return false;
    const auto either = [](Digit given, Digit digit) { return std::max(given, digit); };
    std::ranges::transform(game.grid.cells(), later.grid.cells(), game.grid.cells().begin(), either);
    game.eliminated = later.eliminated;
    return true;
}

Reading read_sections(const Text& text) {
    std::size_t height = 1;
    std::optional<Part> game = next_stage(text, height);
    if (!game) return {};
    if (!text.is_silent(height) && section_of(text[height]) == "state") {
        std::optional<Part> state = next_stage(text, ++height);
        if (!state && !text[height].is(Line::Kind::end) && section_of(text[height]).empty())
            state = {.error = ReadError(text[height].number, "expected the grid of the game's state")};
        if (state && state->error && !game->error) game = state;
        if (state && state->grid && game->grid && !play_on(*game->grid, *state->grid, true))
            game = {.error = ReadError(state->line, "the state of the game does not keep the givens of its puzzle")};
    }
    while (!text.is_silent(height) && ignorable::is_players_section(section_of(text[height]))) {
        const std::size_t end = ++height + Shape().side();
        while (height < end && !text[height].text.empty() && !text[height].after_gap &&
               std::ranges::none_of(text[height].text, is_letter))
            ++height;
    }
    return {Reading::Fit::yes, height, {std::move(*game)}};
}

/// Whether rows of nine lead to a row of candidates.
bool leads_to_candidates(const Text& text) {
    // Simple Sudoku's own frame is reason enough to wait for more.
    const bool may_wait = text.asks_for(Form::game) || trim(text.above().text).starts_with("*-");
    for (std::size_t at = 0, rows = 0; at < most_game_lines && rows < 27; ++at) {
        if (rows >= 9 && !may_wait && text.is_silent(at)) return false;
        const Line& line = text[at];
        if (line.is_drawn() && at != 0) continue;
        if (!line.is(Line::Kind::row) || line.marks.size() != 9 || std::ranges::max(line.marks) >= first_number)
            return rows >= 9 && candidate_groups(line).size() == 9;
        ++rows;
    }
    return false;
}

}  // namespace

Reading read_game(const Text& text) {
    if (section_of(text[0]) == "puzzle") return read_sections(text);
    if (!leads_to_candidates(text)) return {};
    std::size_t height = 0;
    std::optional<Part> game = next_stage(text, height);
    for (int stages = 1; stages < 3 && game && game->grid; ++stages) {
        const std::optional<Part> later = next_stage(text, height);
        if (!later || !later->grid || !play_on(*game->grid, *later->grid, false)) break;
        if (!later->grid->eliminated.empty() || later->grid->layout.style != Layout::Style::pattern)
            return {Reading::Fit::yes, height, {std::move(*game)}};
    }
    return {};
}

}  // namespace dlx::sudoku::text
