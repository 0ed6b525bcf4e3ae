#pragma once

/// The words that follow a keyword. Each function throws `ParseError`, naming `line`.

#include <optional>
#include <span>
#include <string_view>

#include "dlx/problem.hpp"
#include "lattice/lattice.hpp"

namespace dlx::tiling::detail {

using Words = std::span<const std::string_view>;

/// What may follow the name of a piece or a set.
struct Traits {
    std::optional<Point> size;
    std::optional<Multiplicity> count;
    std::optional<bool> turn;
    std::optional<bool> flip;
};

Traits read_traits(Words words, std::size_t line);

/// The on or off after `name`.
bool read_switch(Words words, std::string_view name, std::size_t line);

/// The cells that a size such as 6x10 stands for, slid to the origin.
Shape block_of(const Lattice& lattice, Point size, std::size_t line);

/// The board of a size, or of a name and a side such as "hexagon 3", slid to the origin.
Shape read_board_size(Words words, const Lattice& lattice, std::size_t line);

}  // namespace dlx::tiling::detail
