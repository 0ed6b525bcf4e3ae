// Hints as pictures: a panel for each step, with the candidates as they stood before it and its words below.

#include "hints/steps.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>
#include <string>
#include <vector>

#include "grid/checks.hpp"
#include "hints/wording.hpp"
#include "pictures/figure.hpp"

namespace dlx::sudoku {
namespace {

constexpr std::size_t most_cells_in_panels = 100'000;
constexpr std::size_t panels_across = 3;
/// In the picture's units. A letter is about half as wide as it is high.
constexpr double words_size = 11, words_leading = 14, letter_width = 6.1, words_inset = 12;

class StepDrawing {
public:
    StepDrawing(const Hint& hint, const hinting::Matrix& matrix, bool has_rules)
        : hint_(hint),
          matrix_(matrix),
          across_(static_cast<int>(std::ceil(std::sqrt(matrix.digit_count())))),
          // Rules write in a cell's corners.
          spacing_((has_rules ? 0.66 : 0.87) / across_),
          drop_(has_rules ? 0.07 : 0) {}

    void draw(Canvas& canvas) const {
        for (const Hint::Link& link : hint_.links) draw_link(canvas, link);
        for (const Placement premise : hint_.premises) {
            const auto leads_to_it = [&](const Hint::Link& link) { return link.to == premise && link.is_strong; };
            const auto leads_from_it = [&](const Hint::Link& link) { return link.from == premise && !link.is_strong; };
            const bool is_true =
                std::ranges::any_of(hint_.links, leads_to_it) || std::ranges::any_of(hint_.links, leads_from_it);
            canvas.circle(place_of(canvas, premise), radius(), is_true ? green : blue);
        }
        if (hint_.placed) canvas.circle(place_of(canvas, *hint_.placed), radius(), green, {Canvas::ink, 0.025});
        for (const Placement removed : hint_.removed) {
            const Point place = place_of(canvas, removed);
            canvas.circle(place, radius(), "#fecaca");
            const double reach = 0.7 * radius();
            canvas.stroke({{place.x - reach, place.y + reach}, {place.x + reach, place.y - reach}}, {"#dc2626", 0.025});
        }
        const double size = spacing_ * (matrix_.digit_count() > 9 ? 0.62 : 0.85);
        for (const Option option : matrix_.open_options()) {
            const Placement candidate = matrix_.placement_of(option);
            canvas.text(place_of(canvas, candidate), size, hinting::Words(matrix_).digit(candidate.digit));
        }
    }

private:
    static constexpr std::string_view green = "#86efac", blue = "#bfdbfe";

    [[nodiscard]] double radius() const { return spacing_ / 2; }

    [[nodiscard]] Point place_of(const Canvas& canvas, Placement candidate) const {
        const Point centre = canvas.centre(candidate.cell);
        const int row = (candidate.digit - 1) / across_;
        const int column = (candidate.digit - 1) % across_;
        const double middle = (across_ - 1) / 2.0;
        return {centre.x + spacing_ * (column - middle), centre.y + drop_ + spacing_ * (row - middle)};
    }

    /// It bends, so as not to run through the same digit in every cell on its way.
    void draw_link(Canvas& canvas, const Hint::Link& link) const {
        constexpr int pieces = 8;
        const Point from = place_of(canvas, link.from), to = place_of(canvas, link.to);
        const double length = std::hypot(to.x - from.x, to.y - from.y);
        if (length < 3 * radius()) return;
        const double bend = std::min(0.12, 0.3 / length);
        std::vector<Point> points;
        for (int piece = 0; piece <= pieces; ++piece) {
            const double along = static_cast<double>(piece) / pieces, aside = 4 * bend * along * (1 - along);
            const Point straight = from.toward(to, along);
            const Point point{straight.x + aside * (to.y - from.y), straight.y - aside * (to.x - from.x)};
            if (piece == 0 || std::hypot(to.x - point.x, to.y - point.y) > 1.1 * radius()) points.push_back(point);
        }
        const Point tail = points.back();
        points.push_back(to.step_toward(tail, radius()));
        const std::string_view colour = link.is_strong ? "#15803d" : "#2563eb";
        canvas.stroke(points, {colour, 0.03, !link.is_strong});
        canvas.arrowhead(tail, points.back(), 0.08, {colour, 0.03});
    }

    const Hint& hint_;
    const hinting::Matrix& matrix_;
    int across_;
    double spacing_;
    double drop_;
};

std::vector<std::string> wrapped(const std::string& text, double width) {
    std::vector<std::string> lines;
    std::istringstream in(text);
    for (std::string word; in >> word;) {
        if (lines.empty() || letter_width * static_cast<double>(lines.back().size() + 1 + word.size()) > width) {
            lines.push_back(word);
        } else {
            lines.back().append(" ").append(word);
        }
    }
    return lines;
}

std::string moved_to(double x, double y) {
    return "transform=\"translate(" + Svg::number(x) + ' ' + Svg::number(y) + ")\"";
}

std::string words_of_step(const Hint& hint, std::size_t number, std::size_t steps) {
    if (hint.technique.empty()) return {};
    return (steps > 1 ? std::to_string(number) + ". " : "") + hint.technique + ": " + hint.description;
}

void check_fits(const Hint& hint, Shape shape) {
    check_placements(hint.removed, shape);
    check_placements(hint.premises, shape);
    if (hint.placed) check_placements({&*hint.placed, 1}, shape);
    for (const Hint::Link& link : hint.links) check_placements(std::vector{link.from, link.to}, shape);
    check_cells(hint.cells, shape);
}

}  // namespace

std::string to_svg_steps(const Grid& puzzle, std::span<const Hint> steps, const Variant& variant,
                         std::span<const Hint> earlier) {
    const CheckedPuzzle checked(puzzle, variant);
    const std::vector<Hint> no_step(1);
    if (steps.empty()) steps = no_step;
    if (steps.size() * puzzle.cells().size() > most_cells_in_panels) {
        throw Error("a picture holds up to " + std::to_string(most_cells_in_panels / puzzle.cells().size()) +
                    " steps of such a grid");
    }
    PictureSettings settings{variant};
    settings.variant.eliminated.clear();
    const Point size = figure_size(puzzle.shape(), settings);

    std::vector<std::vector<std::string>> words;
    std::vector<double> tops{0};  // Of each row of panels, and of what would follow.
    for (const Hint& hint : steps) {
        check_fits(hint, puzzle.shape());
        if (words.size() % panels_across == 0) tops.push_back(0);
        words.push_back(wrapped(words_of_step(hint, words.size() + 1, steps.size()), size.x - 2 * words_inset));
        tops.back() = std::max(
            tops.back(), tops[tops.size() - 2] + size.y + words_leading * static_cast<double>(words.back().size() + 1));
    }

    hinting::Stepper stepper(checked, Budget(Limits()));
    stepper.start(puzzle);
    hinting::Matrix matrix = stepper.matrix();
    const auto take = [&](const Hint& hint) {
        if (hint.placed) matrix.place(matrix.option_of(*hint.placed));
        for (const Placement removed : hint.removed) matrix.remove(matrix.option_of(removed));
    };
    for (const Hint& hint : earlier) {
        check_fits(hint, puzzle.shape());
        take(hint);
    }
    Svg svg(size.x * static_cast<double>(std::min(steps.size(), panels_across)), tops.back(), "Sudoku steps");
    for (std::size_t at = 0; at < steps.size(); ++at) {
        const Hint& hint = steps[at];
        const StepDrawing drawing(hint, matrix, !variant.rules.empty());
        const Annotation annotation{[&](Canvas& canvas) { canvas.shade(hint.cells, "#fef9c3"); },
                                    [&](Canvas& canvas) { drawing.draw(canvas); }};
        const double left = size.x * static_cast<double>(at % panels_across);
        svg.group(moved_to(left, tops[at / panels_across]), [&] {
            draw_figure(svg, puzzle, matrix.grid(), settings, annotation);
            double y = size.y - words_leading / 2;
            for (const std::string& line : words[at])
                svg.text(words_inset, y += words_leading, words_size, line, R"(text-anchor="start")");
        });
        take(hint);
    }
    return svg.document();
}

}  // namespace dlx::sudoku
