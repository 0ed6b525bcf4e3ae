#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lattice/lattice.hpp"

namespace dlx::tiling::detail {

struct NamedShape {
    std::string name;
    Shape shape;
};

struct PieceSet {
    const Lattice* lattice = nullptr;
    std::vector<NamedShape> pieces;
    /// Set if the name says whether the pieces may be mirrored.
    std::optional<bool> flip = {};
};

/// The built-in set of a name such as "soma", "hexiamonds" or "one-sided-7-ominoes". Throws `ParseError`, naming
/// `line`.
PieceSet make_set(std::string_view name, std::size_t line);

/// The lattice of that set, without making it. Null if there is no such set.
const Lattice* lattice_of_set(std::string_view name);

}  // namespace dlx::tiling::detail
