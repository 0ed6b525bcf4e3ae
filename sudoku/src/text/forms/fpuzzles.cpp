// The JSON of f-puzzles, and the links that hold it compressed.

#include "text/fpuzzles.hpp"

#include <algorithm>
#include <cstring>
#include <map>
#include <set>
#include <utility>

#include "common/ignorable.hpp"
#include "common/text.hpp"
#include "text/base64.hpp"
#include "text/remarks.hpp"

namespace dlx::sudoku::text {
namespace {

using fpuzzles::Holding;
using CellNames = std::vector<std::string>;

// The members that say nothing of the solution: of the puzzle, of a cell, and of a rule's entry. Fog only hides clues.
constexpr std::string_view idle_members =
    " title author ruleset solution highlightconflicts disabledlogic truecandidatesoptions successmessage fogofwar "
    "foglight triggereffect ";
constexpr std::string_view idle_in_cell = " highlight highlightarray centerpencilmarks cornerpencilmarks candidates ";
constexpr std::string_view idle_in_entry = " outlinec fontc basec width height size angle ";

/// The rules that have no mark at all, each with any others that the same words may speak of.
constexpr auto unmarked_rules = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"anti-consecutive", "white-dot difference renban nabner whisper entropic modular strict-white strict-kropki"},
    {"anti-king", ""},
    {"anti-knight", ""},
    {"anti-taxicab", ""},
    {"disjoint-sets", ""},
    {"dutch-flatmates", ""},
    {"global-entropy", "entropic"},
    {"global-mod", ""},
});

/// An empty one if there is none.
const Member& field_of(const Member& object, std::string_view name) {
    static const Member none;
    const auto found = std::ranges::find(object.members, name, &Member::name);
    return found == object.members.end() ? none : *found;
}

bool is_absent(const Member& member) {
    return member.members.empty() && (member.text.empty() || member.text == "false");
}

const std::string& cell_name_in(const Member& cell) {
    if (!is_cell(cell.text)) throw Error(quote(cell.text) + " is not a cell such as R1C3");
    return cell.text;
}

CellNames names_in(const Member& list) {
    CellNames names;
    for (const Member& cell : list.members) names.push_back(cell_name_in(cell));
    return names;
}

CellNames with_first(std::string first, CellNames rest) {
    rest.insert(rest.begin(), std::move(first));
    return rest;
}

/// Turns the members into statements. Its functions throw `Error`.
class FpuzzlesReader {
public:
    explicit FpuzzlesReader(const Member& root) : root_(root) {}

    Statements read() {
        read_grid();
        for (const Member& member : root_.members) {
            line_ = member.line;
            if (member.name == "size" || member.name == "grid" || is_absent(member) ||
                ignorable::is_listed(folded(member.name), idle_members) || member.name.starts_with('#'))
                continue;
            member.kind == Member::Kind::list ? read_list(member) : read_switch(member);
        }
        add_negatives();
        for (const auto& [kind, mark] : marks_) check_mark(kind, *mark);
        check_shading();
        line_ = field_of(root_, "ruleset").line;
        check_prose(field_of(root_, "ruleset").text);
        return std::move(statements_);
    }

    [[nodiscard]] std::size_t line() const { return line_; }
    /// What was left out, each with its line.
    [[nodiscard]] const std::map<std::string, std::size_t>& unknown() const { return unknown_; }

private:
    void add(std::string_view name, CellNames words = {}) {
        statements_.push_back({line_, std::string(name), std::move(words)});
    }
    void lack(const std::string& what) { unknown_.emplace(what, line_); }
    [[nodiscard]] bool has(std::string_view rule) const {
        const rules::Kind* const kind = kind_named(rule);
        return std::ranges::any_of(statements_, [&](const Statement& one) { return kind_named(one.name) == kind; });
    }

    void check_keys(const Member& object, std::string_view meant, std::string_view idle) {
        for (const Member& key : object.members) {
            const std::string name = folded(key.name);
            if (!is_absent(key) && !ignorable::is_listed(name, meant) && !ignorable::is_listed(name, idle))
                lack("the member " + quote(key.name));
        }
    }

    void read_grid() {
        const std::vector<Member>& rows = field_of(root_, "grid").members;
        const std::string_view size = without_point(field_of(root_, "size").text);
        if (rows.empty() || rows.size() > max_side_with_rules || (!size.empty() && size != std::to_string(rows.size())))
            throw Error("the grid must have as many rows as its size says, from 1 to " +
                        std::to_string(max_side_with_rules));
        board_.shape = Shape::of_side(static_cast<int>(rows.size()));
        add("size", {std::to_string(rows.size())});
        std::vector<int> regions;
        for (const Member& row : rows) {
            if (row.members.size() != rows.size()) throw width_fault(row.line, row.members.size(), rows.size());
            for (const Member& cell : row.members) regions.push_back(read_cell(cell, regions.size()));
        }
        read_regions(regions);
    }

    /// Returns its region, or -1. A value that is not given is a solver's entry.
    int read_cell(const Member& cell, Cell number) {
        line_ = cell.line;
        if (cell.kind != Member::Kind::object) throw Error("each cell of the grid must be an object");
        check_keys(cell, " value given givenpencilmarks parity region c carray ", idle_in_cell);
        CellNames digits{rules::cell_name(number, board_.shape)};
        if (!is_absent(field_of(cell, "c")) || !is_absent(field_of(cell, "cArray")))
            shaded_.emplace(place_in(digits.front()), line_);
        if (const Member& parity = field_of(cell, "parity"); !is_absent(parity)) add(folded(parity.text), digits);
        const Member& value = field_of(cell, "value");
        if (!is_absent(field_of(cell, "given")) && !is_absent(value)) {
            digits.emplace_back(without_point(value.text));
        } else {
            for (const Member& mark : field_of(cell, "givenPencilMarks").members) digits.push_back(mark.text);
        }
        if (digits.size() > 1) add("given", digits);
        const Member& region = field_of(cell, "region");
        if (region.name.empty()) return board_.region(number);
        if (!region.text.empty() && !to_number<std::uint8_t>(region.text))
            throw Error(quote(region.text) + " is not a region");
        return to_number<int>(region.text).value_or(-1);
    }

    void read_regions(const std::vector<int>& regions) {
        std::map<int, CellNames> members;
        for (Cell cell = 0; cell < regions.size(); ++cell) {
            members[regions[cell]].push_back(rules::cell_name(cell, board_.shape));
            has_own_regions_ = has_own_regions_ || regions[cell] != board_.region(cell);
        }
        if (!has_own_regions_) return;
        if (members.erase(-1) == 0) return append(statements_, regions_of(regions, line_));
        add("no-boxes");
        for (const auto& [region, cells] : members) add("all-different", cells);
        if (!members.empty() && !is_absent(field_of(root_, "regionsumline")))
            throw Error("a regionsumline needs a region for every cell");
    }

    void read_switch(const Member& member) {
        const auto field = std::ranges::find(fpuzzles::fields, member.name, &fpuzzles::Field::member);
        if (member.text != "true") return lack("the member " + quote(member.name));
        if (member.name == "diagonal+" || member.name == "diagonal-")
            return add("diagonal", {member.name.back() == '+' ? "rising" : "falling"});
        if (member.name == "disjointgroups" && has_own_regions_)
            return lack("'disjointgroups' in regions of their own");
        if (member.name == "nonconsecutive") return void(negatives_.insert(member.name));
        field != fpuzzles::fields.end() && field->entry == Holding::none ? add(field->rule)
                                                                         : lack("the rule " + quote(member.name));
    }

    void read_list(const Member& list) {
        const auto field = std::ranges::find(fpuzzles::fields, list.name, &fpuzzles::Field::member);
        CellNames lone_cells;
        for (const Member& entry : list.members) {
            line_ = entry.line;
            if (list.name == "negative") {
                negatives_.insert(entry.text);
            } else if (list.name == fpuzzles::own_member) {
                append(statements_, read_member(entry, Role::rules, nullptr));
            } else if (is_named(list.name, {"line", "circle", "rectangle", "text", "cage"})) {
                marks_.emplace_back(list.name, &entry);
            } else if (field == fpuzzles::fields.end()) {
                read_special(list.name, entry);
            } else if (field->entry == Holding::cell) {
                check_keys(entry, " cell ", idle_in_entry);
                lone_cells.push_back(cell_name_in(field_of(entry, "cell")));
            } else {
                read_entry(*field, entry);
            }
        }
        if (!lone_cells.empty()) add(field->rule, lone_cells);
    }

    void read_entry(const fpuzzles::Field& field, const Member& entry) {
        check_keys(entry,
                   field.entry == Holding::lines   ? " lines value "
                   : field.entry == Holding::cells ? " cells value "
                                                   : " cell value ",
                   idle_in_entry);
        std::string value = field_of(entry, "value").text;
        if (const auto usual = fpuzzles::usual_number(field.rule, board_.side()); usual && value.empty())
            value = std::to_string(*usual);
        if ((field.entry == Holding::outside || !value.empty()) && !is_digits(value))
            return lack(quote(field.member) + " with the value " + quote(value));
        const auto add_on = [&](const CellNames& cells) {
            add(field.rule, value.empty() ? cells : with_first(value, cells));
        };
        if (field.entry == Holding::outside) return read_clue(field.rule, cell_name_in(field_of(entry, "cell")), value);
        if (field.entry != Holding::lines) return add_on(names_in(field_of(entry, "cells")));
        for (const Member& line : field_of(entry, "lines").members) {
            const CellNames cells = names_in(line);
            add_on(cells);
            if (!field.label.empty()) undrawn_lines_.insert({cells, CellNames(cells.rbegin(), cells.rend())});
        }
    }

    void read_clue(std::string_view rule, const std::string& cell, const std::string& value) {
        const auto [row, column] = place_in(cell);
        const bool is_row = board_.has(row, 0);
        const int end = is_row ? column : row;
        if (end != -1 && end != board_.side()) throw Error("the clue at " + cell + " is not beside the grid");
        const std::string line = is_row ? 'r' + std::to_string(row + 1) : 'c' + std::to_string(column + 1);
        add(rule, end == -1 || rule == "sandwich" ? CellNames{line, value} : CellNames{line, "-", value});
    }

    /// The members that are not just one of our rules.
    void read_special(const std::string& name, const Member& entry) {
        if (!ignorable::is_listed(name, " arrow littlekillersum clone quadruple xv difference ratio "))
            return lack("the rule " + quote(name));
        check_keys(entry, " cell cells clonecells lines direction value values ", idle_in_entry);
        CellNames cells = names_in(field_of(entry, "cells"));
        const std::string& value = field_of(entry, "value").text;
        const auto lack_value = [&] { lack(quote(name) + " with the value " + quote(value)); };
        if (name == "arrow") return read_arrow(cells, field_of(entry, "lines").members);
        if (name == "littlekillersum") return is_digits(value) ? read_little_killer(entry, value) : lack_value();
        if (name == "quadruple") return read_quad(cells, field_of(entry, "values").members);
        if (name == "xv") return is_named(value, {"x", "v"}) ? add(folded(value), cells) : lack_value();
        if (name == "clone") {
            cells.emplace_back("|");
            for (const std::string& cell : names_in(field_of(entry, "cloneCells"))) cells.push_back(cell);
            return add(name, cells);
        }
        if (value.empty() || value == (name == "ratio" ? "2" : "1"))
            return add(name == "ratio" ? "black-dot" : "white-dot", cells);
        is_digits(value) ? add(name, with_first(value, cells)) : lack_value();
    }

    /// Each line starts in the bulb.
    void read_arrow(const CellNames& bulb, const std::vector<Member>& lines) {
        const std::size_t before = statements_.size();
        for (const Member& line : lines) {
            const CellNames shaft = names_in(line);
            if (shaft.size() < 2) continue;
            if (std::ranges::count(bulb, shaft.front()) == 0) return lack("an arrow that branches");
            // A pill is drawn with its arrow from the cell that is named last.
            CellNames cells = bulb;
            std::iter_swap(std::ranges::find(cells, shaft.front()), cells.end() - 1);
            cells.insert(cells.end(), shaft.begin() + 1, shaft.end());
            bulb.size() == 1 ? add("arrow", cells) : add("pill-arrow", with_first(std::to_string(bulb.size()), cells));
        }
        if (statements_.size() == before) lack("an arrow's circle with no line");
    }

    /// Ours runs one way from each edge, so it may start at the far end.
    void read_little_killer(const Member& entry, const std::string& value) {
        const std::string& direction = field_of(entry, "direction").text;
        if (!ignorable::is_listed(direction, " DL DR UL UR ")) throw Error(quote(direction) + " is not a direction");
        const rules::Move move{direction[0] == 'D' ? 1 : -1, direction[1] == 'R' ? 1 : -1};
        const std::string& clue = cell_name_in(field_of(entry, "cell"));
        const auto [row, column] = place_in(clue);
        if (std::max(row, column) > board_.side() || board_.has(row, column) ||
            !board_.has(row + move.down, column + move.right))
            throw Error("the little killer at " + clue + " does not point into the grid");
        const Cells diagonal = board_.ray(board_.cell(row + move.down, column + move.right), move);
        const auto [top, bottom] = std::ranges::minmax(diagonal);
        const bool starts_on_top = move.down == move.right ? board_.column(top) == 0 : board_.row(top) == 0;
        add(top == bottom ? "sum" : "little-killer",
            {value, rules::cell_name(starts_on_top ? top : bottom, board_.shape)});
    }

    void read_quad(CellNames cells, const std::vector<Member>& values) {
        if (values.empty()) return lack("a quadruple with no digits");
        std::ranges::sort(cells, {}, [](const std::string& cell) { return place_in(cell); });
        const auto [row, column] = cells.empty() ? std::pair(0, 0) : place_in(cells.front());
        if (cells.size() != 4 || !board_.has(row, column) || place_in(cells.back()) != std::pair(row + 1, column + 1))
            throw Error("a quadruple needs the cells of a 2x2 block");
        cells.resize(1);
        for (const Member& value : values) cells.push_back(value.text);
        add("quad", cells);
    }

    /// They spare the pairs that have a dot of any kind.
    void add_negatives() {
        const bool has_numbered_dots = has("difference") || has("ratio");
        const bool bars_white = negatives_.erase("nonconsecutive") != 0;
        const bool bars_black = !has("ratio") && negatives_.erase("ratio") != 0;
        if (negatives_.erase("xv") != 0) add("strict-xv");
        negatives_.erase("foglight");
        for (const std::string& name : negatives_) lack("the negative constraint " + quote(name));
        if (bars_white && bars_black && !has_numbered_dots) return add("strict-kropki");
        if (bars_white)
            add(has_numbered_dots || has("white-dot") || has("black-dot") ? "strict-white" : "anti-consecutive");
        if (bars_black) add("strict-black");
    }

    /// A mark is the picture of a rule that f-puzzles does not draw, or else it may stand for one that is only in
    /// prose.
    void check_mark(const std::string& kind, const Member& mark) {
        line_ = mark.line;
        const std::string label =
            is_absent(field_of(mark, "isLLConstraint")) ? folded(field_of(mark, "fromConstraint").text) : "lockout";
        if (!label.empty() && !is_absent(field_of(root_, label.ends_with("whispers") ? "whispers" : label))) return;
        const std::vector<Member>& lines = field_of(mark, "lines").members;
        const auto is_known = [&](const Member& line) { return undrawn_lines_.contains(names_in(line)); };
        if (!lines.empty() && std::ranges::all_of(lines, is_known)) return;
        // SudokuPad keeps its fog, and what it knows about a puzzle, in cages.
        const std::string& value = field_of(mark, "value").text;
        const bool is_note = ignorable::is_listed(value.substr(0, value.find(':')),
                                                  " title author rules solution msgcorrect customstyle FOW FOGLIGHT ");
        if (kind != "cage" || !is_note) lack("a drawn " + kind);
        if (value.starts_with("rules:")) check_prose(value);
    }

    /// A setter's colour is such a mark too, unless it lies on the cells of rules.
    void check_shading() {
        for (const Statement& statement : statements_) {
            for (const std::string& word : statement.arguments) {
                if (statement.name != "given" && is_cell(word)) shaded_.erase(place_in(word));
            }
        }
        if (shaded_.empty()) return;
        line_ = shaded_.begin()->second;
        lack("a shaded cell");
    }

    void check_prose(std::string_view prose) {
        std::map<std::string, std::string> phrases;
        for (const Statement& mention : mentions_in(prose, line_))
            phrases.emplace(mention.arguments[1], mention.arguments[0]);
        for (const auto& [rule, others] : unmarked_rules) {
            const auto phrase = phrases.find(std::string(rule));
            if (phrase == phrases.end() || has(rule)) continue;
            if (std::ranges::none_of(split(others), [&](std::string_view other) { return has(other); }))
                lack(quote(phrase->second) + ", which is only in the prose");
        }
    }

    const Member& root_;
    std::size_t line_ = root_.line;
    rules::Board board_;
    bool has_own_regions_ = false;
    Statements statements_;
    std::set<std::string> negatives_;
    std::vector<std::pair<std::string, const Member*>> marks_;
    std::set<CellNames> undrawn_lines_;
    std::map<std::pair<int, int>, std::size_t> shaded_;  // With their lines.
    std::map<std::string, std::size_t> unknown_;
};

/// Sites and mail may have encoded its signs once more, or made blanks of its plus signs.
std::string json_in(std::string_view text) {
    std::string packed = percent_decoded(text.substr(text.find(packed_start)));
    if (packed.ends_with('.')) packed.pop_back();
    std::ranges::replace(packed, ' ', '+');
    return lz_expanded(packed);
}

/// All of its members are blamed on the line of the link.
Member expanded(const Member& member) {
    try {
        std::string json = json_in(member.text);
        std::ranges::replace(json, '\n', ' ');
        return parse_json(json, member.line);
    } catch (const Error& error) {
        throw ReadError(member.line, std::string("this link of f-puzzles cannot be read: ") + error.what());
    }
}

}  // namespace

bool is_packed_fpuzzles(std::string_view word) {
    if (word.starts_with("fpuz"))
        word.remove_prefix(word.starts_with("fpuzzles") ? std::strlen("fpuzzles") : std::strlen("fpuz"));
    return word.starts_with(packed_start);
}

bool is_whole_fpuzzles(std::string_view text) try { return !json_in(text).empty(); } catch (const Error&) {
    return false;
}

bool is_fpuzzles(const Member& member) {
    if (is_packed_fpuzzles(member.text)) return true;
    const std::vector<Member>& rows = field_of(member, "grid").members;
    return !rows.empty() && !rows.front().members.empty() && rows.front().members.front().kind == Member::Kind::object;
}

Puzzle parse_fpuzzles(const Member& member, const ReadSettings& settings) {
    const Member unpacked = member.kind == Member::Kind::text ? expanded(member) : Member();
    FpuzzlesReader reader(member.kind == Member::Kind::text ? unpacked : member);
    Statements statements;
    try {
        statements = reader.read();
    } catch (const Error& error) {
        throw ReadError(reader.line(), error.what());
    }
    if (!reader.unknown().empty() && !settings.skip_unknown) {
        std::string all;
        for (const auto& [what, line] : reader.unknown()) all.append(all.empty() ? "" : ", ") += what;
        throw ReadError(reader.unknown().begin()->second,
                        "the puzzle has what stands for no rule that dlx knows: " + all, ReadError::Kind::unknown_rule);
    }
    Puzzle puzzle = puzzle_of(statements, std::nullopt, settings);
    puzzle.line = member.line;
    return puzzle;
}

}  // namespace dlx::sudoku::text
