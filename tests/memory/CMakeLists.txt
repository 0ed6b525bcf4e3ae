# A program of its own, because it replaces operator new. So do the sanitizers.
dlx_add_tests(dlx_memory_tests dlx::sudoku dlx::c)
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  target_compile_definitions(dlx_memory_tests PRIVATE DLX_SANITIZED)
endif()
