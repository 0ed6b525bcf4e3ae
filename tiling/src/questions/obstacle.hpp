#pragma once

#include <optional>

#include "dlx/tiling/solve.hpp"
#include "encoding/encoding.hpp"

namespace dlx::tiling::detail {

/// Why there is no tiling, if that shows without a search. A search may take for ever to find out the same.
std::optional<Reason> obstacle(const Definition& puzzle, const Encoding& encoding);

}  // namespace dlx::tiling::detail
