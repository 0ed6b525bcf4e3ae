cmake_minimum_required(VERSION 3.22)
project(dlx VERSION 1.0.0 DESCRIPTION "Exact-cover and Sudoku solver" LANGUAGES CXX)

option(DLX_BUILD_APPS "Build the dlx command and the examples" ${PROJECT_IS_TOP_LEVEL})
option(DLX_BUILD_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(DLX_WERROR "Treat warnings as errors" OFF)

include(cmake/targets.cmake)

add_subdirectory(dlx)
add_subdirectory(sudoku)
if(DLX_BUILD_APPS)
  add_subdirectory(apps)
endif()
if(DLX_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
