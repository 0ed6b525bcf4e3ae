#pragma once

#include <functional>

#include "search/root.hpp"

namespace dlx::detail {

/// Shrinks a root without changing its solutions: makes the forced moves, drops options that block an item,
/// forgets items that only repeat another, and orders the rest. Its effort is bounded by a small multiple of the
/// problem's size.
void simplify(Root& root, const std::function<bool()>& expired);

}  // namespace dlx::detail
