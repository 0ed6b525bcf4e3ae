#include "dlx/sudoku/booklet.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "common/budget.hpp"
#include "common/svg.hpp"
#include "dlx/sudoku/picture.hpp"
#include "dlx/sudoku/solve.hpp"
#include "pictures/figure.hpp"

namespace dlx::sudoku {
namespace {

/// Within these margins, A4 is 180 mm wide and Letter is 249 mm high.
constexpr std::string_view booklet_style = R"(
@page { margin: 15mm; }
body { margin: 0; color: #111827; font: 11pt sans-serif; }
section { display: flex; flex-direction: column; width: 179mm; height: 247mm; margin: auto; break-inside: avoid; }
section + section { break-before: page; }
header { display: flex; gap: 5mm; justify-content: space-between; padding-bottom: 2mm; border-bottom: 1px solid; }
h1 { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2; overflow: hidden;
  margin: 0; font-size: 13pt; line-height: 1.25; overflow-wrap: anywhere; }
header span { white-space: nowrap; }
section > div { display: grid; flex: 1; gap: 3mm; padding-top: 4mm;
  grid-template: repeat(var(--rows), minmax(0, 1fr)) / repeat(var(--columns), minmax(0, 1fr)); }
figure { margin: 0; }
figcaption { line-height: 5mm; text-align: center; }
figcaption span { margin-left: 2mm; color: #4b5563; }
svg { display: block; width: 100%; height: auto; max-height: calc(230mm / var(--rows) - 8mm); }
@media screen { section { margin: 10mm auto; } }
)";

struct PerPage {
    int largest_side;
    int puzzles;
    int solutions;
};

/// So that a cell is large enough to write in, or for a solution to read.
constexpr PerPage usual_per_page[] = {{9, 4, 12}, {12, 2, 6}, {16, 1, 6}, {25, 1, 2}, {max_side, 1, 1}};

/// How many such as this fit a page.
int usual_room(const BookletPuzzle& puzzle, bool is_solution) {
    // A picture that its legend makes so much higher than wide would be shrunk too far on a shared page.
    constexpr double tallest = 1.5;
    const PerPage usual = *std::ranges::lower_bound(usual_per_page, puzzle.givens.side(), {}, &PerPage::largest_side);
    if (is_solution) return usual.solutions;
    const Point size = figure_size(puzzle.givens.shape(), {puzzle.variant});
    return size.y > tallest * size.x ? 1 : usual.puzzles;
}

class Booklet {
public:
    Booklet(std::span<const BookletPuzzle> puzzles, std::string_view title)
        : puzzles_(puzzles), title_(escape_markup(title)) {
        html_ = "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n<title>" + title_ +
                "</title>\n<style>" + std::string(booklet_style) + "</style>\n</head>\n<body>\n";
    }

    /// A page is laid out for its largest grid, so one large puzzle does not spread out all the others.
    void add_pages(std::optional<int> asked, bool has_solutions) {
        std::vector<std::size_t> rooms;
        for (const BookletPuzzle& puzzle : puzzles_)
            rooms.push_back(asked ? *asked : usual_room(puzzle, has_solutions));
        for (std::size_t first = 0, end = 0; first < puzzles_.size(); first = end) {
            std::size_t room = rooms[first];
            while (end < puzzles_.size() && end - first < std::min(room, rooms[end]))
                room = std::min(room, rooms[end++]);
            const std::size_t columns = room <= 2 ? 1 : room <= 6 ? 2 : 3;
            html_.append("<section>\n<header><h1>").append(title_).append("</h1><span>");
            html_.append(has_solutions ? "Solutions, page " : "Page ").append(std::to_string(++pages_));
            html_.append("</span></header>\n<div style=\"--rows: ")
                .append(std::to_string((room + columns - 1) / columns));
            html_.append("; --columns: ").append(std::to_string(columns)).append("\">\n");
            for (std::size_t at = first; at < end; ++at) add_figure(at, has_solutions);
            html_ += "</div>\n</section>\n";
        }
    }

    std::string finish() { return std::move(html_ += "</body>\n</html>\n"); }

private:
    void add_figure(std::size_t at, bool is_solution) {
        const BookletPuzzle& puzzle = puzzles_[at];
        html_ += "<figure>\n<figcaption><b>" + std::to_string(at + 1) + "</b>";
        if (!is_solution) html_ += " <span>" + escape_markup(puzzle.label) + "</span>";
        html_ += "</figcaption>\n" +
                 to_svg(puzzle.givens, is_solution ? puzzle.solution : puzzle.givens,
                        {.variant = puzzle.variant, .alphabet = puzzle.alphabet, .has_legend = !is_solution}) +
                 "</figure>\n";
    }

    std::span<const BookletPuzzle> puzzles_;
    std::string title_;
    std::string html_;
    std::size_t pages_ = 0;
};

}  // namespace

bool complete(BookletPuzzle& puzzle, const Settings& settings) {
    const Budget budget(settings.limits);
    const RateResult rated = rate(puzzle.givens, puzzle.variant, settings);
    budget.charge(rated.statistics);
    if (rated.status == Status::stopped) return false;
    if (!rated.grade) {
        throw Error(std::string("a booklet takes puzzles with one solution, and this has ") +
                    (rated.status == Status::solved ? "several" : "none"));
    }
    SolveResult solved = solve(puzzle.givens, puzzle.variant, budget.limit({}));
    if (!solved.solution) return false;
    puzzle.solution = std::move(*solved.solution);
    puzzle.label = rated.grade == Grade::beyond ? "beyond forcing chains" : name_of(*rated.grade);
    std::ranges::replace(puzzle.label, '-', ' ');
    if (rated.rating) {
        puzzle.label += ", " + Svg::fixed(*rated.rating);
        puzzle.label.pop_back();  // A rating is in tenths.
    }
    return true;
}

std::string to_html(std::span<const BookletPuzzle> puzzles, const BookletSettings& settings) {
    if (puzzles.empty()) throw Error("a booklet needs a puzzle");
    if (settings.per_page && (*settings.per_page < 1 || *settings.per_page > most_puzzles_per_page)) {
        throw Error("a page holds from 1 to " + std::to_string(most_puzzles_per_page) + " puzzles");
    }
    Booklet booklet(puzzles, settings.title);
    booklet.add_pages(settings.per_page, false);
    booklet.add_pages({}, true);
    return booklet.finish();
}

}  // namespace dlx::sudoku
