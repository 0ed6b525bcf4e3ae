dlx_add_tests(dlx_tests dlx::dlx)
target_include_directories(dlx_tests PRIVATE ${PROJECT_SOURCE_DIR}/dlx/src)
