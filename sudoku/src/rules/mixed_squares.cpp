// Every 2×2 block holds a digit of each of three classes: low, middle and high, or each remainder by 3.

#include <algorithm>

#include "rules/grid_model.hpp"
#include "rules/kinds.hpp"

namespace dlx::sudoku::rules {
namespace {

constexpr int class_count = 3;

int height_class(int digit) { return (digit - 1) / class_count; }
int remainder_class(int digit) { return digit % class_count; }

template <int (&class_of)(int)>
bool squares_hold(const Rule& /*rule*/, const Board& board, const Grid& grid) {
    return std::ranges::all_of(board.squares(), [&](const Cells& square) {
        DigitSet classes = 0;
        for (const int digit : digits_in(square, grid)) classes |= just(class_of(digit));
        return classes == digits_from(0, class_count - 1);
    });
}

template <int (&class_of)(int)>
void encode_squares(const Rule& /*rule*/, const Board& board, GridModel& grid) {
    Model& model = grid.model();
    Variables classes;
    for (Cell cell = 0; cell < board.shape.cell_count(); ++cell) {
        classes.push_back(model.variable(0, class_count - 1));
        model.relate({grid.digit_in(cell), classes.back()}, [&](std::span<const Value> pair) {
            return class_of(board.shape.value(static_cast<int>(pair[0]))) == pair[1];
        });
    }
    for (const Cells& square : board.squares()) {
        model.relate({classes[square[0]], classes[square[1]], classes[square[2]], classes[square[3]]},
                     [](std::span<const Value> row) {
                         DigitSet seen = 0;
                         for (const Value one : row) seen |= just(static_cast<int>(one));
                         return seen == digits_from(0, class_count - 1);
                     });
    }
}

}  // namespace

extern const Kind global_entropy{"global-entropy",
                                 "GlobalEntropy",
                                 "every 2×2 block holds one of 1-3, one of 4-6 and one of 7-9",
                                 Takes::nothing,
                                 squares_hold<height_class>,
                                 encode_squares<height_class>,
                                 Layer::caption,
                                 nullptr,
                                 require_one_to_nine};
extern const Kind global_mod{"global-mod",
                             "GlobalMod",
                             "the digits of every 2×2 block leave all three remainders when divided by 3",
                             Takes::nothing,
                             squares_hold<remainder_class>,
                             encode_squares<remainder_class>};

}  // namespace dlx::sudoku::rules
