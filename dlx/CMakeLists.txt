find_package(Threads REQUIRED)
find_package(Boost 1.74 REQUIRED CONFIG)
find_package(nlohmann_json 3.10 REQUIRED CONFIG)

dlx_add_library(dlx dlx)
target_link_libraries(dlx PRIVATE Threads::Threads $<BUILD_INTERFACE:Boost::headers>
                      $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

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
