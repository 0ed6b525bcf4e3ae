#include "text/traits.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "common/text.hpp"
#include "encoding/definition.hpp"
#include "text/drawing.hpp"

namespace dlx::tiling::detail {
namespace {

/// ROWSxCOLUMNS or ROWSxCOLUMNSxLAYERS, also with the sign that books print.
std::optional<Point> to_size(std::string_view word, std::size_t line) {
    std::string lower = lower_case(word);
    replace_all(lower, "×", "x");
    if (lower.find_first_not_of("0123456789x") != std::string::npos) return std::nullopt;
    std::vector<int> sides;
    for (const std::string_view side : split(lower, "x")) {
        sides.push_back(to_number<int>(side).value_or(max_volume + 1));
    }
    const std::size_t crosses = std::ranges::count(lower, 'x');
    if (crosses < 1 || crosses > 2 || sides.size() != crosses + 1) return std::nullopt;
    if (std::ranges::count(sides, 0) > 0) throw ParseError(line, "a size cannot be 0");
    const Point size{sides.size() == 3 ? sides[2] : 1, sides[0], sides[1]};
    check_volume(size, line);
    return size;
}

/// N, LOW:HIGH, any or LOW:any.
std::optional<Multiplicity> to_count(std::string_view word) {
    if (word == "any") return any_number;
    const std::size_t colon = word.find(':');
    const std::string_view top = colon == std::string_view::npos ? word : word.substr(colon + 1);
    const auto low = to_number<std::uint32_t>(word.substr(0, colon));
    const auto high = top == "any" ? any_number.high : to_number<std::uint32_t>(top);
    if (!low || !high || *low > *high) return std::nullopt;
    return Multiplicity{*low, *high};
}

Shape within_limits(const Lattice& lattice, Shape shape, std::size_t line) {
    shape = slid_to_origin(lattice, std::move(shape));
    check_volume(extent(shape), line);
    return shape;
}

}  // namespace

Traits read_traits(Words words, std::size_t line) {
    Traits traits;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::string word = lower_case(words[i]);
        if (word == "turn" || word == "flip") {
            std::optional<bool>& setting = word == "turn" ? traits.turn : traits.flip;
            if (setting) throw ParseError(line, "a second " + word + " on this line");
            setting = read_switch(words.subspan(++i), word, line);
        } else if (const auto size = to_size(word, line); size && !traits.size) {
            traits.size = size;
        } else if (const auto count = to_count(word); count && !traits.count) {
            traits.count = count;
        } else {
            throw ParseError(
                line,
                "unexpected " + quote(words[i]) +
                    ": a piece takes one size (1x2), one count (3, 0:2, any) up to 4294967295, turn off and flip off");
        }
    }
    return traits;
}

bool read_switch(Words words, std::string_view name, std::size_t line) {
    const std::string word = words.empty() ? "" : lower_case(words[0]);
    if (word == "on" || word == "yes") return true;
    if (word == "off" || word == "no") return false;
    throw ParseError(line, "expected on or off after " + std::string(name));
}

Shape block_of(const Lattice& lattice, Point size, std::size_t line) {
    if (size[layer] > 1 && lattice.typing != Typing::columns) throw ParseError(line, "only the square grid has layers");
    return within_limits(lattice, lattice.block(size), line);
}

Shape read_board_size(Words words, const Lattice& lattice, std::size_t line) {
    if (const auto size = words.size() == 1 ? to_size(words[0], line) : std::nullopt)
        return block_of(lattice, *size, line);
    const int side = words.size() == 2 ? to_number<int>(words[1]).value_or(0) : 0;
    std::string names;
    for (const auto& [name, with_side] : lattice.boards) {
        names += ", or as " + std::string(name) + " 3";
        if (name != lower_case(words[0]) || side < 1) continue;
        check_volume({1, side, side}, line);
        return within_limits(lattice, with_side(side), line);
    }
    throw ParseError(line, "a board's size is written as 6x10" +
                               (names.empty() ? " or 3x4x5; hexagons and triangles need another grid" : names));
}

}  // namespace dlx::tiling::detail
