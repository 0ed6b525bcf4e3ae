#include <algorithm>

#include "dlx/formats.hpp"
#include "dlx/sudoku/candidates.hpp"
#include "dlx/sudoku/editing.hpp"
#include "dlx/sudoku/encoding.hpp"
#include "dlx/sudoku/fill.hpp"
#include "dlx/sudoku/names.hpp"
#include "dlx/sudoku/picture.hpp"
#include "dlx/sudoku/solve.hpp"
#include "dlx/sudoku/target.hpp"
#include "request.hpp"

namespace dlx::web {
namespace {

using namespace sudoku;

/// Beyond this, the digits are too small for a screen.
constexpr int largest_drawn_side = 64;

Draft draft_of(const Request& request) {
    using Zero = ReadSettings::Zero;
    const Names<Zero> zero_names{{"blank", Zero::blank}, {"digit", Zero::digit}};
    return Draft(request.text(), request.number("index").value_or(0),
                 {.form = request.choice("format", form_names()).value_or(ReadSettings::Form::any),
                  .zero = request.choice("zero", zero_names).value_or(Zero::unknown),
                  .skip_unknown = request.flag("skipUnknown")});
}

/// The puzzle of a request.
struct Subject {
    explicit Subject(const Request& request) : draft(draft_of(request)) {}

    [[nodiscard]] bool is_drawn() const { return givens.side() <= largest_drawn_side; }
    [[nodiscard]] PictureSettings look() const { return {variant, draft.puzzle().layout.alphabet}; }

    /// Hints and reasons know digits only by their numbers.
    [[nodiscard]] std::string with_key(const std::string& words) const {
        if (!is_drawn()) return words;
        const std::vector<std::string> own = frame_of(givens.shape(), look()).digit_names;
        if (own == frame_of(givens.shape()).digit_names) return words;
        return words + "\nDigits are numbered here: 1 stands for " + own.at(1) + ", and so on.";
    }

    /// Adds a full grid to an answer.
    void show(Json& answer, const Grid& grid, const PictureSettings& settings) const {
        const Layout& own = draft.puzzle().layout;
        const auto style = is_drawn() ? Layout::Style::pretty : Layout::Style::numbers;
        answer.set("text", write_grid(grid, {style, own.alphabet}, variant.regions));
        if (!is_drawn()) return;
        answer.set("cells", std::vector(grid.cells().begin(), grid.cells().end()));
        answer.set("picture", to_svg(givens, grid, settings));
    }

    Draft draft;
    const Grid& givens = draft.puzzle().grid;
    Variant variant = variant_of(draft.puzzle());
};

Json text_answer(const std::string& text) { return Json::object({{"text", text}}); }

Json drawing_of(const Grid& givens, const PictureSettings& look) {
    const PictureFrame frame = frame_of(givens.shape(), look);
    Json cells = Json::array();
    for (std::size_t cell = 0; cell < givens.cells().size(); ++cell)
        cells.push(givens.shape().is_hole(cell) ? Json() : Json(givens.cells()[cell]));
    return Json::object({{"picture", to_svg(givens, givens, look)},
                         {"legend", frame.legend},
                         {"cells", cells},
                         {"digits", frame.digit_names},
                         {"rows", frame.rows},
                         {"columns", frame.columns},
                         {"inset", frame.inset / frame.width},
                         {"pitch", frame.pitch / frame.width}});
}

Json read_sudoku(const Request& request) {
    const Subject puzzle(request);
    Json answer = Json::object({{"index", puzzle.draft.index()},
                                {"puzzles", puzzle.draft.puzzle_count()},
                                {"side", puzzle.givens.side()},
                                {"isEditable", puzzle.givens.shape().digit_count() <= max_side_with_rules},
                                {"rules", puzzle.draft.rules()}});
    if (puzzle.is_drawn()) answer.set("drawing", drawing_of(puzzle.givens, puzzle.look()));
    return answer;
}

Json list_rule_kinds(const Request& /*request*/) {
    Json kinds = Json::array();
    for (const RuleKind& kind : rule_kinds()) {
        kinds.push(Json::object(
            {{"name", kind.name}, {"meaning", kind.meaning}, {"value", kind.value}, {"cells", kind.cells}}));
    }
    return Json::object({{"kinds", kinds}});
}

Json set_digit(const Request& request) {
    const auto digit = static_cast<Digit>(std::min<std::uint32_t>(request.number("digit").value_or(0), max_side + 1));
    return text_answer(draft_of(request).with_digit(request.numbers("cells"), digit));
}

Json add_rule(const Request& request) {
    return text_answer(
        draft_of(request).with_rule(request.text("rule"), request.text("value"), request.numbers("cells")));
}

Json remove_rule(const Request& request) { return text_answer(draft_of(request).without_rule(request.text("rule"))); }

Json count_sudoku(const Request& request) {
    const Subject puzzle(request);
    const CountResult result = count(puzzle.givens, request.number("most"), puzzle.variant, request.settings());
    return Json::object({{"status", result.status}, {"count", result.count}, {"statistics", result.statistics}});
}

Json solve_sudoku(const Request& request) {
    const Subject puzzle(request);
    const SolveResult result = solve(puzzle.givens, puzzle.variant, request.settings());
    Json answer = Json::object({{"status", result.status}});
    if (result.solution) puzzle.show(answer, *result.solution, puzzle.look());
    return answer;
}

/// The count comes first, since it is sooner known, and a lone solution settles the rest.
Json find_candidates(const Request& request) {
    const Subject puzzle(request);
    const Shape shape = puzzle.givens.shape();
    if (!puzzle.is_drawn()) throw Error("this grid is too large for candidates");
    CandidatesResult found;
    const auto keep = [&](const Grid& grid) {
        for (std::uint32_t cell = 0; cell < shape.cell_count(); ++cell) {
            if (!shape.is_hole(cell)) found.candidates.push_back({cell, grid.cells()[cell]});
        }
    };
    const CountResult counted = for_each(puzzle.givens, keep, 2, puzzle.variant, request.settings());
    Json answer = Json::object({{"status", counted.status}, {"count", counted.count}});
    if (counted.status != Status::solved) return answer;
    request.report(Json::object({{"count", counted.count}}));
    if (counted.count > 1) {
        found = candidates(puzzle.givens, puzzle.variant, request.settings());
        answer.set("status", found.status);
        if (found.status != Status::solved) return answer;
    }

    std::vector<std::vector<Digit>> by_cell(shape.cell_count());
    for (const auto [cell, digit] : found.candidates) by_cell[cell].push_back(digit);
    PictureSettings look = puzzle.look();
    look.marks_every_cell = true;
    for (std::uint32_t cell = 0; cell < shape.cell_count(); ++cell) {
        for (Digit digit = 1, last = shape.digit_count(); digit <= last && !shape.is_hole(cell); ++digit) {
            if (std::ranges::count(by_cell[cell], digit) == 0) look.variant.eliminated.push_back({cell, digit});
        }
    }
    answer.set("candidates", by_cell);
    answer.set("picture", to_svg(puzzle.givens, puzzle.givens, look));
    return answer;
}

Json give_hint(const Request& request) {
    using End = HintsResult::End;
    const Subject puzzle(request);
    const std::size_t taken = request.number("taken").value_or(0);
    const HintsResult result = hints(puzzle.givens, taken + 1, puzzle.variant, request.settings());
    if (result.end == End::contradiction)
        return Json::object({{"status", Status::no_solution}, {"text", puzzle.with_key(result.contradiction)}});
    if (result.end == End::stopped) return Json::object({{"status", Status::stopped}});
    Json answer = Json::object(
        {{"status", Status::solved}, {"isFull", result.end == End::full}, {"hasSeveral", result.has_several}});
    const auto earlier = std::span(result.steps).first(std::min(taken, result.steps.size()));
    const auto drawn = std::span(result.steps).subspan(earlier.size());
    for (const Hint& step : drawn) {
        answer.set("technique", step.technique);
        answer.set("text", puzzle.with_key(step.description));
    }
    std::vector<Digit> cells(puzzle.givens.cells().begin(), puzzle.givens.cells().end());
    for (const Hint& step : earlier) {
        if (step.placed) cells[step.placed->cell] = step.placed->digit;
    }
    answer.set("cells", cells);
    answer.set("picture", to_svg_steps(puzzle.givens, drawn, puzzle.variant, earlier));
    return answer;
}

Json rate_sudoku(const Request& request) {
    const Subject puzzle(request);
    const RateResult result = rate(puzzle.givens, puzzle.variant, request.settings());
    Json answer = Json::object({{"status", result.status}});
    if (result.grade) answer.set("grade", name_of(*result.grade));
    if (result.rating) answer.set("technique", result.technique);
    if (result.rating) answer.set("rating", *result.rating);
    return answer;
}

Json explain_sudoku(const Request& request) {
    const Subject puzzle(request);
    const sudoku::WhyResult result = why(puzzle.givens, puzzle.variant, request.settings());
    Json answer = Json::object({{"status", result.status}, {"text", puzzle.with_key(result.explanation)}});
    if (result.conflict && puzzle.is_drawn()) {
        const auto& [givens, variant] = *result.conflict;
        answer.set("conflict", drawing_of(givens, {variant, puzzle.look().alphabet}));
    }
    return answer;
}

Json generate_sudoku(const Request& request) {
    const Subject puzzle(request);
    Recipe recipe{.shape = puzzle.givens.shape(),
                  .variant = puzzle.variant,
                  .symmetry = request.choice("symmetry", symmetry_names()).value_or(Symmetry::none),
                  .grade = request.choice("grade", grade_names()),
                  .is_killer = request.flag("killer")};
    recipe.variant.eliminated.clear();
    const GenerateResult made = generate(recipe, request.settings());
    recipe.variant.rules.insert(recipe.variant.rules.end(), made.cages.begin(), made.cages.end());
    Json answer = Json::object({{"status", made.status}});
    if (made.status == Status::solved) answer.set("text", write_draft(made.puzzle.value(), recipe.variant));
    return answer;
}

Json find_target(const Request& request) {
    const Subject puzzle(request);
    PictureSettings look = puzzle.look();
    look.weights = ring_weights(puzzle.givens.shape());
    const Cost of_givens = score(puzzle.givens, look.weights);
    const Settings settings = request.settings([&](Cost cost) { return std::to_string(of_givens + cost); });
    const TargetResult result = target(puzzle.givens, look.weights, puzzle.variant, settings);
    Json answer = Json::object({{"status", result.status}});
    if (!result.solution) return answer;
    answer.set("best", std::to_string(result.score));
    answer.set("bound", std::to_string(result.bound));
    puzzle.show(answer, *result.solution, look);
    return answer;
}

Json fill_relaxed(const Request& request) {
    const Subject puzzle(request);
    if (puzzle.variant.regions || !puzzle.variant.rules.empty()) throw Error("a relaxed grid takes no rules");
    const Settings common = request.settings();
    const auto report = [&](const FillProgress& progress) {
        request.report(Json::object({{"fraction", progress.fraction}}));
    };
    const FillResult result = fill(
        puzzle.givens,
        {.seed = common.seed, .on_progress = report, .limits = common.limits, .eliminated = puzzle.variant.eliminated});
    Json answer = Json::object({{"penalty", result.penalty.total()},
                                {"bound", result.bound},
                                {"map", penalty_map(puzzle.givens, result.grid)}});
    puzzle.show(answer, result.grid, puzzle.look());
    return answer;
}

Json export_sudoku(const Request& request) {
    const Subject puzzle(request);
    if (request.text("to") == "dlx")
        return text_answer(
            write_problem(Encoding(puzzle.givens, {.variant = puzzle.variant, .standalone = true}).problem()));
    return text_answer(
        write_link(puzzle.givens, puzzle.variant, request.choice("to", site_names()).value_or(Site::iss)));
}

constexpr Question questions_of_sudoku[] = {
    {"sudoku read", read_sudoku},   {"sudoku rule kinds", list_rule_kinds}, {"sudoku set digit", set_digit},
    {"sudoku add rule", add_rule},  {"sudoku remove rule", remove_rule},    {"sudoku count", count_sudoku},
    {"sudoku solve", solve_sudoku}, {"sudoku candidates", find_candidates}, {"sudoku hint", give_hint},
    {"sudoku rate", rate_sudoku},   {"sudoku why", explain_sudoku},         {"sudoku generate", generate_sudoku},
    {"sudoku target", find_target}, {"sudoku fill", fill_relaxed},          {"sudoku export", export_sudoku},
};

}  // namespace

std::span<const Question> sudoku_questions() { return questions_of_sudoku; }

}  // namespace dlx::web
