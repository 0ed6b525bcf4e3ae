// Solves a small Sudoku, and finds its best Target score.
#include <dlx/sudoku/solve.hpp>
#include <dlx/sudoku/target.hpp>
#include <dlx/sudoku/text.hpp>
#include <iostream>

int main() {
    namespace sudoku = dlx::sudoku;
    const sudoku::Grid puzzle = sudoku::read_grid("12.4.4.2..434...");
    if (const auto solution = sudoku::solve(puzzle).solution) std::cout << sudoku::write_grid(*solution);
    std::cout << sudoku::target(puzzle, sudoku::ring_weights(puzzle.shape())).score << '\n';
}
