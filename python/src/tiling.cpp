// The tiling library. A question returns a tuple that begins with whether a limit stopped it.

#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "binding.hpp"
#include "dlx/tiling/solve.hpp"
#include "iterator.hpp"
#include "supervisor.hpp"

namespace dlx::python {
namespace {

using tiling::Puzzle;
using tiling::Tiling;

Puzzle make_tiling_puzzle(const std::string& text, const std::optional<std::string>& board,
                          const std::vector<std::string>& pieces, std::optional<bool> turn, std::optional<bool> flip,
                          std::optional<bool> spare, const std::optional<std::string>& grid,
                          const std::vector<std::string>& open) {
    return Puzzle(text, {board, pieces, turn, flip, spare, grid, open});
}

py::list tiles_of(const Tiling& found) {
    py::list tiles;
    for (const tiling::Tile& tile : found.tiles()) {
        py::list cells;
        for (const auto [row, column, layer] : tile.cells) cells.append(py::make_tuple(layer, row, column));
        tiles.append(py::make_tuple(to_str(tile.piece), cells, tile.given));
    }
    return tiles;
}

py::tuple find_tiling(const Puzzle& puzzle, bool only_hint, const Request& request) {
    const auto result = Supervisor(request).ask(
        [&](const Settings& settings) { return only_hint ? hint(puzzle, settings) : first(puzzle, settings); });
    return py::make_tuple(is_stopped(result.status), result.tiling);
}

std::unique_ptr<Iterator> list_tilings(const Puzzle& puzzle, bool distinct, const Request& request) {
    return std::make_unique<Iterator>(
        request, [&](const Settings& settings) { return tiling::Tilings(puzzle, {distinct}, settings); },
        [](const Tiling& found) { return py::cast(found, py::return_value_policy::copy); });
}

py::tuple count_tilings(const Puzzle& puzzle, bool distinct, const Request& request) {
    const auto result =
        Supervisor(request).ask([&](const Settings& settings) { return count(puzzle, {distinct}, settings); });
    return py::make_tuple(is_stopped(result.status), to_int(result.count));
}

Problem tiling_problem(const Puzzle& puzzle, const Request& request) {
    return Supervisor(request)
        .ask([&](const Settings& settings) { return to_problem(puzzle, settings.limits); })
        .value();
}

}  // namespace

void bind_tiling(py::module_& module) {
    py::class_<Tiling>(module, "Tiling")
        .def("tiles", tiles_of)
        .def("text", [](const Tiling& found) { return to_str(to_text(found)); })
        .def("svg", [](const Tiling& found) { return to_str(to_svg(found)); });
    py::class_<Puzzle>(module, "TilingPuzzle")
        .def(py::init(&make_tiling_puzzle))
        .def("warnings", [](const Puzzle& puzzle) { return to_list(puzzle.warnings()); })
        .def("is_flat", &Puzzle::is_flat)
        .def("first", find_tiling)
        .def("solutions", list_tilings)
        .def("count", count_tilings)
        .def("problem", tiling_problem);
}

}  // namespace dlx::python
