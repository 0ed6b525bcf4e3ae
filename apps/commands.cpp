#include "commands.hpp"

namespace dlx::app {

// Each is defined in the file of its name under commands/.

// Exact cover
Command solve_command();
Command count_command();
Command best_command();
Command partial_command();
Command sample_command();
Command why_command();
Command viable_command();
Command symmetry_command();
Command check_command();
Command merge_command();
Command export_command();

// Sudoku
Command sudoku_solve_command();
Command sudoku_count_command();
Command sudoku_target_command();
Command sudoku_check_command();
Command sudoku_candidates_command();
Command sudoku_why_command();
Command sudoku_hint_command();
Command sudoku_rate_command();
Command sudoku_canonical_command();
Command sudoku_generate_command();
Command sudoku_booklet_command();
Command sudoku_export_command();

// Relaxed Sudoku
Command sudoku_fill_command();

// Puzzle work
Command tile_command();
Command regress_command();

std::vector<Command> commands() {
    return {
        // Exact cover
        solve_command(),
        count_command(),
        best_command(),
        partial_command(),
        sample_command(),
        why_command(),
        viable_command(),
        symmetry_command(),
        check_command(),
        merge_command(),
        export_command(),

        // Sudoku
        sudoku_solve_command(),
        sudoku_count_command(),
        sudoku_target_command(),
        sudoku_check_command(),
        sudoku_candidates_command(),
        sudoku_why_command(),
        sudoku_hint_command(),
        sudoku_rate_command(),
        sudoku_canonical_command(),
        sudoku_generate_command(),
        sudoku_booklet_command(),
        sudoku_export_command(),

        // Relaxed Sudoku
        sudoku_fill_command(),

        // Puzzle work
        tile_command(),
        regress_command(),
    };
}

}  // namespace dlx::app
