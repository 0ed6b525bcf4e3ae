// The Sudoku library. A question returns a tuple that begins with whether a limit stopped it.

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "binding.hpp"
#include "common/budget.hpp"
#include "dlx/sudoku/booklet.hpp"
#include "dlx/sudoku/candidates.hpp"
#include "dlx/sudoku/check.hpp"
#include "dlx/sudoku/encoding.hpp"
#include "dlx/sudoku/fill.hpp"
#include "dlx/sudoku/generate.hpp"
#include "dlx/sudoku/hints.hpp"
#include "dlx/sudoku/model.hpp"
#include "dlx/sudoku/names.hpp"
#include "dlx/sudoku/picture.hpp"
#include "dlx/sudoku/solve.hpp"
#include "dlx/sudoku/target.hpp"
#include "dlx/sudoku/text.hpp"
#include "dlx/sudoku/why.hpp"
#include "iterator.hpp"
#include "supervisor.hpp"

namespace dlx::python {
namespace {

using sudoku::Grid;
using sudoku::ReadSettings;
using sudoku::Shape;
using Box = std::optional<std::pair<int, int>>;

constexpr std::pair<std::string_view, ReadSettings::Zero> zeros[] = {{"blank", ReadSettings::Zero::blank},
                                                                     {"digit", ReadSettings::Zero::digit}};

/// A puzzle as it was given. Each method takes the grid as Python holds it now.
struct Sudoku {
    Grid givens;
    sudoku::Variant variant;
    sudoku::Alphabet alphabet = sudoku::Alphabet::from_one;

    [[nodiscard]] Grid grid(const py::buffer& cells) const {
        std::vector<sudoku::Digit> digits;
        for (const std::int64_t digit : numbers_in<std::int64_t>(cells)) {
            if (digit < 0 || digit > givens.shape().digit_count()) {
                throw Error("a cell holds " + std::to_string(digit) + ", but the digits are from 1 to " +
                            std::to_string(givens.shape().digit_count()) + ", with 0 for an empty cell");
            }
            digits.push_back(static_cast<sudoku::Digit>(digit));
        }
        return {givens.shape(), std::move(digits)};
    }

    [[nodiscard]] bool has_rules() const { return variant.regions || !variant.rules.empty(); }
};

Sudoku sudoku_of_cells(int side, const Box& box, const py::buffer& cells, bool diagonals) {
    Sudoku puzzle{Grid(box ? Shape(box->first, box->second) : Shape::of_side(side)), {.diagonals = diagonals}};
    puzzle.givens = puzzle.grid(cells);
    return puzzle;
}

const char* advice_for(sudoku::ReadError::Kind kind) {
    using Kind = sudoku::ReadError::Kind;
    if (kind == Kind::ambiguous_zero) return "; say which with zero='blank' or zero='digit'";
    if (kind == Kind::unknown_rule) return "; skip_unknown=True goes on without that";
    if (kind == Kind::ambiguous_form) return "; say which with form='line' or form='block'";
    return kind == Kind::unknown_boxes ? "; name them with box=(height, width)" : "";
}

py::list read_sudokus(const std::string& text, const Box& box, bool diagonals, const py::object& zero,
                      const py::object& form, bool skip_unknown) try {
    ReadSettings settings{.skip_unknown = skip_unknown};
    if (!form.is_none()) settings.form = named("form", form, sudoku::form_names());
    if (!zero.is_none()) settings.zero = named("zero", zero, zeros);
    if (box) settings.shape = Shape(box->first, box->second);
    std::istringstream in(text);
    sudoku::Reader reader(in, settings);
    py::list puzzles;
    for (sudoku::Puzzle puzzle; reader.next(puzzle); check_signals()) {
        puzzles.append(Sudoku{puzzle.grid, variant_of(puzzle, {.diagonals = diagonals}), puzzle.layout.alphabet});
    }
    return puzzles;
} catch (const sudoku::ReadError& error) {
    throw ParseError(error.line(), error.what() + std::string(advice_for(error.kind())));
}

py::object rows_of(const Grid& grid) {
    const py::memoryview view(to_bytes(grid.cells()));
    return view.attr("cast")("H", py::make_tuple(grid.side(), grid.side())).attr("tolist")();
}

py::tuple solve_sudoku(const Sudoku& puzzle, const Grid& grid, const Request& request) {
    const auto result =
        Supervisor(request).ask([&](const Settings& settings) { return solve(grid, puzzle.variant, settings); });
    return py::make_tuple(is_stopped(result.status), result.solution);
}

std::unique_ptr<Iterator> list_sudoku(const Sudoku& puzzle, const Grid& grid, const Request& request) {
    if (!puzzle.variant.rules.empty()) {
        Model model;
        without_gil([&] { model = to_model(grid, puzzle.variant); });
        const auto decode = [shape = grid.shape()](const Assignment& values) {
            return py::cast(grid_of(shape, values));
        };
        return std::make_unique<Iterator>(
            request, [&](const Settings& settings) { return solutions(model, settings); }, decode);
    }
    std::shared_ptr<sudoku::Encoding> encoding;
    without_gil([&] { encoding = std::make_shared<sudoku::Encoding>(grid, sudoku::EncodeSettings{puzzle.variant}); });
    const auto open = [&](const Settings& settings) {
        if (!find_clash(grid, puzzle.variant)) return solutions(encoding->problem(), settings);
        Problem impossible;
        impossible.add_primary();
        return solutions(std::move(impossible), settings);
    };
    return std::make_unique<Iterator>(
        request, open, [encoding](std::span<const Option> found) { return py::cast(encoding->decode(found)); });
}

py::tuple count_sudoku(const Sudoku& puzzle, const Grid& grid, std::optional<std::uint64_t> most,
                       const Request& request) {
    const auto result =
        Supervisor(request).ask([&](const Settings& settings) { return count(grid, most, puzzle.variant, settings); });
    return py::make_tuple(is_stopped(result.status), to_int(result.count));
}

py::tuple target_sudoku(const Sudoku& puzzle, const Grid& grid, const std::vector<Cost>& weights,
                        const Request& request) {
    const auto result = Supervisor(request).ask(
        [&](const Settings& settings) { return target(grid, weights, puzzle.variant, settings); });
    return py::make_tuple(is_stopped(result.status), result.solution, result.score, result.bound);
}

py::tuple fill_sudoku(const Sudoku& puzzle, const Grid& grid, const Request& request) {
    const sudoku::Variant& variant = puzzle.variant;
    if (variant.diagonals || puzzle.has_rules()) throw Error("a relaxed grid takes no rules");
    const auto result = Supervisor(request).ask([&](const Settings& settings) {
        return sudoku::fill(grid, {.threads = settings.threads,
                                   .seed = settings.seed,
                                   .limits = settings.limits,
                                   .eliminated = variant.eliminated});
    });
    return py::make_tuple(result.grid, result.penalty.total(), result.bound);
}

py::tuple generate_sudoku(const Sudoku& puzzle, const py::object& symmetry, std::optional<std::size_t> givens,
                          const py::object& grade, const std::optional<std::pair<double, double>>& ratings,
                          const std::optional<std::string>& pattern, bool is_killer, const Request& request) {
    sudoku::Recipe recipe{puzzle.givens.shape(), puzzle.variant, named("symmetry", symmetry, sudoku::symmetry_names()),
                          givens};
    if (!grade.is_none()) recipe.grade = named("grade", grade, sudoku::grade_names());
    if (ratings) recipe.ratings = {ratings->first, ratings->second};
    if (pattern) recipe.pattern = sudoku::read_pattern(*pattern);
    recipe.is_killer = is_killer;
    const auto result = Supervisor(request).ask([&](const Settings& settings) { return generate(recipe, settings); });
    std::optional<Sudoku> made;
    if (result.puzzle) {
        made = {*result.puzzle, puzzle.variant, puzzle.alphabet};
        made->variant.rules.insert(made->variant.rules.end(), result.cages.begin(), result.cages.end());
    }
    return py::make_tuple(is_stopped(result.status), made);
}

/// Each as its row, column and digit.
py::list triples_of(std::span<const sudoku::Placement> placements, const Grid& grid) {
    py::list triples;
    for (const auto [cell, digit] : placements) {
        triples.append(py::make_tuple(cell / grid.side(), cell % grid.side(), digit));
    }
    return triples;
}

py::tuple candidates_of_sudoku(const Sudoku& puzzle, const Grid& grid, const Request& request) {
    const auto result =
        Supervisor(request).ask([&](const Settings& settings) { return candidates(grid, puzzle.variant, settings); });
    return py::make_tuple(is_stopped(result.status), triples_of(result.candidates, grid));
}

sudoku::HintsResult steps_of(const Sudoku& puzzle, const Grid& grid, std::optional<std::size_t> most,
                             const Request& request) {
    auto result =
        Supervisor(request).ask([&](const Settings& settings) { return hints(grid, most, puzzle.variant, settings); });
    if (result.end == sudoku::HintsResult::End::contradiction) {
        throw Error("the puzzle has no solution: " + result.contradiction);
    }
    return result;
}

py::tuple draw_hints(const Sudoku& puzzle, const Grid& grid, std::optional<std::size_t> most, const Request& request) {
    const sudoku::HintsResult result = steps_of(puzzle, grid, most, request);
    return py::make_tuple(result.end == sudoku::HintsResult::End::stopped,
                          to_svg_steps(grid, result.steps, puzzle.variant));
}

py::tuple hints_for_sudoku(const Sudoku& puzzle, const Grid& grid, std::optional<std::size_t> most,
                           const Request& request) {
    const sudoku::HintsResult result = steps_of(puzzle, grid, most, request);
    py::list steps;
    for (const sudoku::Hint& step : result.steps) {
        const py::object placed = step.placed ? py::object(triples_of({&*step.placed, 1}, grid)[0]) : py::none();
        steps.append(py::make_tuple(step.description, name_of(step.grade), step.technique, placed,
                                    triples_of(step.removed, grid), step.rating));
    }
    return py::make_tuple(result.end == sudoku::HintsResult::End::stopped, steps);
}

py::tuple rate_sudoku(const Sudoku& puzzle, const Grid& grid, const Request& request) {
    const auto result =
        Supervisor(request).ask([&](const Settings& settings) { return rate(grid, puzzle.variant, settings); });
    return py::make_tuple(is_stopped(result.status), result.grade ? name_of(*result.grade) : "", result.technique,
                          result.rating);
}

py::tuple diagnose_sudoku(const Sudoku& puzzle, const Grid& grid, const Request& request) {
    const auto result =
        Supervisor(request).ask([&](const Settings& settings) { return why(grid, puzzle.variant, settings); });
    std::optional<Sudoku> conflict;
    if (result.conflict) conflict = {result.conflict->givens, result.conflict->variant, puzzle.alphabet};
    std::vector<std::string> spare_rules;
    spare_rules.reserve(result.spare_rules.size());
    for (const sudoku::Rule& rule : result.spare_rules) spare_rules.push_back(write_rule(rule, grid.shape()));
    return py::make_tuple(is_stopped(result.status), result.explanation, result.solutions, conflict,
                          triples_of(result.spare, grid), spare_rules);
}

std::optional<std::string> booklet_of(const std::vector<std::pair<Sudoku, Grid>>& given, const std::string& title,
                                      std::optional<int> per_page, const Request& request) {
    std::vector<sudoku::BookletPuzzle> puzzles;
    puzzles.reserve(given.size());
    for (const auto& [puzzle, grid] : given) puzzles.push_back({grid, puzzle.variant, puzzle.alphabet});
    return Supervisor(request).ask([&](const Settings& settings) -> std::optional<std::string> {
        const Budget budget(settings);
        for (std::size_t at = 0; at < puzzles.size(); ++at) {
            try {
                if (!complete(puzzles[at], budget.limit(settings))) return std::nullopt;
            } catch (const Error& error) {
                throw Error("puzzle " + std::to_string(at + 1) + ": " + error.what());
            }
        }
        return to_html(puzzles, {title, per_page});
    });
}

std::optional<std::string> check_sudoku(const Sudoku& puzzle, const Grid& grid, const Grid& answer) {
    return check(grid, answer, {.variant = puzzle.variant}).fault;
}

std::string write_sudoku(const Sudoku& puzzle, const Grid& grid) {
    return write_grid(grid, {.style = sudoku::Layout::Style::pretty, .alphabet = puzzle.alphabet},
                      puzzle.variant.regions);
}

std::string link_to_sudoku(const Sudoku& puzzle, const Grid& grid, const py::object& site, const std::string& title,
                           const std::string& author) {
    return write_link(grid, puzzle.variant, named("to", site, sudoku::site_names()), {title, author});
}

/// What makes the same rules again: the box, the diagonals, and a text if there is more to say.
py::tuple recipe_of(const Sudoku& puzzle) {
    const Shape shape = puzzle.givens.shape();
    const bool is_plain =
        !puzzle.has_rules() && puzzle.variant.eliminated.empty() && shape.lowest() == 1 && !shape.is_overlapping();
    const Box box = shape.is_overlapping() ? Box() : std::pair(shape.box_height(), shape.box_width());
    return py::make_tuple(box, is_plain && puzzle.variant.diagonals,
                          is_plain ? "" : write_puzzle(Grid(shape), puzzle.variant));
}

std::string draw_sudoku(const Sudoku& puzzle, const Grid& givens, const Grid& grid, const std::vector<Cost>& weights,
                        const std::string& caption) {
    return to_svg(givens, grid, {puzzle.variant, puzzle.alphabet, weights, caption});
}

}  // namespace

void bind_sudoku(py::module_& module) {
    py::class_<Grid>(module, "Cells")
        .def("rows", rows_of)
        .def("ring_weights", [](const Grid& grid) { return ring_weights(grid.shape()); })
        .def("score", [](const Grid& grid, const std::vector<Cost>& weights) { return score(grid, weights); })
        .def("penalty_map", sudoku::penalty_map);
    py::class_<Sudoku>(module, "Sudoku")
        .def(py::init(&sudoku_of_cells))
        .def("givens", [](const Sudoku& puzzle) { return puzzle.givens; })
        .def("cells", &Sudoku::grid)
        .def("recipe", recipe_of)
        .def("solve", solve_sudoku)
        .def("solutions", list_sudoku)
        .def("count", count_sudoku)
        .def("target", target_sudoku)
        .def("fill", fill_sudoku)
        .def("generate", generate_sudoku)
        .def("candidates", candidates_of_sudoku)
        .def("hints", hints_for_sudoku)
        .def("draw_hints", draw_hints)
        .def("rate", rate_sudoku)
        .def("why", diagnose_sudoku)
        .def("check", check_sudoku)
        .def("text", write_sudoku)
        .def("link", link_to_sudoku)
        .def("svg", draw_sudoku);
    module.attr("max_side") = sudoku::max_side;
    module.attr("max_picture_side") = sudoku::max_picture_side;
    module.def("sudoku_booklet", booklet_of);
    module.def("read_sudokus", read_sudokus);
}

}  // namespace dlx::python
