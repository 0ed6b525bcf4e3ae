#include <dlx/formats.hpp>
#include <dlx/search.hpp>
#include <dlx/sudoku/encoding.hpp>
#include <dlx/tiling/solve.hpp>

int main() {
    const dlx::Problem problem = dlx::read_problem("a b\na\nb\na b\n").problem;
    const dlx::sudoku::Grid empty(dlx::sudoku::Shape(2, 2));
    const dlx::tiling::Puzzle dominoes("board 2x4\npiece D 1x2 any");
    const bool right = dlx::count(problem).count == 2 &&
                       dlx::count(dlx::sudoku::Encoding(empty).problem()).count == 288 &&
                       dlx::tiling::count(dominoes).count == 5;
    return right ? 0 : 1;
}
