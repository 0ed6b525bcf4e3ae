// Links to f-puzzles, SudokuPad and ISS.

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>
#include <utility>

#include "common/text.hpp"
#include "dlx/sudoku/links.hpp"
#include "dlx/sudoku/text.hpp"
#include "rules/kinds.hpp"
#include "text/base64.hpp"
#include "text/fpuzzles.hpp"
#include "text/rule_writer.hpp"

namespace dlx::sudoku {
namespace {

using Tree = nlohmann::ordered_json;
using text::fpuzzles::Field;
using text::fpuzzles::Holding;

/// None of the sites has larger grids, and f-puzzles has no smaller.
constexpr int largest_linked_side = 16, smallest_linked_side = 3;

/// For the rules that f-puzzles lacks, as their legend has them.
constexpr auto own_colours = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"sum", "#B45309"},
    {"sum-line", "#BEF264"},
    {"sum-loop", "#BEF264"},
    {"rellik-cage", "#DC2626"},
    {"lunchbox", "#E7C9A0"},
    {"modular", "#8BE0D4"},
    {"lockout", "#93C5FD"},
    {"counting-circles", "#EA580C"},
});

class FpuzzlesWriter {
public:
    FpuzzlesWriter(const CheckedPuzzle& puzzle, const Credits& credits) : puzzle_(puzzle), board_(puzzle.board()) {
        root_["size"] = board_.side();
        if (!credits.title.empty()) root_["title"] = credits.title;
        if (!credits.author.empty()) root_["author"] = credits.author;
    }

    std::string json() {
        add_grid();
        for (const std::span<const Rule> some : {puzzle_.diagonals(), puzzle_.rules()}) {
            for (const Rule& rule : some) {
                if (!add_switch(rule) && !add_special(rule) && !add_field(rule)) add_own(rule);
            }
        }
        root_["ruleset"] = ruleset();
        return root_.dump(-1, ' ', true, Tree::error_handler_t::replace);
    }

private:
    static std::string name_of(int row, int column) {
        return 'R' + std::to_string(row + 1) + 'C' + std::to_string(column + 1);
    }

    [[nodiscard]] Tree names_of(const Cells& cells) const {
        Tree names = Tree::array();
        for (const Cell cell : cells) names.push_back(name_of(board_.row(cell), board_.column(cell)));
        return names;
    }

    /// The place outside the grid from which these cells lead on.
    [[nodiscard]] std::string before(const Cells& cells) const {
        return name_of(2 * board_.row(cells[0]) - board_.row(cells[1]),
                       2 * board_.column(cells[0]) - board_.column(cells[1]));
    }

    [[nodiscard]] bool has(std::string_view name) const {
        return std::ranges::count(board_.rules, name, &Rule::name) != 0;
    }
    [[nodiscard]] bool has_usual_boxes() const {
        return board_.regions.empty() && board_.shape == Shape::of_side(board_.side());
    }

    [[nodiscard]] bool has_usual_number(const Rule& rule) const {
        return rule.numbers.front() == text::fpuzzles::usual_number(rule.name, board_.side());
    }

    bool add(std::string_view member, Tree entry) {
        return root_[std::string(member)].push_back(std::move(entry)), true;
    }

    void add_grid() {
        const std::vector<DigitSet> left = text::digits_left(puzzle_.grid(), puzzle_.eliminated());
        const bool has_regions = !board_.regions.empty() || board_.shape.box_height() > 1;
        for (Cell cell = 0; cell < left.size(); ++cell) {
            Tree entry = Tree::object();
            if (const Digit given = puzzle_.grid().cells()[cell]; given != 0) {
                entry = {{"value", given}, {"given", true}};
            } else if (left[cell] != digits_from(1, board_.side())) {
                for (int digit = 1; digit <= board_.side(); ++digit) {
                    if (has_digit(left[cell], digit)) entry["givenPencilMarks"].push_back(digit);
                }
            }
            if (!has_usual_boxes()) entry["region"] = has_regions ? Tree(board_.region(cell)) : Tree();
            root_["grid"][board_.row(cell)].push_back(entry);
            // Two givens at odds are the only way to say that a cell can hold nothing.
            for (int digit = 1; left[cell] == 0 && digit <= 2; ++digit) add_own({"given", {digit}, {cell}});
        }
    }

    /// f-puzzles' negative constraints spare every dot, and bar every ratio that a dot has.
    bool add_switch(const Rule& rule) {
        const std::string& name = rule.name;
        const bool is_numbered = has("difference") || has("ratio");
        const bool is_kropki = name == "strict-kropki" && !is_numbered;
        const bool bars_white = is_kropki || name == "strict-white" ||
                                (name == "anti-consecutive" && !is_numbered && !has("white-dot") && !has("black-dot"));
        if (bars_white) root_["nonconsecutive"] = true;
        if (is_kropki || (name == "strict-black" && !has("ratio"))) return add("negative", "ratio");
        if (name == "strict-xv") return add("negative", "xv");
        if (name == "diagonal") root_[rule.numbers.front() == 1 ? "diagonal+" : "diagonal-"] = true;
        return bars_white || name == "diagonal";
    }

    bool add_special(const Rule& rule) {
        const std::string& name = rule.name;
        const Cells& cells = rule.cells;
        if (name == "arrow" || name == "pill-arrow") {
            const auto end = cells.begin() + (name == "arrow" ? 1 : rule.numbers.front());
            return add("arrow", {{"lines", Tree::array({names_of({end - 1, cells.end()})})},
                                 {"cells", names_of(sorted({cells.begin(), end}))}});
        }
        if (name == "quad") {
            const Cells block = board_.block(board_.row(cells[0]), board_.column(cells[0]), 2, 2);
            return add("quadruple", {{"cells", names_of(block)}, {"values", rule.numbers}});
        }
        if (name == "little-killer") return add_little_killer(rule);
        std::vector<Cells> groups;
        if (name == "clone") groups = rules::groups_of(rule);
        for (std::size_t at = 1; at < groups.size(); ++at)
            add(name, {{"cells", names_of(groups[0])}, {"cloneCells", names_of(groups[at])}});
        if (name == "windoku" || name == "jigsaw")
            groups = name == "windoku" ? board_.windows() : board_.pieces(rule.numbers);
        for (const Cells& group : groups) {
            if (name != "clone") add("extraregion", {{"cells", names_of(group)}});
        }
        return !groups.empty() || add_dots(rule);
    }

    static Cells sorted(Cells cells) { return std::ranges::sort(cells), cells; }

    bool add_little_killer(const Rule& rule) {
        const Cell start = rule.cells.front();
        const rules::Move move = board_.inward_diagonal(start);
        return add("littlekillersum",
                   {{"cell", name_of(board_.row(start) - move.down, board_.column(start) - move.right)},
                    {"cells", names_of(board_.ray(start, move))},
                    {"direction", std::string{move.down > 0 ? 'D' : 'U', move.right > 0 ? 'R' : 'L'}},
                    {"value", std::to_string(rule.numbers.front())}});
    }

    bool add_dots(const Rule& rule) {
        const std::string& name = rule.name;
        const bool is_white = name == "white-dot" || name == "difference",
                   is_black = name == "black-dot" || name == "ratio";
        if (!is_white && !is_black && name != "x" && name != "v") return false;
        // With its usual number, a dot would be read as a plain one, which `strict-kropki` spares.
        if (rule.numbers == std::vector{is_white ? 1 : 2}) return false;
        for (const auto& [one, other] : board_.touching(rule.cells)) {
            Tree entry{{"cells", names_of({one, other})}};
            if (!rule.numbers.empty()) entry["value"] = std::to_string(rule.numbers.front());
            if (!is_white && !is_black) entry["value"] = name == "x" ? "X" : "V";
            add(is_white ? "difference" : is_black ? "ratio" : "xv", entry);
        }
        return true;
    }

    /// Whether the member would say just what the rule does.
    [[nodiscard]] bool suits(const Field& field, const Rule& rule) const {
        if (rule.name == "modular" || rule.name == "lockout") return has_usual_number(rule);
        if (rule.name == "disjoint-sets") return has_usual_boxes() && board_.shape.box_height() > 1;
        if (rule.name == "minimum" || rule.name == "maximum") return !root_.contains(std::string(field.member));
        return rule.name != "cage" || std::set(rule.cells.begin(), rule.cells.end()).size() == rule.cells.size();
    }

    bool add_field(const Rule& rule) {
        const auto field = std::ranges::find(text::fpuzzles::fields, rule.name, &Field::rule);
        if (field == text::fpuzzles::fields.end() || !suits(*field, rule)) return false;
        Tree entry;
        if (field->entry == Holding::cells) entry["cells"] = names_of(rule.cells);
        if (field->entry == Holding::lines) entry["lines"].push_back(names_of(rule.cells));
        if (field->entry == Holding::outside) entry["cell"] = before(rule.cells);
        if (!rule.numbers.empty() && (rule.name == "whisper" || !has_usual_number(rule)))
            entry["value"] = std::to_string(rule.numbers.front());
        if (field->entry == Holding::none) {
            root_[std::string(field->member)] = true;
        } else if (field->entry == Holding::cell) {
            for (const Tree& cell : names_of(rule.cells)) add(field->member, {{"cell", cell}});
        } else {
            add(field->member, entry);
        }
        if (!field->label.empty()) draw(rule, field->label, field->colour);
        return true;
    }

    void add_own(const Rule& rule) {
        add(text::fpuzzles::own_member, write_rule(rule, board_.shape));
        const auto own = std::ranges::find(own_colours, rule.name, [](const auto& entry) { return entry.first; });
        draw(rule, text::fpuzzles::own_member, own == own_colours.end() ? "#9CA3AF" : own->second);
    }

    void draw(const Rule& rule, std::string_view label, std::string_view colour) {
        using rules::Layer;
        const rules::Kind& kind = rules::kind_of(rule);
        const Cells& cells = rule.cells;
        if (cells.empty() || kind.layer == Layer::caption) return;
        const bool is_whisper_apart = rule.name == "whisper" && !has_usual_number(rule);
        if (is_whisper_apart) colour = "#FCD34D";
        if (is_whisper_apart || kind.layer == Layer::margin || label == text::fpuzzles::own_member)
            spelt_out_.append("\n") += write_rule(rule, board_.shape);
        const auto mark = [&](std::string_view member, Tree entry) {
            entry.update({{"outlineC", colour}, {"fontC", "#000000"}, {"fromConstraint", label}});
            add(member, entry);
        };
        const auto ring = [&](Cell cell, std::string_view fill) {
            const bool is_diamond = rule.name == "lockout";
            const double size = is_diamond ? 0.55 : 0.8;
            Tree entry{{"cells", names_of({cell})}, {"baseC", fill}, {"width", size}, {"height", size}};
            if (is_diamond) entry["angle"] = 45;
            mark(is_diamond ? "rectangle" : "circle", entry);
        };
        const std::string numbers = rules::joined_numbers(rule.numbers, " ");
        if (kind.layer == Layer::margin) {
            colour = "#000000";
            return mark("text", {{"cells", Tree::array({before(cells)})}, {"value", numbers}, {"size", 0.6}});
        }
        if (kind.takes == rules::Takes::groups) {
            for (const Cells& group : rules::groups_of(rule)) mark("cage", {{"cells", names_of(group)}});
        } else if (rule.name == "counting-circles") {
            for (const Cell cell : cells) ring(cell, "#FFFFFF");
        } else if (kind.layer == Layer::marks || kind.layer == Layer::shading) {
            mark("cage", {{"cells", names_of(cells)}, {"value", numbers}});
        } else {
            mark("line", {{"lines", Tree::array({names_of(cells)})}, {"width", 0.25}});
        }
        if (rule.name == "slow-thermo") ring(cells.front(), colour);
        if (rule.name != "double-arrow" && rule.name != "lockout") return;
        ring(cells.front(), "#FFFFFF");
        ring(cells.back(), "#FFFFFF");
    }

    [[nodiscard]] std::string ruleset() const {
        const char* const houses = !board_.regions.empty()         ? "row, column and region"
                                   : board_.shape.box_height() > 1 ? "row, column and box"
                                                                   : "row and column";
        std::string words =
            "Each " + std::string(houses) + " holds the digits 1 to " + std::to_string(board_.side()) + " once.";
        for (const std::string& line : text::legend_of(puzzle_)) words.append("\n\n") += line;
        return spelt_out_.empty() ? words : words + '\n' + spelt_out_;
    }

    const CheckedPuzzle& puzzle_;
    const rules::Board& board_;
    Tree root_;
    std::string spelt_out_;  // The rules whose drawn marks do not say all.
};

}  // namespace

std::string write_link(const Grid& grid, const Variant& variant, Site site, const Credits& credits) {
    const CheckedPuzzle puzzle(grid, variant);
    if (grid.shape().is_overlapping() || grid.side() > largest_linked_side ||
        (site != Site::iss && grid.side() < smallest_linked_side)) {
        throw Error("a link holds one grid of " + std::to_string(smallest_linked_side) + " to " +
                    std::to_string(largest_linked_side) + " rows");
    }
    if (site == Site::iss) {
        std::string rules = write_puzzle(grid, variant);
        rules.pop_back();
        replace_all(rules, "=", "%3D");
        return "https://sigh.github.io/Interactive-Sudoku-Solver/?q=" + rules;
    }
    if (grid.shape().lowest() == 0) throw Error("f-puzzles has no digit 0, which only a link to ISS can hold");
    std::string packed = text::lz_compressed(FpuzzlesWriter(puzzle, credits).json());
    if (site == Site::fpuzzles) return "https://www.f-puzzles.com/?load=" + packed;
    for (const auto& [sign, code] : {std::pair{"+", "%2B"}, {"/", "%2F"}, {"=", "%3D"}})
        replace_all(packed, sign, code);
    return "https://sudokupad.app/fpuzzles" + packed;
}

}  // namespace dlx::sudoku
