#pragma once

#include <string_view>
#include <vector>

namespace dlx::tile {

struct StandardPiece {
    char name;
    std::vector<std::string_view> drawing;
};

struct StandardSet {
    std::string_view name;
    std::vector<StandardPiece> pieces;
};

/// The built-in sets.
const std::vector<StandardSet>& standard_sets();

}  // namespace dlx::tile
