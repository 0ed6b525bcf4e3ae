dlx_add_tests(dlx_c_tests dlx_c)

# Python cannot load a library that was built with a sanitizer.
find_program(DLX_PYTHON python3)
if(DLX_PYTHON AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  add_test(NAME CInterface.RunsThePythonExample
           COMMAND sh -c "sed -n '/^```python/,/^```$/p' \"$0\" | grep -v '^```' | \"$1\" -"
                   ${PROJECT_SOURCE_DIR}/docs/c-interface.md ${DLX_PYTHON})
  set_tests_properties(CInterface.RunsThePythonExample PROPERTIES ENVIRONMENT LD_LIBRARY_PATH=${PROJECT_BINARY_DIR}/lib
                       PASS_REGULAR_EXPRESSION "^2 solutions\ncost 3: options \\[1, 2\\]\n$")
endif()
