find_package(Threads REQUIRED)
find_package(Boost 1.74 REQUIRED CONFIG)

dlx_add_library(dlx dlx)
target_link_libraries(dlx PRIVATE Threads::Threads $<BUILD_INTERFACE:Boost::headers>)
