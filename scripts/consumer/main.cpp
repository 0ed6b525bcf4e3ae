#include <dlx/formats.hpp>
#include <dlx/search.hpp>
#include <dlx/sudoku/encoding.hpp>

int main() {
    const dlx::Problem problem = dlx::read_problem("a b\na\nb\na b\n").problem;
    const dlx::sudoku::Grid empty(dlx::sudoku::Shape(2, 2));
    return dlx::count(problem).count == 2 && dlx::count(dlx::sudoku::Encoding(empty).problem()).count == 288 ? 0 : 1;
}
