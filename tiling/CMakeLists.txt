dlx_add_library(dlx_tiling tiling)
target_link_libraries(dlx_tiling PUBLIC dlx)
