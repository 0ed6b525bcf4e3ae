#include "dlx/sudoku/booklet.hpp"

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <utility>

#include "common/budget.hpp"
#include "common/svg.hpp"
#include "dlx/sudoku/picture.hpp"
#include "dlx/sudoku/solve.hpp"

namespace dlx::sudoku {
namespace {

/// Within these margins, A4 is 180 mm wide and Letter is 249 mm high.
constexpr std::string_view booklet_style = R"(
@page { margin: 15mm; }
body { margin: 0; color: #111827; font: 11pt sans-serif; }
section { display: flex; flex-direction: column; width: 179mm; height: 247mm; margin: auto; break-inside: avoid; }
section + section { break-before: page; }
header { display: flex; gap: 5mm; justify-content: space-between; padding-bottom: 2mm; border-bottom: 1px solid; }
h1 { margin: 0; overflow: hidden; font-size: 13pt; text-overflow: ellipsis; white-space: nowrap; }
header span { white-space: nowrap; }
section > div { display: grid; flex: 1; gap: 3mm; padding-top: 4mm;
  grid-template: repeat(var(--rows), minmax(0, 1fr)) / repeat(var(--columns), minmax(0, 1fr)); }
figure { margin: 0; }
figcaption { line-height: 5mm; text-align: center; }
figcaption span { margin-left: 2mm; color: #4b5563; }
svg { display: block; width: 100%; height: auto; max-height: calc(234mm / var(--rows) - 8mm); }
@media screen { section { margin: 10mm auto; } }
)";

struct PerPage {
    int largest_side;
    std::size_t puzzles;
    std::size_t solutions;
};

/// So that a cell is large enough to write in, or for a solution to read.
constexpr PerPage usual_per_page[] = {{9, 4, 12}, {12, 2, 6}, {16, 1, 6}, {25, 1, 2}, {max_side, 1, 1}};

class Booklet {
public:
    Booklet(std::span<const BookletPuzzle> puzzles, std::string_view title)
        : puzzles_(puzzles), title_(escape_markup(title)) {
        html_ = "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n<title>" + title_ +
                "</title>\n<style>" + std::string(booklet_style) + "</style>\n</head>\n<body>\n";
    }

    void add_pages(std::size_t per_page, bool has_solutions) {
        const std::size_t columns = per_page <= 2 ? 1 : per_page <= 6 ? 2 : 3;
        const std::string layout = "<div style=\"--rows: " + std::to_string((per_page + columns - 1) / columns) +
                                   "; --columns: " + std::to_string(columns) + "\">\n";
        for (std::size_t first = 0; first < puzzles_.size(); first += per_page) {
            html_.append("<section>\n<header><h1>").append(title_).append("</h1><span>");
            html_.append(has_solutions ? "Solutions, page " : "Page ").append(std::to_string(++pages_));
            html_.append("</span></header>\n").append(layout);
            for (std::size_t at = first; at < std::min(first + per_page, puzzles_.size()); ++at)
                add_figure(at, has_solutions);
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
    int side = 0;
    for (const BookletPuzzle& puzzle : puzzles) side = std::max(side, puzzle.givens.side());
    const PerPage usual = *std::ranges::lower_bound(usual_per_page, side, {}, &PerPage::largest_side);
    Booklet booklet(puzzles, settings.title);
    booklet.add_pages(settings.per_page ? *settings.per_page : usual.puzzles, false);
    booklet.add_pages(usual.solutions, true);
    return booklet.finish();
}

}  // namespace dlx::sudoku
