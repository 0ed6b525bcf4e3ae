add_custom_target(dlx_examples)

foreach(example first queens schedule sudoku)
  add_executable(dlx_example_${example} ${example}.cpp)
  dlx_configure(dlx_example_${example})
  target_link_libraries(dlx_example_${example} PRIVATE dlx::sudoku)
  add_dependencies(dlx_examples dlx_example_${example})
endforeach()
