find_package(Threads REQUIRED)
find_package(Boost 1.74 REQUIRED CONFIG)

dlx_add_library(dlx dlx)
target_link_libraries(dlx PRIVATE Threads::Threads $<BUILD_INTERFACE:Boost::headers>)

# Each kernel runs only after the machine has been asked for these features.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  set(avx2 -mavx2 -mbmi -mbmi2 -mpopcnt)
  set_source_files_properties(src/engine/kernels/avx2.cpp PROPERTIES COMPILE_OPTIONS "${avx2}")
  set_source_files_properties(src/engine/kernels/avx512.cpp
                              PROPERTIES COMPILE_OPTIONS "${avx2};-mavx512vl;-mavx512bw;-mavx512bitalg")
endif()

# The C interface is always shared, since that is what other languages load.
add_library(dlx_c SHARED c/dlx.cpp)
add_library(dlx::c ALIAS dlx_c)
dlx_configure(dlx_c)
dlx_publish(dlx_c c ${PROJECT_VERSION_MAJOR})
target_link_libraries(dlx_c PRIVATE dlx)
target_link_options(dlx_c PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/c/exports.map>)
set_target_properties(dlx_c PROPERTIES INTERFACE_COMPILE_FEATURES "")
if(NOT PROJECT_IS_TOP_LEVEL AND NOT DLX_INSTALL)
  set_target_properties(dlx_c PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
