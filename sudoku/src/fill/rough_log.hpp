#pragma once

#include <bit>
#include <cstdint>

namespace dlx::sudoku::filling {

/// The bits of a positive float are its logarithm, to within 0.06.
inline float rough_log(float number) {
    return (std::bit_cast<std::int32_t>(number) - std::bit_cast<std::int32_t>(1.0F)) * (0.693F / (1 << 23));
}

}  // namespace dlx::sudoku::filling
