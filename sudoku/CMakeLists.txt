find_package(Threads REQUIRED)

dlx_add_library(dlx_sudoku sudoku)
target_link_libraries(dlx_sudoku PUBLIC dlx PRIVATE Threads::Threads)
