#include <cstddef>

#include "fuzz.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    dlx::fuzz::try_input({data, data + size});
    return 0;
}
