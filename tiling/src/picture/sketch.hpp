#pragma once

#include <cstddef>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "layout/chart.hpp"

namespace dlx::tiling::detail {

/// Part of a picture, drawn back to front. It measures itself, so that parts can be set side by side.
class Sketch {
public:
    using Line = std::vector<Spot>;

    /// Polygons in one of the chart's colours, or grey. `light` from 0 to 1 darkens them.
    void fill(std::vector<Line> polygons, std::optional<std::size_t> colour, double light = 1);
    void outline(std::vector<Line> lines);
    void label(Spot centre, const std::string& text);
    /// Adds another, slid by `shift`.
    void add(const Sketch& part, Spot shift);
    /// Adds another, with the top left corner of its box at `corner`.
    void set(const Sketch& part, Spot corner);

    /// Of the box around all that is drawn.
    [[nodiscard]] Spot size() const { return elements_.empty() ? Spot() : high_ - low_; }
    /// With a margin of half a cell.
    [[nodiscard]] std::string to_svg(std::string_view title) const;

private:
    struct Element {
        enum class Kind { fill, outline, label } kind;
        std::vector<Line> lines;
        /// The colour or the text.
        std::string value;
    };

    void push(Element element);

    static constexpr double far = std::numeric_limits<double>::infinity();
    std::vector<Element> elements_;
    Spot low_{far, far};
    Spot high_{-far, -far};
};

/// The board from above, with its layers side by side.
Sketch sketch_layers(const Chart& chart);
/// The coloured regions of a solid board, in isometric projection with the first layer at the bottom.
Sketch sketch_whole(const Chart& chart);
/// The same, with each moved outward until it hides no other.
Sketch sketch_pulled_apart(const Chart& chart);

}  // namespace dlx::tiling::detail
