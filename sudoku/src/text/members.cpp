// The named values of JSON, XML, a link or a table. Each is a puzzle, a rule, a fact about one, or an error.

#include <algorithm>
#include <iterator>

#include "common/ignorable.hpp"
#include "text/forms.hpp"
#include "text/remarks.hpp"

namespace dlx::sudoku::text {
namespace {

using Kind = Member::Kind;

constexpr std::size_t longest_cell = 4;

bool names_regions(std::string_view name) { return is_named(folded(name), {"region", "jigsaw", "area", "regionmap"}); }

bool is_cell_member(const Member& member) { return member.kind == Kind::text && member.text.size() <= longest_cell; }

bool is_row_member(const Member& member) {
    return member.kind == Kind::list && !member.members.empty() && std::ranges::all_of(member.members, is_cell_member);
}

/// Dates and keys look like short puzzles, but have not their size.
bool is_grid_text(std::string_view text) {
    constexpr std::size_t longest_key = 64;
    if (starts_as_iss(text)) return true;
    if (text.size() < shortest_puzzle || is_link(text)) return false;
    const Line line = classify(text);
    return (line.is(Line::Kind::puzzle) || line.is(Line::Kind::row)) && line.marks.size() >= shortest_puzzle &&
           (line.marks.size() > longest_key ||
            (whole_root(line.marks.size()) != 0 && std::ranges::count(text, '-') != 2 &&
             std::ranges::count(text, '-') != 4));
}

/// Whether a list holds a grid's cells, or its rows as lists or as strings.
bool is_grid_list(const Member& list) {
    const std::vector<Member>& all = list.members;
    if (list.kind != Kind::list || all.size() < 2) return false;
    if (is_row_member(list) && all.size() >= shortest_puzzle) return true;
    const std::size_t width = all.front().members.size();
    if (std::ranges::all_of(all, is_row_member))
        return width * all.size() >= shortest_puzzle &&
               (width == all.size() || width < shortest_puzzle || whole_root(width) == 0);
    const auto is_row = [&](const Member& row) { return row.text.size() == all.size(); };
    const auto has_high_digit = [](const Member& row) {
        return row.text.find_first_not_of("01234.-_") != std::string::npos;
    };
    return all.size() >= shortest_row && all.size() <= max_compact_side && std::ranges::all_of(all, is_row) &&
           (all.size() != shortest_puzzle || std::ranges::any_of(all, has_high_digit));
}

bool is_grid_member(const Member& member) {
    if (member.kind != Kind::text) return is_grid_list(member) || is_fpuzzles(member);
    return is_grid_text(member.text) || (member.name == "data" && !member.text.empty()) || is_fpuzzles(member) ||
           (names_puzzle(member.name) && !is_named(member.name, {"sudoku", "board", "grid"}) &&
            looks_like_puzzle(member.text));
}

bool holds_grid(const Member& member) {
    return is_grid_member(member) || std::ranges::any_of(member.members, holds_grid);
}

/// The cells of a member, as one line.
std::string cells_of(const Member& member) {
    std::string text = member.text;
    std::ranges::replace_if(
        text, [](char byte) { return byte == '\n' || byte == '\r'; }, ' ');
    const bool are_rows = std::ranges::all_of(
        member.members, [&](const Member& row) { return row.text.size() == member.members.size(); });
    for (const Member& inner : member.members) {
        if (inner.kind == Kind::list && inner.members.size() != member.members.size())
            throw width_fault(inner.line, inner.members.size(), member.members.size());
        const bool is_empty = inner.kind == Kind::text && inner.text.empty();
        text.append(is_empty ? "." : cells_of(inner)).append(are_rows || inner.kind == Kind::list ? "" : " ");
    }
    return text;
}

bool is_unset(const Member& member) {
    return member.members.empty() &&
           (member.text.empty() || is_named(member.text, {"0", "false", "no", "none", "off"}));
}

/// Lines or a list of rules, under a name that promises them.
Statements rules_of(const Member& member) {
    Statements all;
    for (const Member& inner : member.members) {
        std::ranges::move(member.kind == Kind::list ? rules_of(inner) : read_member(inner, Names::closed, nullptr),
                          std::back_inserter(all));
    }
    for (const std::string_view text : split(member.text, "\r\n")) {
        const auto rules =
            starts_as_iss(trim(text)) ? iss_statements(text, member.line) : typed_statements(text, member.line);
        if (!rules) throw ReadError(member.line, "the rule " + quote(text) + " is not supported");
        all.insert(all.end(), rules->begin(), rules->end());
    }
    return all;
}

void add_statements(std::span<Part> parts, const Member& member, Names names, const ReadSettings& settings) {
    for (Part& part : parts) {
        if (!part.grid) continue;
        part = part_of([&] { return puzzle_of(read_member(member, names, &*part.grid), part.grid, settings); });
    }
}

Part grid_part(const Member& member, const ReadSettings& settings) {
    return part_of([&] {
        return is_fpuzzles(member) ? parse_fpuzzles(member, settings)
                                   : parse_embedded(cells_of(member), member.line, settings);
    });
}

/// In a list of puzzles anything else is a bad one, but a record has other things beside its puzzle.
std::vector<Part> read_list(const Member& list, Names names, const ReadSettings& settings) {
    const bool is_record = 2 * std::ranges::count_if(list.members, holds_grid) <= std::ssize(list.members);
    const auto is_fact = [&](const Member& member) {
        return is_record && member.kind == Kind::text && !holds_grid(member);
    };
    std::vector<Part> parts;
    for (const Member& member : list.members) {
        if (!is_fact(member)) std::ranges::move(read_members(member, names, settings), std::back_inserter(parts));
    }
    for (const Member& member : list.members) {
        if (is_fact(member)) add_statements(parts, {"note", member.line, member.text}, names, settings);
    }
    return parts;
}

/// The size that an object's rules state settles any doubt about that of its grid.
ReadSettings with_stated_size(const Member& object, ReadSettings settings) {
    const auto rules = std::ranges::find(object.members, "rules", &Member::name);
    if (settings.shape || rules == object.members.end()) return settings;
    const std::optional<Statements> first = typed_statements(rules->text.substr(0, rules->text.find('\n')), 0);
    if (const std::optional<int> side = first ? stated_side(*first) : std::nullopt)
        settings.shape = Shape::of_side(*side);
    return settings;
}

/// The puzzles are the grids that share the best name, and all that the other members hold.
std::vector<Part> read_object(const Member& object, Names names, const ReadSettings& settings) {
    const auto rank = [](const Member& member) {
        if (names_regions(member.name) || is_named(member.name, {"rule", "constraint"})) return 0;
        if (!is_grid_member(member)) return 0;
        return names_solution(member.name) ? 1 : names_puzzle(member.name) ? 4 : 3;
    };
    const auto best = std::ranges::max_element(object.members, {}, rank);
    const bool has_grid = best != object.members.end() && rank(*best) > 0;
    std::vector<Part> parts;
    std::vector<const Member*> others;
    const ReadSettings sized = with_stated_size(object, settings);
    for (const Member& member : object.members) {
        const bool is_puzzle = has_grid && member.name == best->name;
        if (!is_puzzle && (is_grid_member(member) || !holds_grid(member) || names_solution(member.name))) {
            others.push_back(&member);
            continue;
        }
        std::vector<Part> inner = read_members(member, names, sized);
        add_statements(inner, {"note", member.line, member.name}, names, settings);
        std::ranges::move(inner, std::back_inserter(parts));
    }
    for (const Member* other : others) add_statements(parts, *other, names, settings);
    return parts;
}

}  // namespace

bool names_puzzle(std::string_view name) {
    return is_named(name, {"puzzle", "quiz", "quizze", "question", "problem", "sudoku", "grid", "board"});
}

bool names_solution(std::string_view name) { return is_named(name, {"solution", "answer", "solved"}); }

Statements read_member(const Member& member, Names names, const Puzzle* puzzle) {
    constexpr std::size_t longest_setting = 16;
    const std::string name = folded(member.name);
    if (names_solution(name) || is_unset(member)) return {};
    if (names_regions(name) && (member.text.size() >= shortest_puzzle || member.kind == Kind::list)) {
        const std::string cells = cells_of(member);
        return regions_of(labels_in(words_of(cells)), member.line);
    }
    if (is_named(name, {"rule", "ruleset", "constraint", "variant", "extra"})) return rules_of(member);
    if (name == "size" || name == "side") return {{member.line, "size", {member.text}}};
    if (!mentions_in(member.name, member.line).empty() || is_named(name, {"region", "box", "boxe"})) {
        const bool is_switch = is_named(member.text, {"1", "true", "ye", "on"});
        return rules_of({.line = member.line,
                         .text = member.name + (is_switch ? "" : ' ' + member.text.substr(0, max_line_length)) +
                                 (member.members.empty() ? "" : " [...]")});
    }
    const bool is_code = is_named(name, {"type", "kind", "mode"}) && !std::ranges::any_of(member.text, is_letter);
    const bool is_open =
        names == Names::open && (member.text.size() <= longest_setting || member.text.find(' ') != std::string::npos);
    const bool may_nest = is_named(name, {"tag", "meta", "metadata", "author", "source", "folder"});
    if (is_code || (!member.members.empty() && !may_nest) || (!is_open && !ignorable::is_about_sudoku(name))) {
        const bool is_grid = is_grid_member(member) && puzzle != nullptr;
        // A grid under any name may be the solution or the regions.
        if (is_grid && member.kind == Kind::text) return read_remark(member.text, member.line, puzzle);
        throw ReadError(member.line, quote(member.name) + (is_grid ? " holds a second grid" : " is not understood") +
                                         "; remove it if it is no part of the puzzle");
    }
    Statements all = read_remark(member.text, member.line, puzzle);
    for (const Member& inner : member.members) {
        const bool is_item = inner.name.empty();
        const Member named{is_item ? member.name : inner.name, inner.line, inner.text, inner.kind, inner.members};
        std::ranges::move(read_member(named, names, puzzle), std::back_inserter(all));
    }
    return all;
}

std::vector<Part> read_members(const Member& root, Names names, const ReadSettings& settings) {
    if (root.kind == Kind::text || is_grid_member(root)) return {grid_part(root, settings)};
    std::vector<Part> parts =
        root.kind == Kind::list ? read_list(root, names, settings) : read_object(root, names, settings);
    if (parts.empty())
        parts.push_back({.line = root.line, .error = ReadError(root.line, "no puzzle is found in this record")});
    return parts;
}

}  // namespace dlx::sudoku::text
