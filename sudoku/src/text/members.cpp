// The named values of JSON, XML, a link or a table. Each is a puzzle, a rule, a fact about one, or an error.

#include <algorithm>
#include <iterator>

#include "common/ignorable.hpp"
#include "text/forms.hpp"

namespace dlx::sudoku::text {
namespace {

using Kind = Member::Kind;

constexpr std::size_t longest_cell = 4;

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
           (names_puzzle(member.name) && !names_grid(member.name) && looks_like_puzzle(member.text));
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

/// Boxes are there unless they are switched off.
bool is_unset(const Member& member) {
    const bool is_off = is_named(member.text, {"0", "false", "no", "none", "off"});
    return member.members.empty() && (member.text.empty() || (is_off && !is_named(member.name, {"box", "boxe"})));
}

bool is_everyday(std::string_view text) {
    return std::ranges::all_of(terms_of(text),
                               [](const std::string& term) { return is_digits(term) || ignorable::is_everyday(term); });
}

/// Lines or a list of rules, under a name that promises them.
Statements rules_of(const Member& member) {
    Statements all;
    for (const Member& inner : member.members)
        append(all, member.kind == Kind::list ? rules_of(inner) : read_member(inner, role_of(inner.name), nullptr));
    for (const std::string_view text : split(member.text, "\r\n")) {
        const std::optional<Statements> rules = stated_rules(trim(text), member.line);
        if (!rules) throw ReadError(member.line, "the rule " + quote(text) + " is not supported");
        append(all, *rules);
    }
    return all;
}

void add_statements(std::span<Part> parts, const Member& member, const ReadSettings& settings) {
    const Role role = member.name.empty() ? Role::remark : role_of(member.name);
    for (Part& part : parts) {
        if (part.grid)
            part = part_of([&] { return puzzle_of(read_member(member, role, &*part.grid), part.grid, settings); });
    }
}

/// In a list of puzzles anything else is a bad one, but a record has other things beside its puzzle.
std::vector<Part> read_list(const Member& list, const ReadSettings& settings) {
    const bool is_record = 2 * std::ranges::count_if(list.members, holds_grid) <= std::ssize(list.members);
    const auto is_fact = [&](const Member& member) {
        return is_record && member.kind == Kind::text && !holds_grid(member);
    };
    std::vector<Part> parts;
    for (const Member& member : list.members) {
        if (!is_fact(member)) std::ranges::move(read_members(member, settings), std::back_inserter(parts));
    }
    for (const Member& member : list.members) {
        if (is_fact(member)) add_statements(parts, member, settings);
    }
    return parts;
}

/// The size that an object's rules state settles any doubt about that of its grid.
ReadSettings with_stated_size(const Member& object, ReadSettings settings) {
    const auto rules = std::ranges::find(object.members, "rules", &Member::name);
    if (settings.shape || rules == object.members.end()) return settings;
    const std::optional<Statements> first = typed_statements(rules->text.substr(0, rules->text.find('\n')), 0);
    if (first) settings.shape = stated_shape(*first);
    return settings;
}

/// How well a member would do for the puzzle of its object. A solution does only where no puzzle is named.
int rank_as_puzzle(const Member& member) {
    if (!is_grid_member(member))
        return names_puzzle(member.name) && member.kind == Kind::text && !names_grid(member.name) ? 2 : 0;
    const Role role = role_of(member.name);
    if (role == Role::regions || role == Role::rules) return 0;
    return role == Role::solution ? 1 : names_puzzle(member.name) ? 4 : 3;
}

/// The puzzles are the grids with the best name, or with names such as `easy`, and all that the other members hold.
std::vector<Part> read_object(const Member& object, const ReadSettings& settings) {
    const auto best = std::ranges::max_element(object.members, {}, rank_as_puzzle);
    const int rank = best == object.members.end() ? 0 : rank_as_puzzle(*best);
    const auto is_puzzle = [&](const Member& member) {
        return (rank > 0 && member.name == best->name) ||
               (rank == 3 && is_everyday(best->name) && is_everyday(member.name) && rank_as_puzzle(member) == rank);
    };
    std::vector<Part> parts;
    std::vector<const Member*> others;
    const ReadSettings sized = with_stated_size(object, settings);
    for (const Member& member : object.members) {
        if (!is_puzzle(member) &&
            (is_grid_member(member) || !holds_grid(member) || role_of(member.name) == Role::solution)) {
            others.push_back(&member);
            continue;
        }
        std::vector<Part> inner = read_members(member, sized);
        add_statements(inner, {"", member.line, member.name}, settings);
        std::ranges::move(inner, std::back_inserter(parts));
    }
    for (const Member* other : others) add_statements(parts, *other, settings);
    return parts;
}

Statements read_facts(const Member& member, Role role, const Puzzle* puzzle) {
    const bool is_text = member.kind == Kind::text;
    const bool is_grid = puzzle != nullptr && is_grid_member(member);
    if (is_grid ? role == Role::solution : role == Role::origin && is_text) return {};
    // A grid under any name may be the solution or the regions.
    if (is_grid && is_text) return read_remark(member.text, member.line, puzzle);
    const bool may_nest =
        role == Role::origin || is_named(member.name, {"tag", "meta", "metadata", "source", "folder"});
    if (role == Role::unknown || !(is_text || may_nest) || (role == Role::count && !is_digits(member.text))) {
        throw ReadError(member.line, quote(member.name) + (is_grid ? " holds a second grid" : " is not understood") +
                                         "; if it is no part of the puzzle, remove it or put a # before its name");
    }
    Statements all = read_remark(member.text, member.line, puzzle);
    for (const Member& inner : member.members)
        append(all, read_member(inner, inner.name.empty() ? role : role_of(inner.name), puzzle));
    return all;
}

}  // namespace

bool names_puzzle(std::string_view name) {
    return names_grid(name) || is_named(name, {"puzzle", "quiz", "quizze", "question", "problem"});
}

Role role_of(std::string_view name) {
    const std::string word = folded(name);
    if (word.starts_with('#')) return Role::origin;
    if (word == "data" || names_puzzle(word)) return Role::unknown;
    if (is_named(word, {"solution", "answer", "solved"})) return Role::solution;
    if (is_named(word, {"clue", "given"})) return Role::count;
    if (is_named(word, {"region", "jigsaw", "area", "regionmap"})) return Role::regions;
    if (is_named(word, {"size", "side", "width", "height"})) return Role::size;
    if (is_named(word, {"type", "kind", "mode"})) return Role::kind;
    if (is_named(word, {"rule", "ruleset", "constraint", "variant", "extra"})) return Role::rules;
    if (is_named(word, {"box", "boxe"}) || !mentions_in(name, 0).empty()) return Role::rule;
    const std::vector<std::string> terms = terms_of(name);
    if (std::ranges::any_of(terms, ignorable::is_about_origin)) return Role::origin;
    return word.empty() || std::ranges::any_of(terms, ignorable::is_about_sudoku) ? Role::remark : Role::unknown;
}

Statements read_member(const Member& member, Role role, const Puzzle* puzzle) {
    const bool is_text = member.kind == Kind::text;
    if (member.name.starts_with('#') || is_unset(member)) return {};
    if (role == Role::regions && (member.text.size() >= shortest_puzzle || member.kind == Kind::list))
        return regions_of(labels_in(words_of(cells_of(member))), member.line);
    if (role == Role::size) return {{member.line, "size", {member.text}}};
    if (role == Role::kind && is_text && !is_digits(member.text) && is_everyday(member.text)) return {};
    if (role == Role::kind || role == Role::rules) return rules_of(member);
    if (role != Role::rule && role != Role::regions) return read_facts(member, role, puzzle);
    const std::string value = is_text ? ' ' + member.text.substr(0, max_line_length) : " [...]";
    return rules_of({.line = member.line, .text = member.name + (is_switch(member.text) ? "" : value)});
}

std::vector<Part> read_members(const Member& root, const ReadSettings& settings) {
    if (is_fpuzzles(root)) return {part_of([&] { return parse_fpuzzles(root, settings); })};
    if (root.kind == Kind::text || is_grid_member(root))
        return {part_of([&] { return parse_embedded(cells_of(root), root.line, settings); })};
    std::vector<Part> parts = root.kind == Kind::list ? read_list(root, settings) : read_object(root, settings);
    if (parts.empty())
        parts.push_back({.line = root.line, .error = ReadError(root.line, "no puzzle is found in this record")});
    return parts;
}

}  // namespace dlx::sudoku::text
