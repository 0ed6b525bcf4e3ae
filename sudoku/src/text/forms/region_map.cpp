// The regions of a jigsaw in letters, a row on each line or all on one. A map in figures is read as a grid at first.

#include <algorithm>

#include "text/forms.hpp"

namespace dlx::sudoku::text {

Reading read_region_map(const Text& text) {
    const auto is_label = [](char sign) { return is_letter(sign) || is_figure(sign) || is_separator(sign); };
    const auto labels_at = [&](std::size_t distance) {
        const std::string_view body = text[distance].body();
        return std::ranges::all_of(body, is_label) ? labels_in(words_of(body)) : std::vector<int>();
    };
    if (std::ranges::none_of(text[0].body(), is_letter) || text[0].is(Line::Kind::overlong)) return {};
    std::vector<int> labels = labels_at(0);
    const std::size_t width = labels.size();
    std::size_t height = 1;
    for (; !are_labels(std::span<const int>(labels)); ++height) {
        if (height == width && width >= shortest_row && text[0].is(Line::Kind::title) &&
            words_of(text[0].body()).size() == 1)
            return damaged(height, {text[0].number, "these lines look like a map of regions, but not of equal ones"});
        if (height >= width || width > max_side_with_rules || width < shortest_row) return {};
        const std::vector<int> row = labels_at(height);
        if (row.size() != width) return {};
        labels.insert(labels.end(), row.begin(), row.end());
    }
    // Letters that are the digits of a large grid are read as that.
    if (labels.size() > Shape().cell_count()) return {};
    return {Reading::Fit::yes, height, {{.line = text[0].number, .statements = regions_of(labels, text[0].number)}}};
}

}  // namespace dlx::sudoku::text
