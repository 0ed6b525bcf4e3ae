#pragma once

#include <string>
#include <string_view>

namespace dlx::app {

/// A picture on a white ground, drawn back to front.
///
/// A `style` is our own attributes, such as `fill="#ddd"`, and is written as it is. Text is escaped.
class Svg {
public:
    Svg(double width, double height, std::string_view title);

    void rect(double x, double y, double width, double height, std::string_view style);
    void line(double x1, double y1, double x2, double y2, std::string_view style);
    /// Centred on the point.
    void text(double x, double y, double size, std::string_view text, std::string_view style = {});

    /// Whatever `draw` adds takes on `style`.
    template <class Draw>
    void group(std::string_view style, Draw draw) {
        body_.append("<g ").append(style).append(">\n");
        draw();
        body_ += "</g>\n";
    }

    [[nodiscard]] std::string document() const { return body_ + "</svg>\n"; }

private:
    std::string body_;
};

}  // namespace dlx::app
