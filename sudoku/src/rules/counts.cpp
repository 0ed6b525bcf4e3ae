// How often some cells hold some digits.

#include <algorithm>
#include <map>

#include "rules/canvas.hpp"
#include "rules/grid_model.hpp"
#include "rules/kinds.hpp"

namespace dlx::sudoku::rules {
namespace {

/// Each digit that is named is there at least so often, or exactly.
struct Tally {
    Cells cells;
    bool is_exact = false;
    std::map<int, int> times = {};
};

template <bool is_exact>
Tally listed_digits(const Rule& rule, const Board& /*board*/) {
    Tally tally{rule.cells, is_exact};
    for (const int digit : rule.numbers) ++tally.times[digit];
    return tally;
}

Tally quad_digits(const Rule& rule, const Board& board) {
    Tally tally = listed_digits<false>(rule, board);
    tally.cells = board.block(board.row(rule.cells.front()), board.column(rule.cells.front()), 2, 2);
    return tally;
}

/// The numbers are a count and its digit, over and over.
Tally said_digits(const Rule& rule, const Board& /*board*/) {
    Tally tally{rule.cells, true};
    for (std::size_t at = 0; at + 1 < rule.numbers.size(); at += 2)
        tally.times[rule.numbers[at + 1]] = rule.numbers[at];
    return tally;
}

template <auto& tally_of>
bool tally_holds(const Rule& rule, const Board& board, const Grid& grid) {
    const Tally tally = tally_of(rule, board);
    return std::ranges::all_of(tally.times, [&](const auto& wanted) {
        const auto times = std::ranges::count(digits_in(tally.cells, grid), wanted.first);
        return tally.is_exact ? times == wanted.second : times >= wanted.second;
    });
}

template <auto& tally_of>
void encode_tally(const Rule& rule, const Board& board, GridModel& model) {
    const Tally tally = tally_of(rule, board);
    std::vector<int> digits;
    Value all = 0;
    for (const auto& [digit, times] : tally.times) {
        model.occurs(tally.cells, {digit}, {times, tally.is_exact ? times : Total::any});
        digits.push_back(digit);
        all += times;
    }
    if (digits.size() > 1) model.occurs(tally.cells, digits, {all, tally.is_exact ? all : Total::any});
}

void draw_quad(const Rule& rule, const Board& board, Canvas& canvas) {
    const Point middle = canvas.between(rule.cells.front(), quad_digits(rule, board).cells.back());
    canvas.circle(middle, 0.28, Canvas::paper, {Canvas::ink, 0.03});
    const std::span<const int> digits = rule.numbers;
    const double size = board.side() > 9 ? 0.15 : 0.21;
    if (digits.size() <= 2) return canvas.text(middle, size, joined_numbers(digits, " "));
    canvas.text({middle.x, middle.y - 0.1}, size, joined_numbers(digits.first(2), " "));
    canvas.text({middle.x, middle.y + 0.11}, size, joined_numbers(digits.subspan(2), " "));
}

void check_quad(const Rule& rule, const Board& board) {
    const Cell corner = rule.cells.front();
    if (!board.has(board.row(corner) + 1, board.column(corner) + 1)) {
        throw Error("quad needs the top left cell of a 2x2 block, and " + cell_name(corner, board.shape) + " is none");
    }
    if (rule.numbers.size() > 4) throw Error("quad takes at most 4 digits");
    require_digits(rule, board);
}

template <bool is_exact>
void draw_contents(const Rule& rule, const Board& /*board*/, Canvas& canvas) {
    canvas.cage(rule.cells, '{' + joined_numbers(rule.numbers, ",") + (is_exact ? "}" : "}+"), "#0d9488");
}

void draw_look_and_say(const Rule& rule, const Board& /*board*/, Canvas& canvas) {
    canvas.cage(rule.cells, "“" + joined_numbers(rule.numbers, "") + "”", "#7c3aed");
}

void check_look_and_say(const Rule& rule, const Board& board) {
    require_range(rule, "figures", 0, 9);
    const Tally tally = said_digits(rule, board);
    if (2 * tally.times.size() != rule.numbers.size())
        throw Error("look-and-say takes pairs of a count and a digit, with no digit twice");
    for (const auto& [digit, times] : tally.times) require_digits({rule.name, {digit}}, board);
}

bool circles_hold(const Rule& rule, const Board& /*board*/, const Grid& grid) {
    const std::vector<int> digits = digits_in(rule.cells, grid);
    return std::ranges::all_of(digits, [&](int digit) { return std::ranges::count(digits, digit) == digit; });
}

/// A whole grid holds each digit equally often, so the other cells have a count too, which says more of the high
/// digits.
void encode_circles(const Rule& rule, const Board& board, GridModel& grid) {
    Cells others;
    for (Cell cell = 0; cell < board.shape.cell_count(); ++cell) {
        if (!board.shape.is_hole(cell) && std::ranges::count(rule.cells, cell) == 0) others.push_back(cell);
    }
    const Value in_all = (std::ssize(others) + std::ssize(rule.cells)) / board.shape.digit_count();
    Variables counts;
    for (int digit = board.shape.lowest(); digit <= board.shape.highest(); ++digit) {
        if (grid.is_conditional()) {
            grid.any_of(2, [&](std::size_t is_there) { grid.occurs(rule.cells, {digit}, is_there == 1 ? digit : 0); });
            continue;
        }
        const Variable inside = counts.emplace_back(grid.model().variable({0, digit}));
        grid.occurs(rule.cells, {digit}, inside);
        if (!grid.has_houses) continue;
        const Variable outside = grid.model().variable({in_all - digit, in_all});
        grid.occurs(others, {digit}, outside);
        grid.model().sum({inside, outside}, in_all);
    }
    if (!counts.empty()) grid.model().sum(counts, std::ssize(rule.cells));
}

void draw_circles(const Rule& rule, const Board& board, Canvas& canvas) {
    const bool has_rivals = std::ranges::count(board.rules, rule.name, &Rule::name) > 1;
    for (const Cell cell : rule.cells) {
        canvas.circle(canvas.centre(cell), 0.42, "none", {"#ea580c", 0.04});
        if (has_rivals) canvas.tag(cell, ordinal(rule, board));
    }
}

}  // namespace

extern const Kind quad{"quad",
                       "Quad",
                       "the four cells around a circle hold its digits",
                       Takes::cell_and_digits,
                       tally_holds<quad_digits>,
                       encode_tally<quad_digits>,
                       Layer::marks,
                       draw_quad,
                       check_quad};
extern const Kind contain_at_least{"contain-at-least",
                                   "ContainAtLeast",
                                   "a border marked {…}+ holds each of those digits at least as often as it is listed",
                                   Takes::numbers_and_cells,
                                   tally_holds<listed_digits<false>>,
                                   encode_tally<listed_digits<false>>,
                                   Layer::marks,
                                   draw_contents<false>,
                                   require_digits};
extern const Kind contain_exact{"contain-exact",
                                "ContainExact",
                                "a border marked {…} holds each of those digits just as often as it is listed",
                                Takes::numbers_and_cells,
                                tally_holds<listed_digits<true>>,
                                encode_tally<listed_digits<true>>,
                                Layer::marks,
                                draw_contents<true>,
                                require_digits};
extern const Kind look_and_say{"look-and-say",
                               "LookAndSay",
                               "a clue in quotes is read aloud: “1223” says that its cells hold just one 2 and two 3s",
                               Takes::numbers_and_cells,
                               tally_holds<said_digits>,
                               encode_tally<said_digits>,
                               Layer::marks,
                               draw_look_and_say,
                               check_look_and_say};
extern const Kind counting_circles{
    "counting-circles", "CountingCircles", "a digit in an orange ring says how many rings of its set hold that digit",
    Takes::cells,       circles_hold,      encode_circles,
    Layer::lines,       draw_circles,      require_distinct_cells};

}  // namespace dlx::sudoku::rules
