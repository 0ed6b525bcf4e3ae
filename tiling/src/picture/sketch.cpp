#include "picture/sketch.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <utility>

#include "common/svg.hpp"

namespace dlx::tiling::detail {
namespace {

constexpr double pixels_per_cell = 32;

constexpr std::array<int, colour_count> fills{0xef7b72, 0x6aaee8, 0xf7d560, 0x6fc483, 0xc18be0, 0xf6a55c,
                                              0x5fcfc9, 0xf5a3c4, 0xb5d96a, 0x8f95ec, 0xcfaa82, 0xb9dcf2};
constexpr int grey = 0xeeeeee;

std::string shaded(int colour, double light) {
    const auto channel = [&](int shift) { return static_cast<unsigned char>(light * (colour >> shift & 0xff)); };
    std::array<char, 8> text{};
    std::snprintf(text.data(), text.size(), "#%02x%02x%02x", channel(16), channel(8), channel(0));
    return text.data();
}

Spot in_pixels(Spot spot, Spot origin) { return pixels_per_cell * (spot - origin); }

std::string path_data(const std::vector<Sketch::Line>& lines, Spot origin, std::string_view ending) {
    std::string data;
    for (const Sketch::Line& line : lines) {
        for (const Spot& spot : line) {
            const auto [x, y] = in_pixels(spot, origin);
            data += (&spot == line.data() ? 'M' : 'L') + Svg::number(x) + ' ' + Svg::number(y);
        }
        data += ending;
    }
    return data;
}

}  // namespace

void Sketch::fill(std::vector<Line> polygons, std::optional<std::size_t> colour, double light) {
    push({Element::Kind::fill, std::move(polygons), shaded(colour ? fills[*colour] : grey, light)});
}

void Sketch::outline(std::vector<Line> lines) {
    if (!lines.empty()) push({Element::Kind::outline, std::move(lines), ""});
}

void Sketch::label(Spot centre, const std::string& text) { push({Element::Kind::label, {Line{centre}}, text}); }

void Sketch::add(const Sketch& part, Spot shift) {
    for (Element element : part.elements_) {
        for (Line& line : element.lines) {
            for (Spot& spot : line) spot = spot + shift;
        }
        push(std::move(element));
    }
}

void Sketch::set(const Sketch& part, Spot corner) { add(part, corner - part.low_); }

void Sketch::push(Element element) {
    for (const Line& line : element.lines) {
        for (const auto [x, y] : line) {
            low_ = {std::min(low_.x, x), std::min(low_.y, y)};
            high_ = {std::max(high_.x, x), std::max(high_.y, y)};
        }
    }
    elements_.push_back(std::move(element));
}

std::string Sketch::to_svg(std::string_view title) const {
    const Spot origin = low_ - Spot{0.5, 0.5};
    const auto [width, height] = pixels_per_cell * (size() + Spot{1, 1});
    Svg svg(width, height, title);
    svg.group(R"(fill="#2b2f3a" stroke="#2b2f3a" stroke-linecap="round" stroke-linejoin="round")", [&] {
        for (const auto& [kind, lines, value] : elements_) {
            if (kind == Element::Kind::fill) {
                svg.path(path_data(lines, origin, "Z"), "fill=\"" + value + R"(" stroke-opacity=".15")");
            } else if (kind == Element::Kind::outline) {
                svg.path(path_data(lines, origin, ""), R"(stroke-width="2")");
            } else {
                const auto [x, y] = in_pixels(lines[0][0], origin);
                svg.text(x, y, pixels_per_cell * std::min(0.45, 1.3 / value.size()), value, R"(stroke="none")");
            }
        }
    });
    return svg.document();
}

}  // namespace dlx::tiling::detail
