# Boost and nlohmann-json are headers alone, so the host's serve. Its C library's headers lie beside them, and must come last.
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE BOTH)
file(GLOB host_packages /usr/lib/*/cmake)
list(APPEND CMAKE_PREFIX_PATH /usr ${host_packages})
list(APPEND CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES /usr/include)
add_compile_options(-idirafter/usr/include)
# No search on the page starts a thread, and shared memory would need headers that a static host may not send.
set(CMAKE_HAVE_LIBC_PTHREAD ON)
