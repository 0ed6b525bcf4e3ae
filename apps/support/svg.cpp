#include "support/svg.hpp"

#include <initializer_list>
#include <utility>

#include "support/figures.hpp"
#include "support/xml.hpp"

namespace dlx::app {
namespace {

std::string number(double value) {
    std::string text = fixed(value, 2);
    text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) text.pop_back();
    return text;
}

/// A start tag, short of its closing bracket.
std::string tag(std::string_view name, std::initializer_list<std::pair<std::string_view, double>> measures,
                std::string_view style) {
    std::string text = std::string("<").append(name);
    for (const auto& [key, value] : measures) text.append(" ").append(key).append("=\"" + number(value) + '"');
    return style.empty() ? text : text.append(" ").append(style);
}

}  // namespace

Svg::Svg(double width, double height, std::string_view title) {
    body_ = tag("svg", {{"width", width}, {"height", height}},
                R"(xmlns="http://www.w3.org/2000/svg" font-family="sans-serif" text-anchor="middle")");
    body_ += " viewBox=\"0 0 " + number(width) + ' ' + number(height) + "\">\n";
    body_ += "<title>" + xml_escaped(title) + "</title>\n";
    rect(0, 0, width, height, R"(fill="#fff")");
}

void Svg::rect(double x, double y, double width, double height, std::string_view style) {
    body_ += tag("rect", {{"x", x}, {"y", y}, {"width", width}, {"height", height}}, style) + "/>\n";
}

void Svg::line(double x1, double y1, double x2, double y2, std::string_view style) {
    body_ += tag("line", {{"x1", x1}, {"y1", y1}, {"x2", x2}, {"y2", y2}}, style) + "/>\n";
}

void Svg::text(double x, double y, double size, std::string_view text, std::string_view style) {
    // Not every renderer knows dominant-baseline, so the baseline is put half a capital's height down.
    body_ += tag("text", {{"x", x}, {"y", y + 0.36 * size}, {"font-size", size}}, style);
    body_.append(">").append(xml_escaped(text)).append("</text>\n");
}

}  // namespace dlx::app
