if(BUILD_SHARED_LIBS)
  message(FATAL_ERROR "The Python module holds the libraries within itself, so it needs BUILD_SHARED_LIBS off.")
endif()
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
set(PYBIND11_NOPYTHON ON)
find_package(pybind11 2.10 REQUIRED CONFIG)

# Most of the time goes into pybind11's templates, so they are compiled once, and for size.
set(CMAKE_UNITY_BUILD ON)
file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
Python_add_library(dlx_python MODULE WITH_SOABI ${sources})
dlx_configure(dlx_python)
target_compile_options(dlx_python PRIVATE $<$<CONFIG:Release>:-Os>)
# Optimising for size, GCC 12 takes a std::jthread's own constructor for a use of it.
target_compile_options(dlx_python PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
target_compile_definitions(dlx_python PRIVATE DLX_PYTHON_VERSION="${PROJECT_VERSION}")
target_link_libraries(dlx_python PRIVATE dlx::sudoku dlx::tiling pybind11::headers)
target_link_options(dlx_python PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)
set_target_properties(dlx_python PROPERTIES OUTPUT_NAME _core CXX_VISIBILITY_PRESET hidden EXCLUDE_FROM_ALL ON)

install(TARGETS dlx_python DESTINATION dlx COMPONENT python EXCLUDE_FROM_ALL)
