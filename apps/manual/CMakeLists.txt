# The manual page and the completion are written from the table of subcommands, so they cannot fall behind it.
add_executable(dlx_describe main.cpp page.cpp completion.cpp)
dlx_configure(dlx_describe)
target_link_libraries(dlx_describe PRIVATE dlx_app)
set_target_properties(dlx_describe PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_custom_command(OUTPUT dlx.1 dlx.bash COMMAND dlx_describe dlx.1 dlx.bash DEPENDS dlx_describe)
add_custom_target(dlx_manual ALL DEPENDS dlx.1 dlx.bash)
