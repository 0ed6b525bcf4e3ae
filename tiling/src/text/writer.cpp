#include <algorithm>
#include <array>
#include <string>

#include "layout/layout.hpp"
#include "text/drawing.hpp"
#include "text/sets.hpp"

namespace dlx::tiling {
namespace detail {
namespace {

/// Light ones among a terminal's 256, in the order of the hues in picture/sketch.cpp.
constexpr std::array<int, colour_count> backgrounds{203, 75, 221, 114, 177, 215, 80, 211, 149, 105, 180, 153};

class Writer {
public:
    Writer(const Chart& chart, const TextStyle& style) : chart_(chart), style_(style) {
        for (const std::size_t region : chart.region_of)
            widest_ = std::max(widest_, characters(chart.regions[region].word));
    }

    std::string write() && {
        for (int y = 0; y < chart_.board.size()[row]; ++y) {
            chart_.board.lattice().typing == Typing::columns ? write_full_row(y) : write_indented_row(y);
            text_.erase(text_.find_last_not_of(' ') + 1);
            text_ += '\n';
        }
        return std::move(text_);
    }

private:
    void write_full_row(int y) {
        for (int z = 0; z < chart_.board.size()[layer]; ++z) {
            if (z > 0) text_ += "| ";
            for (int x = 0; x < chart_.board.size()[column]; ++x) write_cell({z, y, x}, widest_ + 1);
        }
    }

    /// Dots all round a slanting board would hide its shape, so they stand only between cells, or for an empty row.
    void write_indented_row(int y) {
        const Board& board = chart_.board;
        int first = 0;
        int last = board.size()[column] - 1;
        while (first <= last && !board.cell_at({0, y, first})) ++first;
        while (first <= last && !board.cell_at({0, y, last})) --last;
        if (first > last) first = last = 2 - y % 2;

        const Typing typing = board.lattice().typing;
        const int pitch = printed_pitch(typing, widest_);
        text_.append((first - margin_) * pitch, ' ');
        if (typing == Typing::staggered) {
            for (int x = first; x <= last; x += 2) write_cell({0, y, x}, 2 * pitch);
            return;
        }
        for (int x = first; x <= last + 1; ++x) {
            text_ += is_even({0, y, x}) ? '/' : '\\';
            if (x <= last) write_cell({0, y, x}, widest_);
        }
    }

    void write_cell(Point point, int width) {
        const Chart::Region* region = chart_.region_at(point);
        const bool is_painted = style_.colour && region != nullptr && region->colour;
        const std::string_view word = region != nullptr ? std::string_view(region->word) : ".";
        if (is_painted) text_ += "\x1b[30;48;5;" + std::to_string(backgrounds[*region->colour]) + "m";
        text_.append(word).append(width - characters(word), ' ');
        if (is_painted) text_ += "\x1b[0m";
    }

    const Chart& chart_;
    const TextStyle& style_;
    int margin_ = least_corner(chart_.board.points())[column];
    int widest_ = 1;
    std::string text_;
};

}  // namespace
}  // namespace detail

std::string to_text(const Tiling& tiling, const TextStyle& style) {
    return detail::Writer(detail::chart_of(tiling), style).write();
}

std::string to_text(const Colouring& colouring, const TextStyle& style) {
    return detail::Writer(detail::chart_of(colouring), style).write();
}

std::string draw_set(std::string_view name) {
    using namespace detail;
    const PieceSet set = make_set(name, 0);
    const std::string flip = !set.flip ? "" : *set.flip ? " flip on" : " flip off";
    std::string text = "grid " + std::string(set.lattice->name) + "\n";
    for (const auto& [piece, shape] : set.pieces) {
        const Board board(*set.lattice, shape, std::vector<Role>(shape.size()));
        text.append("\npiece ").append(piece).append(flip).append("\n");
        text += Writer({board, {{"#"}}, std::vector<std::size_t>(shape.size())}, {}).write();
    }
    return text;
}

}  // namespace dlx::tiling
