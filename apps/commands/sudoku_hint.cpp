#include <string_view>

#include "dlx/sudoku/candidates.hpp"
#include "dlx/sudoku/hints.hpp"
#include "sudoku/flags.hpp"
#include "sudoku/printer.hpp"
#include "sudoku/question.hpp"

namespace dlx::app {
namespace {

using End = sudoku::HintsResult::End;

std::string text_of_hints(const sudoku::HintsResult& result, sudoku::Shape shape, const sudoku::Variant& variant,
                          bool is_all) {
    if (result.end == End::contradiction) return "no solution: " + result.contradiction + '\n';
    std::string text;
    for (const sudoku::Hint& hint : result.steps) text += hint.technique + ": " + hint.description + '\n';
    if (result.end == End::stopped) return text + "unknown\n";
    if (!is_all && !text.empty()) return text;
    if (result.end == End::full) return text + "solved\n";
    text += result.has_several ? "no step is left: there are several solutions\n"
                               : "no step is left: even forcing chains find nothing more\n";
    return is_all ? text + sudoku::write_candidate_grid(result.candidates, shape, variant) : text;
}

std::string_view name_of_end(End end) {
    switch (end) {
        case End::enough:
            return "enough";
        case End::full:
            return "full";
        case End::stuck:
            return "stuck";
        case End::contradiction:
            return "contradiction";
        case End::stopped:
            return "stopped";
    }
    return {};
}

WordedAnswer::Members members_of_hints(const sudoku::HintsResult& result, sudoku::Shape shape) {
    Json steps = Json::array();
    for (const sudoku::Hint& hint : result.steps) {
        Json step = Json::object({{"technique", hint.technique},
                                  {"grade", name_of(hint.grade)},
                                  {"rating", hint.rating},
                                  {"description", hint.description}});
        if (hint.placed) step.set("placed", json_of(*hint.placed, shape));
        if (!hint.placed) step.set("removed", json_of(hint.removed, shape));
        steps.push(std::move(step));
    }
    WordedAnswer::Members members{{"steps", steps}, {"end", name_of_end(result.end)}};
    if (result.is_solvable || result.conflict) members.emplace_back("solvable", result.is_solvable);
    if (result.has_several) members.emplace_back("several", true);
    if (result.conflict) {
        members.emplace_back("explanation", result.contradiction);
        members.emplace_back("conflict", json_of_conflict(*result.conflict));
        members.emplace_back("suspects", json_of(result.suspects, shape));
    }
    if (!result.candidates.empty()) members.emplace_back("candidates", json_of_candidates(result.candidates, shape));
    return members;
}

Exit run_sudoku_hint(const Arguments& arguments) {
    const bool is_all = arguments.has("all");
    const bool as_json = arguments.has("json");
    const bool draws = arguments.has("svg");
    const auto most = is_all ? std::nullopt : std::optional<std::size_t>(1);
    return ask_in_words(
        arguments, [&](const sudoku::Grid& puzzle, const sudoku::Variant& variant, const Settings& settings) {
            const sudoku::HintsResult result = sudoku::hints(puzzle, most, variant, settings);
            WordedAnswer answer{result.end == End::stopped ? Status::stopped : Status::solved, result.statistics};
            if (result.end == End::contradiction) answer.status = Status::no_solution;
            if (as_json) answer.members = members_of_hints(result, puzzle.shape());
            if (!as_json) answer.text = text_of_hints(result, puzzle.shape(), variant, is_all);
            if (draws) answer.picture = sudoku::to_svg_steps(puzzle, result.steps, variant);
            return answer;
        });
}

}  // namespace

Command sudoku_hint_command() {
    return {
        .name = "sudoku hint",
        .operands = "[FILE...]",
        .summary = "Give the next logical step in Sudoku puzzles",
        .description =
            "Prints the easiest step: a single, what one rule forbids, locked candidates, a subset, a fish, a killer's "
            "sum, a wing, a step by uniqueness, a chain or forcing chains. It says so if there is none. Pencil marks "
            "in the puzzle count as steps already taken.\n"
            "If the grid has no solution, it names the entries at fault instead, and the status is 1.",
        .flags = flag::with_grid_flags(
            {{"all", "", "print every step, and the candidates that are left if they do not finish the puzzle"},
             {"svg", "FILE", "also draw the step, or all of them, to FILE"}},
            {flag::threads, flag::time_limit, flag::output, flag::json, flag::stats, flag::quiet}),
        .examples = {"dlx sudoku hint daily.sdk --svg step.svg", "dlx sudoku hint daily.sdk --all"},
        .run = run_sudoku_hint,
    };
}

}  // namespace dlx::app
