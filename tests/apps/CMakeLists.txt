if(NOT DLX_BUILD_APPS)
  return()
endif()

dlx_add_tests(dlx_apps_tests dlx_app)
add_dependencies(dlx_apps_tests dlx_command dlx_examples dlx_fill_bench dlx_manual)
target_compile_definitions(dlx_apps_tests PRIVATE DLX_BIN_DIR="$<TARGET_FILE_DIR:dlx_command>")
target_compile_definitions(dlx_apps_tests PRIVATE DLX_MANUAL_DIR="${PROJECT_BINARY_DIR}/apps/manual")
