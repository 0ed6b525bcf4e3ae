#include "text/drawing.hpp"

#include <algorithm>
#include <numeric>
#include <string>

#include "definition.hpp"

namespace dlx::tiling::detail {
namespace {

constexpr int tab_width = 8;

struct Mark {
    char sign;
    /// With the column at which it appears on a screen.
    Point point;
    /// How many marks of its row come before it.
    int rank;
};

bool begins_layer(std::string_view line) {
    return line.find("---") != std::string_view::npos && line.find_first_not_of("- \t") == std::string_view::npos;
}

[[noreturn]] void refuse_size(std::size_t line) {
    throw ParseError(line, "too large: the limit is " + std::to_string(max_volume) + " cells, counting holes");
}

std::vector<Mark> find_marks(const std::vector<std::string_view>& lines, std::size_t line_number) {
    std::vector<Mark> marks;
    Point point{};
    for (const std::string_view line : lines) {
        if (begins_layer(line)) {
            if (point[row] > 0) point = {point[layer] + 1, 0, 0};
            continue;
        }
        if (line.size() > tab_width * max_volume) refuse_size(line_number);
        int rank = 0;
        for (const char sign : line) {
            if (sign != ' ' && sign != '\t') marks.push_back({sign, point, rank++});
            if (marks.size() > max_volume) refuse_size(line_number);
            point[column] += sign == '\t' ? tab_width - point[column] % tab_width : 1;
        }
        point = {point[layer], point[row] + 1, 0};
    }
    return marks;
}

bool is_padded_with_dots(const std::vector<Mark>& marks) {
    const auto rows = static_cast<std::size_t>(std::ranges::count(marks, 0, &Mark::rank));
    const std::size_t longest = std::ranges::max(marks, {}, &Mark::rank).rank + 1;
    return rows * longest == marks.size() && std::ranges::count(marks, '.', &Mark::sign) > 0;
}

void discount_spacing(std::vector<Mark>& marks) {
    if (is_padded_with_dots(marks)) {
        for (Mark& mark : marks) mark.point[column] = mark.rank;
        return;
    }
    int pitch = 0;
    for (const Mark& mark : marks) pitch = std::gcd(pitch, mark.point[column] - marks.front().point[column]);
    for (Mark& mark : marks) mark.point[column] /= std::max(pitch, 1);
}

}  // namespace

bool is_drawing(std::string_view line) {
    return line.find_first_not_of("#?. \t") == std::string_view::npos || begins_layer(line);
}

Figure read_drawing(const std::vector<std::string_view>& lines, std::size_t line) {
    std::vector<Mark> marks = find_marks(lines, line);
    if (std::ranges::all_of(marks, [](const Mark& mark) { return mark.sign == '.'; })) {
        throw ParseError(line, "no cells: give a size such as 2x3 on this line, or draw them with # below it");
    }
    discount_spacing(marks);
    Figure figure;
    for (const Mark& mark : marks) {
        if (mark.sign == '.') continue;
        figure.points.push_back(mark.point);
        figure.spare.push_back(mark.sign == '?');
    }
    figure.points = slid_to_origin(figure.points);
    check_volume(extent(figure.points), line);
    return figure;
}

void check_volume(Point size, std::size_t line) {
    if (static_cast<double>(size[layer]) * size[row] * size[column] > max_volume) refuse_size(line);
}

}  // namespace dlx::tiling::detail
