#include "questions/conflict.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "dlx/sudoku/solve.hpp"
#include "dlx/sudoku/text.hpp"
#include "rules/kinds.hpp"

namespace dlx::sudoku {
namespace {

/// Something that a puzzle could do without.
struct Part {
    enum Kind { given, pencil_marks, rule, diagonals };

    Kind kind;
    /// Its cell, or its place among the rules.
    std::size_t number = 0;
};

class Minimiser {
public:
    Minimiser(Conflict whole, const Settings& settings, const Budget& budget)
        : whole_(std::move(whole)), settings_(settings), budget_(budget) {}

    Conflict run() {
        // Without one of its dots, a strict rule would say something new. So it goes first, or else they all stay.
        std::vector<Part> open = parts();
        std::vector<Part> strict = take_out(open, [&](const Rule& rule) { return !marks_of(rule).front().empty(); });
        thin_out(strict, open);
        std::set<std::string_view> marks;
        for (const Part part : strict) {
            for (const std::string_view mark : marks_of(whole_.variant.rules[part.number])) marks.insert(mark);
        }
        std::vector<Part> kept = take_out(open, [&](const Rule& rule) { return marks.contains(rule.name); });
        kept.insert(kept.end(), strict.begin(), strict.end());
        thin_out(open, kept);
        return puzzle_of(open, kept);
    }

    [[nodiscard]] bool is_cut_short() const { return is_cut_short_; }

private:
    static const rules::Marks& marks_of(const Rule& rule) { return rules::kind_of(rule).marks; }

    [[nodiscard]] std::vector<Part> parts() const {
        std::vector<Part> all;
        for (std::size_t cell = 0; cell < whole_.givens.cells().size(); ++cell) {
            if (whole_.givens.cells()[cell] != 0) all.push_back({Part::given, cell});
        }
        std::set<Cell> marked;
        for (const Placement placement : whole_.variant.eliminated) marked.insert(placement.cell);
        for (const Cell cell : marked) all.push_back({Part::pencil_marks, cell});
        for (std::size_t at = 0; at < whole_.variant.rules.size(); ++at) all.push_back({Part::rule, at});
        if (whole_.variant.diagonals) all.push_back({Part::diagonals});
        return all;
    }

    std::vector<Part> take_out(std::vector<Part>& parts, const std::function<bool(const Rule&)>& is_wanted) const {
        const auto wanted = std::stable_partition(parts.begin(), parts.end(), [&](Part part) {
            return part.kind != Part::rule || !is_wanted(whole_.variant.rules[part.number]);
        });
        std::vector<Part> taken(wanted, parts.end());
        parts.erase(wanted, parts.end());
        return taken;
    }

    [[nodiscard]] Conflict puzzle_of(std::vector<Part> parts, std::span<const Part> more) const {
        parts.insert(parts.end(), more.begin(), more.end());
        std::ranges::sort(parts, {}, &Part::number);
        Conflict puzzle{Grid(whole_.givens.shape()), {.regions = whole_.variant.regions}};
        std::vector<bool> is_marked(whole_.givens.cells().size());
        for (const auto [kind, number] : parts) {
            if (kind == Part::given) puzzle.givens.cells()[number] = whole_.givens.cells()[number];
            if (kind == Part::pencil_marks) is_marked[number] = true;
            if (kind == Part::rule) puzzle.variant.rules.push_back(whole_.variant.rules[number]);
            if (kind == Part::diagonals) puzzle.variant.diagonals = true;
        }
        for (const Placement placement : whole_.variant.eliminated) {
            if (is_marked[placement.cell]) puzzle.variant.eliminated.push_back(placement);
        }
        return puzzle;
    }

    /// Tries to do without runs of the parts, which halve in length, so that a small conflict takes few searches.
    void thin_out(std::vector<Part>& parts, std::span<const Part> kept) {
        for (std::ptrdiff_t length = std::ssize(parts); length > 0; length /= 2) {
            for (std::ptrdiff_t start = 0; start < std::ssize(parts) && !is_cut_short_;) {
                std::vector<Part> fewer = parts;
                fewer.erase(fewer.begin() + start, fewer.begin() + std::min(start + length, std::ssize(parts)));
                if (is_impossible(puzzle_of(fewer, kept))) {
                    parts = std::move(fewer);
                } else {
                    start += length;
                }
            }
        }
    }

    bool is_impossible(const Conflict& puzzle) {
        is_cut_short_ = budget_.is_spent();
        if (is_cut_short_) return false;
        const SolveResult result = solve(puzzle.givens, puzzle.variant, budget_.limit(settings_));
        budget_.charge(result.statistics);
        budget_.charge(work_to_set_up(puzzle.givens.shape()));
        is_cut_short_ = result.status == Status::stopped;
        return result.status == Status::no_solution;
    }

    Conflict whole_;
    const Settings& settings_;
    const Budget& budget_;
    bool is_cut_short_ = false;
};

}  // namespace

bool minimise(Conflict& conflict, const Settings& settings, const Budget& budget) {
    // A clash is the plainest reason, and takes no search however large the grid.
    if (const std::optional<Clash> clash = find_clash(conflict.givens, conflict.variant)) {
        Conflict pair{Grid(conflict.givens.shape()), {.regions = conflict.variant.regions}};
        for (const std::size_t cell : {clash->first, clash->second}) {
            pair.givens.cells()[cell] = conflict.givens.cells()[cell];
        }
        pair.variant.diagonals = !find_clash(pair.givens, pair.variant);
        conflict = std::move(pair);
        // Diagonals or regions may allow no grid at all, and only a search tells.
        if (!conflict.variant.diagonals && !conflict.variant.regions) return true;
    }
    Minimiser minimiser(conflict, settings, budget);
    conflict = minimiser.run();
    return !minimiser.is_cut_short();
}

std::string write_conflict(const Conflict& conflict) {
    const Shape shape = conflict.givens.shape();
    std::string text = conflict.variant.diagonals ? "diagonal\n" : "";
    if (shape.digit_count() <= max_side_with_rules) text = write_rules(conflict.variant, shape);
    for (Cell cell = 0; cell < shape.cell_count(); ++cell) {
        const Digit given = conflict.givens.cells()[cell];
        if (given != 0)
            text += "given " + rules::cell_name(cell, shape) + ' ' + std::to_string(shape.value(given)) + '\n';
    }
    std::map<Cell, std::set<int>> eliminated;
    for (const auto [cell, digit] : conflict.variant.eliminated) eliminated[cell].insert(digit);
    for (const auto& [cell, digits] : eliminated) {
        const std::string name = rules::cell_name(cell, shape);
        text += "given " + name;
        for (int digit = 1; digit <= shape.digit_count(); ++digit) {
            if (!digits.contains(digit)) text += ' ' + std::to_string(shape.value(digit));
        }
        // Two givens at odds are the only way to say that a cell can hold nothing.
        text += std::ssize(digits) == shape.digit_count() ? " 1 " + name + " 2  # no candidate\n" : "\n";
    }
    return text;
}

}  // namespace dlx::sudoku
