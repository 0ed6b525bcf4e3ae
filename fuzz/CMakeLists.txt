# One libFuzzer program for each group of parsers. scripts/fuzz runs them.
add_custom_target(dlx_fuzzers)

function(dlx_add_fuzzer name library)
  add_executable(fuzz_${name} ${name}.cpp)
  dlx_configure(fuzz_${name})
  target_link_libraries(fuzz_${name} PRIVATE ${library})
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(dlx_fuzzers fuzz_${name})
endfunction()

dlx_add_fuzzer(cover dlx::dlx)
dlx_add_fuzzer(sudoku dlx::sudoku)
dlx_add_fuzzer(command dlx_app)

# For the checksum, which the fuzzer could never guess.
target_include_directories(fuzz_cover PRIVATE ${PROJECT_SOURCE_DIR}/dlx/src)
