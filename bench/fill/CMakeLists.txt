# The tests draw their cases from the same generator.
add_library(dlx_fill_cases STATIC cases.cpp)
dlx_configure(dlx_fill_cases)
target_include_directories(dlx_fill_cases PUBLIC ${PROJECT_SOURCE_DIR}/bench)
target_link_libraries(dlx_fill_cases PUBLIC dlx::sudoku)

add_executable(dlx_fill_bench main.cpp)
dlx_configure(dlx_fill_bench)
target_link_libraries(dlx_fill_bench PRIVATE dlx_fill_cases)
