#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "geometry/shape.hpp"
#include "text/statements.hpp"

namespace dlx::tiling::detail {

/// The names that a drawing may hold, each with the number of its piece or group.
struct Vocabulary {
    std::map<std::string, std::size_t, std::less<>> pieces;
    std::map<std::string, std::size_t, std::less<>> cells;
};

/// Of a tile's word, such as "D" or "D:2".
inline std::string_view piece_in(std::string_view word) { return word.substr(0, word.find(':')); }

/// The cells of a board or piece as they were drawn.
struct Figure {
    /// A word of the vocabulary, on one of the points.
    struct Name {
        std::size_t point;
        std::string_view word;
        std::size_t line;
    };

    Shape points;
    /// For each point, whether it was drawn as `?`.
    std::vector<bool> spare;
    std::vector<Name> names = {};
};

/// Makes those doubtful rows sure that are part of a drawing with names in it. Throws `ParseError` if that is unclear.
void resolve_doubts(std::vector<Row>& rows, const Lattice& lattice, const Vocabulary& vocabulary);

/// Reads the rows that are sure. Throws `ParseError`, which names `line` for a fault of the whole.
Figure read_drawing(const std::vector<Row>& rows, const Lattice& lattice, const Vocabulary& vocabulary,
                    std::size_t line);

/// Throws `ParseError` if a box of this size is past the limit.
void check_volume(Point size, std::size_t line);

inline int characters(std::string_view utf8) {
    return static_cast<int>(std::ranges::count_if(utf8, [](unsigned char byte) { return (byte & 0xC0) != 0x80; }));
}

/// How many characters wide a column of the lattice is printed, if the widest word has so many.
constexpr int printed_pitch(Typing typing, int widest) {
    return typing == Typing::staggered ? widest / 2 + 1 : widest + 1;
}

}  // namespace dlx::tiling::detail
