dlx_add_tests(tiling_tests dlx::tiling)
target_include_directories(tiling_tests PRIVATE ${PROJECT_SOURCE_DIR}/tiling/src)
