# Loading shared libraries would take longer than solving a small puzzle, so we link statically where we can.
set(Boost_USE_STATIC_LIBS ON)
find_package(Boost 1.74 CONFIG QUIET OPTIONAL_COMPONENTS program_options)
if(NOT TARGET Boost::program_options)
  set(Boost_USE_STATIC_LIBS OFF)
  find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS program_options)
endif()
find_package(Threads REQUIRED)

# Everything but main, so that tests and fuzzers can link it too.
file(GLOB sources CONFIGURE_DEPENDS *.cpp */*.cpp)
list(FILTER sources EXCLUDE REGEX "/apps/(main\\.cpp$|examples/|manual/)")
add_library(dlx_app STATIC ${sources})
dlx_configure(dlx_app)
target_include_directories(dlx_app PUBLIC .)
target_link_libraries(dlx_app PUBLIC dlx::dlx dlx::sudoku dlx::tiling
                      PRIVATE Boost::program_options Threads::Threads)
set_source_files_properties(support/help.cpp PROPERTIES COMPILE_DEFINITIONS DLX_VERSION="${PROJECT_VERSION}")

add_executable(dlx_command main.cpp)
dlx_configure(dlx_command)
target_link_libraries(dlx_command PRIVATE dlx_app)
set_target_properties(dlx_command PROPERTIES OUTPUT_NAME dlx)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT BUILD_SHARED_LIBS AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  include(CheckLinkerFlag)
  # With plain -static, the first exception would sort every function's unwind record, which takes milliseconds.
  check_linker_flag(CXX -static-pie DLX_HAS_STATIC_PIE)
  if(DLX_HAS_STATIC_PIE AND Boost_USE_STATIC_LIBS)
    target_link_options(dlx_command PRIVATE -static-pie)
  endif()
endif()

if(dlx_thread_tests_only)
  return()
endif()
add_subdirectory(examples)
if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  add_subdirectory(manual)
endif()
