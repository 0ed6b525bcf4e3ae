// The Sudoku library. A question returns a tuple that begins with whether a limit stopped it.

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <sstream>
#include <string>
#include <utility>

#include "binding.hpp"
#include "dlx/sudoku/check.hpp"
#include "dlx/sudoku/fill.hpp"
#include "dlx/sudoku/picture.hpp"
#include "dlx/sudoku/solve.hpp"
#include "dlx/sudoku/target.hpp"
#include "dlx/sudoku/text.hpp"
#include "stream.hpp"
#include "supervisor.hpp"

namespace dlx::python {
namespace {

using sudoku::Grid;
using sudoku::ReadSettings;
using sudoku::Shape;
using Box = std::optional<std::pair<int, int>>;

/// A puzzle as it was given. Each method takes the grid as Python holds it now.
struct Sudoku {
    Grid givens;
    sudoku::Variant variant;
    sudoku::Alphabet alphabet = sudoku::Alphabet::from_one;

    [[nodiscard]] Grid grid(const py::buffer& cells) const {
        std::vector<sudoku::Digit> digits;
        for (const std::int64_t digit : numbers_in<std::int64_t>(cells)) {
            if (digit < 0 || digit > givens.side()) {
                throw Error("a cell holds " + std::to_string(digit) + ", but the digits are from 1 to " +
                            std::to_string(givens.side()) + ", with 0 for an empty cell");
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
    if (kind == Kind::ambiguous_form) return "; say which with form='line' or form='block'";
    return kind == Kind::unknown_boxes ? "; name them with box=(height, width)" : "";
}

/// `zero` and `form` are places in their enumerations.
py::list read_sudokus(const std::string& text, const Box& box, bool diagonals, int zero, int form) try {
    ReadSettings settings{.form = static_cast<ReadSettings::Form>(form), .zero = static_cast<ReadSettings::Zero>(zero)};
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

std::unique_ptr<Stream> list_sudoku(const Sudoku& puzzle, const Grid& grid, const Request& request) {
    auto search = [grid, variant = puzzle.variant](Stream& stream, const Settings& settings) {
        const auto put = [&](const Grid& solution) { stream.put(solution); };
        return for_each(grid, put, std::nullopt, variant, settings).status;
    };
    return std::make_unique<Stream>(std::move(search), request.settings);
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

std::optional<std::string> check_sudoku(const Sudoku& puzzle, const Grid& grid, const Grid& answer) {
    return check(grid, answer, {.variant = puzzle.variant}).fault;
}

std::string write_sudoku(const Sudoku& puzzle, const Grid& grid) {
    return write_grid(grid, {.style = sudoku::Layout::Style::pretty, .alphabet = puzzle.alphabet},
                      puzzle.variant.regions);
}

/// What makes the same rules again: the box, the diagonals, and a text if there is more to say.
py::tuple recipe_of(const Sudoku& puzzle) {
    const Shape shape = puzzle.givens.shape();
    const bool is_plain = !puzzle.has_rules() && puzzle.variant.eliminated.empty();
    return py::make_tuple(std::pair(shape.box_height(), shape.box_width()), is_plain && puzzle.variant.diagonals,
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
        .def("check", check_sudoku)
        .def("text", write_sudoku)
        .def("svg", draw_sudoku);
    module.attr("max_picture_side") = sudoku::max_picture_side;
    module.def("read_sudokus", read_sudokus);
}

}  // namespace dlx::python
