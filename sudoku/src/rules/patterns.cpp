// A setter's own rules: a pattern that a line matches, or each two neighbours on it, or any two of its cells.

#include <array>

#include "rules/automaton.hpp"
#include "rules/canvas.hpp"
#include "rules/kinds.hpp"
#include "rules/pairs.hpp"

namespace dlx::sudoku::rules {
namespace {

using ReadPattern = Automaton(std::string_view, Shape);

template <ReadPattern& read>
bool line_matches(const Rule& rule, const Board& board, const Grid& grid) {
    return read(rule.pattern, board.shape).accepts(digits_in(rule.cells, grid));
}

template <ReadPattern& read>
void encode_pattern(const Rule& rule, const Board& board, GridModel& grid) {
    const Automaton automaton = read(rule.pattern, board.shape);
    std::vector<Transition> transitions;
    for (const auto& [from, digits, to] : automaton.arcs) {
        for (int digit = 1; digit <= board.shape.digit_count(); ++digit) {
            if (has_digit(digits, board.shape.value(digit))) transitions.push_back({from, digit, to});
        }
    }
    std::vector<Value> ends;
    for (Value state = 0; state < std::ssize(automaton.is_accepting); ++state) {
        if (automaton.is_accepting[state]) ends.push_back(state);
    }
    grid.model().automaton(grid.digits_in(rule.cells), 0, std::move(transitions), std::move(ends));
}

template <ReadPattern& read>
void check_pattern(const Rule& rule, const Board& board) {
    if (rule.pattern.find_first_of("/#\r\n") != std::string::npos) throw Error("a pattern has no /, # or line break");
    (void)read(rule.pattern, board.shape);
}

/// For each first digit, the second ones that match.
Suit matching_pairs(const Rule& rule, const Board& board) {
    const Automaton automaton = read_regex(rule.pattern, board.shape);
    std::vector<DigitSet> firsts(automaton.is_accepting.size());
    for (const auto& [from, digits, to] : automaton.arcs) firsts[to] |= from == 0 ? digits : 0;
    std::array<DigitSet, max_side_with_rules + 1> seconds{};
    for (const auto& [from, digits, to] : automaton.arcs) {
        for (int first = 0; automaton.is_accepting[to] && first <= board.shape.highest(); ++first)
            seconds[first] |= has_digit(firsts[from], first) ? digits : 0;
    }
    return [seconds](int first, int second) { return has_digit(seconds[first], second); };
}

using EachPair = Pairwise<neighbours, matching_pairs>;

bool all_pairs_hold(const Rule& rule, const Board& board, const Grid& grid) {
    return all_suit(among(rule.cells), matching_pairs(rule, board), grid);
}

void encode_all_pairs(const Rule& rule, const Board& board, GridModel& model) {
    make_all_suit(rule.cells, matching_pairs(rule, board), model);
}

void check_all_pairs(const Rule& rule, const Board& board) {
    check_pattern<read_regex>(rule, board);
    require_distinct_cells(rule, board);
}

/// Each pattern has a colour and a number. The line starts at its ring, and has a bead in each other cell.
void draw_pattern(const Rule& rule, const Board& board, Canvas& canvas) {
    static constexpr std::array colours{"#fda4af", "#7dd3fc", "#fcd34d", "#6ee7b7", "#d8b4fe", "#fdba74"};
    const std::string number = ordinal(rule, board);
    const std::string_view colour = colours[(rule.name.size() + number.back()) % colours.size()];
    canvas.line(rule.cells, {colour, 0.08});
    for (const Cell cell : rule.cells) canvas.circle(canvas.centre(cell), 0.1, colour);
    canvas.circle(canvas.centre(rule.cells.front()), 0.22, Canvas::paper, {colour, 0.08});
    canvas.tag(rule.cells.front(), rule.name + ' ' + number);
}

}  // namespace

extern const Kind pair_rule{"pair",
                            "Pair",
                            "from the ring on, each digit and the next match",
                            Takes::pattern_and_cells,
                            EachPair::holds,
                            EachPair::encode,
                            Layer::lines,
                            draw_pattern,
                            check_pattern<read_regex>};
extern const Kind all_pairs{"all-pairs",
                            "PairX",
                            "from the ring on, each digit and any later one match",
                            Takes::pattern_and_cells,
                            all_pairs_hold,
                            encode_all_pairs,
                            Layer::lines,
                            draw_pattern,
                            check_all_pairs};
extern const Kind regex{"regex",
                        "Regex",
                        "from the ring on, the digits match",
                        Takes::pattern_and_cells,
                        line_matches<read_regex>,
                        encode_pattern<read_regex>,
                        Layer::lines,
                        draw_pattern,
                        check_pattern<read_regex>};
extern const Kind automaton_rule{"automaton",
                                 "NFA",
                                 "from the ring on, the digits are accepted by",
                                 Takes::pattern_and_cells,
                                 line_matches<read_automaton>,
                                 encode_pattern<read_automaton>,
                                 Layer::lines,
                                 draw_pattern,
                                 check_pattern<read_automaton>};

}  // namespace dlx::sudoku::rules
