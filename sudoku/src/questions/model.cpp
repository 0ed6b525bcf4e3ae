#include "dlx/sudoku/model.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "encoding/encode.hpp"

namespace dlx::sudoku {

Model to_model(const Grid& puzzle, const Variant& variant) {
    return model_of(CheckedPuzzle(puzzle, variant), Budget(Limits())).value();
}

Grid grid_of(Shape shape, std::span<const Value> solution) {
    std::vector<Digit> digits(std::min(solution.size(), shape.cell_count()));
    for (std::size_t cell = 0; cell < digits.size(); ++cell) digits[cell] = static_cast<Digit>(solution[cell]);
    return {shape, std::move(digits)};
}

}  // namespace dlx::sudoku
