#pragma once

#include <optional>
#include <span>

#include "dlx/tiling/solve.hpp"
#include "encoding/encoding.hpp"

namespace dlx::tiling::detail {

/// Why there is no tiling, if that shows without a search. A search may take for ever to find out the same.
std::optional<Reason> obstacle(const Definition& puzzle, const Encoding& encoding);
/// Those of the reasons that show without the placements.
std::optional<Reason> obstacle(const Definition& puzzle, std::span<const Pose> poses);

}  // namespace dlx::tiling::detail
