add_custom_target(dlx_examples)

file(GLOB examples CONFIGURE_DEPENDS *.cpp gallery/*.cpp)
foreach(source IN LISTS examples)
  cmake_path(GET source STEM example)
  add_executable(dlx_example_${example} ${source})
  dlx_configure(dlx_example_${example})
  target_compile_options(dlx_example_${example} PRIVATE -O0)  # Their time goes into the libraries.
  target_link_libraries(dlx_example_${example} PRIVATE dlx::sudoku dlx::tiling)
  add_dependencies(dlx_examples dlx_example_${example})
endforeach()
