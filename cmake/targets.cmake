# No search and no bulk reading or printing runs in these folders, so a release saves time by optimising them less.
set(dlx_cold_folders "^/apps(/commands|/manual|/regress|/web/binding)?$|/(pictures?|rules)$")
# Under a sanitizer, these take longer to optimise than their tests take to run.
set(dlx_wordy_folders "^/apps(/commands|/cover|/manual|/tile)?$|/(formats|forms|pictures?|rules)$|^/tiling/src/text$")
# The fuzzers are steered only by these, since counting every branch of a search would halve the tests' speed.
set(dlx_fuzzed_folders "^/apps|/src/(encoding|formats|grid|layout|pictures?|problem|rules|search|text)(/|$)")
# The thread sanitizer runs only the tests with "Thread" in their names, which spend little time in these.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
  set(dlx_thread_tests_only ON)
  string(APPEND dlx_wordy_folders "|^/(apps|tiling)")
endif()

function(dlx_options_of_folder folder result)
  set(options "")
  if(folder MATCHES "${dlx_cold_folders}")
    list(APPEND options $<$<CONFIG:Release>:-O1>)
  endif()
  if(CMAKE_CXX_FLAGS MATCHES "-fsanitize" AND folder MATCHES "${dlx_wordy_folders}")
    list(APPEND options -O0)
  endif()
  if(DLX_BUILD_FUZZERS AND folder MATCHES "${dlx_fuzzed_folders}")
    list(APPEND options -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp)
  endif()
  set(${result} ${options} PARENT_SCOPE)
endfunction()

# Makes each folder of a target one unit of a unity build, and counts the units. File-local names therefore differ
# within a folder.
function(dlx_unite_folders target sources count)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  target_compile_options(${target} PRIVATE -Wno-shadow)  # One file's variable may well be another's constant.
  # GCC collects its garbage less often with this many kilobytes.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=700000>)
  # The kernels compile one header for several instruction sets.
  list(FILTER sources EXCLUDE REGEX "/src/engine/kernels/")
  set(groups "")
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    string(REPLACE "${PROJECT_SOURCE_DIR}" "" folder "${folder}")
    string(MAKE_C_IDENTIFIER "in${folder}" group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    list(APPEND groups ${group})
    dlx_options_of_folder("${folder}" options)
    set(unit ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/Unity/unity_${group}_cxx.cxx)
    set_source_files_properties(${unit} PROPERTIES COMPILE_OPTIONS "${options}")
    if(options MATCHES "-O0|-fsanitize")  # Clang refuses a header that was precompiled without these.
      set_source_files_properties(${unit} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
    endif()
  endforeach()
  list(REMOVE_DUPLICATES groups)
  list(LENGTH groups units)
  set(${count} ${units} PARENT_SCOPE)
endfunction()

# Gives one of our targets the project's settings, privately, so that none reaches a consumer. Any further
# arguments are headers worth precompiling.
function(dlx_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})  # For common/.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${DLX_WERROR}>:-Werror>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 sees an overlap or an overflow in every "text" + std::string (its bug 105329).
    target_compile_options(${target} PRIVATE -Wno-restrict -Wno-stringop-overflow -Wno-stringop-overread
                           -Wno-array-bounds)
  endif()
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

  # Much of a small file's time goes into the standard headers, so they are parsed once a target.
  get_target_property(sources ${target} SOURCES)
  list(LENGTH sources count)
  if(count EQUAL 1)
    set_target_properties(${target} PROPERTIES UNITY_BUILD OFF)
  elseif(CMAKE_UNITY_BUILD)
    dlx_unite_folders(${target} "${sources}" count)
    list(APPEND ARGN <atomic> <cmath> <map> <mutex> <numeric> <set> <sstream> <thread> <unordered_map>
         ${PROJECT_SOURCE_DIR}/dlx/include/dlx/search.hpp)
  endif()
  if(count GREATER 3 AND NOT CMAKE_CXX_COMPILER_LAUNCHER)  # A compiler cache does better without.
    target_precompile_headers(${target} PRIVATE <algorithm> <chrono> <functional> <memory> <optional> <span>
                              <stop_token> <string> <vector> ${ARGN})
  endif()
endfunction()

# Gives a library the current folder's include/, the name by which it is installed, and the version of its binary
# interface.
function(dlx_publish target name binary_version)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} VERSION ${PROJECT_VERSION}
                        SOVERSION ${binary_version} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
endfunction()

# Builds the current folder's src/ and include/ as a library that others link as dlx::<name>.
function(dlx_add_library target name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
  add_library(${target} ${sources})
  add_library(dlx::${name} ALIAS ${target})
  dlx_configure(${target})
  # A minor release may add members to the structs of the C++ headers.
  dlx_publish(${target} ${name} ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  target_include_directories(${target} PRIVATE src)
  # Even a static library may end up inside a shared one, as in the C interface. That must not cost inlining.
  if(NOT EMSCRIPTEN)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(${target} PRIVATE -fno-semantic-interposition -fvisibility-inlines-hidden)
  endif()
endfunction()
