#pragma once

#include <array>
#include <charconv>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include "common/xml.hpp"

namespace dlx {

/// A picture on a white ground, drawn back to front.
///
/// A `style` is our own attributes, such as `fill="#ddd"`, and is written as it is. Text is UTF-8, and is escaped.
class Svg {
public:
    Svg(double width, double height, std::string_view title) {
        open("svg", {{"width", width}, {"height", height}},
             R"(xmlns="http://www.w3.org/2000/svg" font-family="sans-serif" text-anchor="middle")");
        body_ += " viewBox=\"0 0 " + number(width) + ' ' + number(height) + "\">\n";
        body_ += "<title>" + escape_markup(title) + "</title>\n";
        rect(0, 0, width, height, R"(fill="#fff")");
    }

    void rect(double x, double y, double width, double height, std::string_view style) {
        open("rect", {{"x", x}, {"y", y}, {"width", width}, {"height", height}}, style) += "/>\n";
    }
    void line(double x1, double y1, double x2, double y2, std::string_view style) {
        open("line", {{"x1", x1}, {"y1", y1}, {"x2", x2}, {"y2", y2}}, style) += "/>\n";
    }
    void circle(double x, double y, double radius, std::string_view style) {
        open("circle", {{"cx", x}, {"cy", y}, {"r", radius}}, style) += "/>\n";
    }
    /// `data` is our own path data, such as "M0 0L1 1".
    void path(std::string_view data, std::string_view style) {
        open("path", {}, style).append(" d=\"").append(data) += "\"/>\n";
    }
    /// Centred on the point.
    void text(double x, double y, double size, std::string_view text, std::string_view style = {}) {
        // Not every renderer knows dominant-baseline, so the baseline is put half a capital's height down.
        open("text", {{"x", x}, {"y", y + 0.36 * size}, {"font-size", size}}, style) +=
            '>' + escape_markup(text) + "</text>\n";
    }

    /// Whatever `draw` adds takes on `style`.
    template <class Draw>
    void group(std::string_view style, Draw draw) {
        open("g", {}, style) += ">\n";
        draw();
        body_ += "</g>\n";
    }

    [[nodiscard]] std::string document() const { return body_ + "</svg>\n"; }

    /// With two decimals.
    static std::string fixed(double value) {
        std::array<char, 32> digits{};
        char* const end =
            std::to_chars(digits.data(), digits.data() + digits.size(), value, std::chars_format::fixed, 2).ptr;
        return {digits.data(), end};
    }

    /// With at most two decimals.
    static std::string number(double value) {
        std::string text = fixed(value);
        text.erase(text.find_last_not_of('0') + 1);
        if (text.ends_with('.')) text.pop_back();
        return text;
    }

private:
    /// Appends a start tag, short of its closing bracket.
    std::string& open(std::string_view name, std::initializer_list<std::pair<std::string_view, double>> measures,
                      std::string_view style) {
        body_.append("<").append(name);
        for (const auto& [key, value] : measures) body_.append(" ").append(key).append("=\"" + number(value) + '"');
        return style.empty() ? body_ : body_.append(" ").append(style);
    }

    std::string body_;
};

}  // namespace dlx
