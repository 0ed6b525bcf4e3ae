#include "text/names.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "common/text.hpp"

namespace dlx::tiling::detail {
namespace {

using CellsByName = std::map<std::string_view, Cell>;

/// The word itself, or the numbers of a range such as 1..31.
std::vector<std::string> names_in(std::string_view word, std::size_t line) {
    if (word.find(no_break_space) != std::string_view::npos) throw ParseError(line, "unexpected " + quote(word));
    const std::size_t dots = word.find("..");
    if (dots == std::string_view::npos) return {std::string(word)};
    const auto first = to_number<std::size_t>(word.substr(0, dots));
    const auto last = to_number<std::size_t>(word.substr(dots + 2));
    if (!first || !last || *first > *last || *last > max_volume) {
        throw ParseError(line, quote(word) + " is not a range such as 1..31, up to " + std::to_string(max_volume));
    }
    std::vector<std::string> names;
    for (std::size_t number = *first; number <= *last; ++number) names.push_back(std::to_string(number));
    return names;
}

/// The cells of some names from different groups, ascending, leaving out those that a tile hides.
std::vector<Cell> choose_cells(const std::vector<std::string_view>& names, const Vocabulary& vocabulary,
                               const CellsByName& drawn, std::size_t line) {
    std::map<std::size_t, std::string_view> by_group;
    std::vector<Cell> cells;
    for (const std::string_view name : names) {
        const auto known = vocabulary.cells.find(name);
        if (known == vocabulary.cells.end()) throw ParseError(line, "no group has a cell " + quote(name));
        if (const auto [other, is_new] = by_group.emplace(known->second, name); !is_new) {
            throw ParseError(
                line, quote(other->second) + " and " + quote(name) + " are in one group, which has one open cell");
        }
        if (drawn.contains(name)) cells.push_back(drawn.at(name));
    }
    std::ranges::sort(cells);
    return cells;
}

std::set<std::vector<Cell>> read_exceptions(const std::vector<Statement>& statements, const Vocabulary& vocabulary,
                                            const CellsByName& drawn) {
    std::set<std::vector<Cell>> exceptions;
    for (const Statement& statement : statements) {
        for (const std::string_view word : statement.words) {
            const std::vector<std::string_view> names = split(word, ",");
            if (names.size() < 2) {
                throw ParseError(statement.line,
                                 "expected cells of different groups, joined as in Feb,30, not " + quote(word));
            }
            std::vector<Cell> cells = choose_cells(names, vocabulary, drawn, statement.line);
            if (cells.size() == names.size()) exceptions.insert(std::move(cells));
        }
    }
    return exceptions;
}

/// Checks tiles against their pieces.
class GivenTiles {
public:
    explicit GivenTiles(const Definition& puzzle) : puzzle_(puzzle), copies_(puzzle.pieces.size()) {}

    /// Copies that do not touch need no numbers.
    void add(std::size_t piece, const Figure::Name& name, const Shape& points) {
        if (fits(piece, points)) return add_tile(piece, name, points);
        for (const Shape& part : components(puzzle_.board.lattice(), points)) {
            if (!fits(piece, part)) refuse_shape(piece, name);
            add_tile(piece, name, part);
        }
    }

    std::vector<Placement> finish() && { return std::move(tiles_); }

private:
    bool fits(std::size_t piece, const Shape& points) {
        const Lattice& lattice = puzzle_.board.lattice();
        Budget endless{Limits()};
        std::vector<Shape>& ways = ways_[piece];
        if (ways.empty())
            ways = orientations(lattice, puzzle_.pieces[piece].shape, puzzle_.pieces[piece].freedom, endless);
        return std::ranges::count(ways, slid_to_origin(lattice, points)) > 0;
    }

    [[noreturn]] void refuse_shape(std::size_t piece, const Figure::Name& name) const {
        const std::string& own = puzzle_.pieces[piece].name;
        const bool has_copies = puzzle_.pieces[piece].count.high > 1 && name.word == own;
        throw ParseError(name.line,
                         "the cells marked " + quote(name.word) + " are not a way for that piece to lie" +
                             (has_copies ? "; number copies that touch, as " + own + ":1 and " + own + ":2" : ""));
    }

    void add_tile(std::size_t piece, const Figure::Name& name, const Shape& points) {
        if (const std::uint32_t most = puzzle_.pieces[piece].count.high; ++copies_[piece] > most) {
            throw ParseError(name.line, "too many copies of piece " + quote(piece_in(name.word)) + ": the puzzle has " +
                                            std::to_string(most));
        }
        Placement& tile = tiles_.emplace_back(Placement{piece, {}});
        for (const Point& point : points) tile.cells.push_back(puzzle_.board.cell_at(point).value());
    }

    const Definition& puzzle_;
    std::vector<std::size_t> copies_;
    std::map<std::size_t, std::vector<Shape>> ways_;
    std::vector<Placement> tiles_;
};

}  // namespace

std::vector<Placement> read_given(const Definition& puzzle, const Figure& figure, const Vocabulary& vocabulary) {
    std::map<std::string_view, Shape> points_of;
    for (const Figure::Name& name : figure.names) {
        if (!vocabulary.cells.contains(name.word)) points_of[name.word].push_back(puzzle.board.points()[name.point]);
    }
    GivenTiles tiles(puzzle);
    for (const Figure::Name& name : figure.names) {
        const auto entry = points_of.extract(name.word);
        if (entry) tiles.add(vocabulary.pieces.find(piece_in(name.word))->second, name, entry.mapped());
    }
    return std::move(tiles).finish();
}

void FamilyReader::add_group(const Statement& statement, Vocabulary& vocabulary) {
    const std::size_t line = statement.line;
    const std::vector<std::string_view>& words = statement.words;
    if (words.size() < 3 || words[1] != "=")
        throw ParseError(line, "a group is written as 'group day = Mon Tue 1..31'");
    check_name(words[0], "a group", line);
    if (vocabulary.pieces.contains(words[0]) || std::ranges::count(groups_, words[0], &Listed::name) > 0) {
        throw ParseError(line, "a piece or another group is named " + quote(words[0]));
    }
    Listed group{line, std::string(words[0]), {}};
    for (const std::string_view word : std::span(words).subspan(2)) {
        for (const std::string_view part : split(word, ",")) {
            for (std::string& name : names_in(part, line)) {
                check_name(name, "a cell", line);
                if (vocabulary.pieces.contains(name) || !vocabulary.cells.emplace(name, groups_.size()).second) {
                    throw ParseError(line, "a piece or another cell is named " + quote(name));
                }
                group.cells.push_back(std::move(name));
            }
        }
    }
    if (groups_.size() == max_groups)
        throw ParseError(line, "too large: the limit is " + std::to_string(max_groups) + " groups");
    groups_.push_back(std::move(group));
}

Family FamilyReader::finish(const Figure& figure, const Vocabulary& vocabulary,
                            std::span<const std::string> open) const {
    Family family;
    CellsByName drawn;
    for (const auto& [point, word, line] : figure.names) {
        if (!vocabulary.cells.contains(word)) continue;
        if (!drawn.emplace(word, point).second) throw ParseError(line, "a second cell " + quote(word));
        family.names.emplace(point, word);
    }
    const bool has_tiles = drawn.size() < figure.names.size();
    for (const auto& [line, name, cells] : groups_) {
        Group& group = family.groups.emplace_back(Group{name, {}});
        for (const std::string& cell : cells) {
            if (!drawn.contains(cell) && !has_tiles) throw ParseError(line, "the board has no cell " + quote(cell));
            if (drawn.contains(cell)) group.cells.push_back(drawn.at(cell));
        }
        if (group.cells.empty()) throw ParseError(line, "no cell of " + quote(name) + " is left to stay open");
    }
    family.exceptions = read_exceptions(exceptions_, vocabulary, drawn);

    const std::vector<Cell> chosen = choose_cells({open.begin(), open.end()}, vocabulary, drawn, 0);
    for (const std::string& name : open) {
        if (!drawn.contains(name)) throw ParseError(0, quote(name) + " cannot stay open, as a piece lies on it");
    }
    if (family.excepts(chosen)) throw ParseError(0, "an except line rules out that choice of open cells");
    return family.narrowed(chosen);
}

}  // namespace dlx::tiling::detail
