#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "encoding/encoding.hpp"

namespace dlx::tiling::detail {

/// A rotation or reflection that maps the board onto itself, and likewise its spare cells, its given tiles and each
/// of its groups.
struct Symmetry {
    static constexpr std::uint32_t no_image = std::numeric_limits<std::uint32_t>::max();

    std::vector<Cell> cell_image;
    /// A placement has no image if no piece may lie that way. Its image may belong to another piece, such as the
    /// mirror image of one that must not be flipped.
    std::vector<std::uint32_t> placement_image;
    /// Whether it maps pieces onto pieces with the same counts, and so every tiling onto a tiling. These form a group.
    bool total = false;
};

/// The symmetries, the identity first, leaving out those that plainly map no tiling onto a tiling.
std::vector<Symmetry> find_symmetries(const Definition& puzzle, const Encoding& encoding, Budget& budget);

/// Placements of one piece that the total symmetries map onto each other. The first stands for the rest.
using Orbit = std::vector<Option>;

/// Which pieces may serve as the anchor. With orbits of one size, a single search counts the tilings.
enum class Anchor { any, with_equal_orbits };

/// The orbits of the piece, used exactly once, that symmetry confines to the fewest places; none if it confines none.
/// Every tiling has an image in which that piece lies at the head of an orbit. Stored checkpoints and shards
/// depend on this choice.
std::vector<Orbit> anchor_orbits(const Definition& puzzle, const Encoding& encoding,
                                 std::span<const Symmetry> symmetries, Anchor anchor, Budget& budget);

/// The placements to forbid so that the anchor lies at the head of an orbit: one of the given size, or any.
std::vector<Option> off_the_heads(const std::vector<Orbit>& orbits, std::optional<std::size_t> size = {});

/// The tilings that a total symmetry leaves unchanged, whatever the pieces' counts. An item is a cycle of cells, and
/// an option a cycle of placements that do not overlap. The puzzle must leave no choice of open cells.
Problem fixed_tilings(const Definition& puzzle, const std::vector<Placement>& placements, const Symmetry& symmetry,
                      Budget& budget);

/// Picks one tiling from each class of tilings that are images of each other: the least of those that avoid the
/// forbidden placements.
class Representatives {
public:
    /// The arguments but `forbidden` must outlive it.
    Representatives(const Definition& puzzle, const Encoding& encoding, std::span<const Symmetry> symmetries,
                    std::span<const Option> forbidden);

    /// Takes the ascending placements of a tiling.
    [[nodiscard]] bool contains(std::span<const Option> tiling);

private:
    /// Maps the tiling into `image_`, and says whether that is a tiling with no forbidden placement.
    bool map(std::span<const Option> tiling, const Symmetry& symmetry);

    const Definition& puzzle_;
    const Encoding& encoding_;
    std::span<const Symmetry> symmetries_;
    std::vector<bool> forbidden_;
    std::vector<Option> image_;
};

}  // namespace dlx::tiling::detail
