dlx_add_tests(sudoku_tests dlx::sudoku dlx_fill_cases)
target_include_directories(sudoku_tests PRIVATE ${PROJECT_SOURCE_DIR}/sudoku/src)
