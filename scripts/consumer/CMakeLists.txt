# Someone else's project, which takes dlx in the way that WAY names. scripts/check-consumers builds it.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES C CXX)

if(WAY STREQUAL "find_package")
  find_package(dlx 1.0 REQUIRED)
  add_executable(from_c main.c)
  target_link_libraries(from_c PRIVATE dlx::c)
elseif(WAY STREQUAL "add_subdirectory")
  add_subdirectory(${FROM} _deps/dlx-build)
else()
  include(FetchContent)
  FetchContent_Declare(dlx GIT_REPOSITORY ${FROM} GIT_TAG ${TAG})
  FetchContent_MakeAvailable(dlx)
endif()

if(TARGET dlx_command OR TARGET dlx_tests)
  message(FATAL_ERROR "dlx builds its command or its tests as a subproject")
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE dlx::dlx dlx::sudoku)
