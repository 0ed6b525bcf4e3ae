#include "commands.hpp"

namespace dlx::app {

// Each is defined in the file of its name under commands/.

// Exact cover

// Sudoku

// Relaxed Sudoku

// Puzzle work

std::vector<Command> commands() {
    return {
        // Exact cover

        // Sudoku

        // Relaxed Sudoku

        // Puzzle work
    };
}

}  // namespace dlx::app
