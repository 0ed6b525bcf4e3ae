# One libFuzzer program for each group of parsers. scripts/fuzz runs them.
add_library(fuzz_entry OBJECT entry.cpp)
dlx_configure(fuzz_entry)
target_link_libraries(fuzz_entry PRIVATE dlx::dlx)

foreach(name problem checkpoint sudoku tile regress command)
  add_executable(fuzz_${name} ${name}.cpp)
  dlx_configure(fuzz_${name})
  target_link_libraries(fuzz_${name} PRIVATE fuzz_entry dlx_app)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endforeach()
