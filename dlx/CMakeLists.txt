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
