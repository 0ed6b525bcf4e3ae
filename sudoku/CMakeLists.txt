find_package(Threads REQUIRED)
find_package(Boost 1.74 REQUIRED CONFIG)
find_package(nlohmann_json 3.10 CONFIG REQUIRED)

dlx_add_library(dlx_sudoku sudoku)
target_link_libraries(dlx_sudoku PUBLIC dlx PRIVATE Threads::Threads $<BUILD_INTERFACE:Boost::headers>
                                                    $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
# Boost 1.74 otherwise names std::unary_function, which a current libc++ lacks.
target_compile_definitions(dlx_sudoku PRIVATE BOOST_NO_CXX98_FUNCTION_BASE=)
