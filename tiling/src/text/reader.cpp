#include <algorithm>
#include <iterator>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <utility>

#include "common/foreign.hpp"
#include "text/names.hpp"
#include "text/sets.hpp"
#include "text/traits.hpp"

namespace dlx::tiling {
namespace detail {
namespace {

/// Of SET or SET:NAMES.
std::string_view set_in(std::string_view word) { return word.substr(0, word.find(':')); }

/// As a `grid` line says, or else as the first set needs.
const Lattice& choose_lattice(const std::vector<Statement>& statements) {
    const Lattice* named = nullptr;
    const Lattice* needed = nullptr;
    for (const Statement& statement : statements) {
        const std::vector<std::string_view>& words = statement.words;
        if (statement.keyword == "pieces" && needed == nullptr && !words.empty())
            needed = lattice_of_set(set_in(words[0]));
        if (statement.keyword != "grid") continue;
        named = words.size() == 1 ? find_lattice(lower_case(words[0])) : nullptr;
        if (named == nullptr) throw ParseError(statement.line, "expected square, hex or triangle after grid");
    }
    if (named != nullptr) return *named;
    return needed != nullptr ? *find_lattice(needed->name) : square_lattice();
}

/// The pieces that `names` picks from a set. Names of one letter need no commas between them.
std::vector<NamedShape> pick_pieces(const PieceSet& set, std::string_view set_name, std::string_view names,
                                    std::size_t line) {
    if (names.empty()) return set.pieces;
    std::map<std::string, const NamedShape*> by_name;
    for (const NamedShape& piece : set.pieces) by_name[lower_case(piece.name)] = &piece;
    std::vector<NamedShape> picked;
    const auto pick = [&](std::string_view name) {
        const auto found = by_name.find(lower_case(name));
        if (found != by_name.end()) picked.push_back(*found->second);
        return found != by_name.end();
    };
    for (const std::string_view name : split(names, ",")) {
        if (pick(name) || std::ranges::all_of(name, [&](const char& letter) { return pick({&letter, 1}); })) continue;
        std::string all;
        for (const NamedShape& piece : set.pieces) all += piece.name;
        if (all.size() > set.pieces.size())
            all = set.pieces.front().name + " to " + set.pieces.back().name + ", with commas between";
        throw ParseError(line, "the pieces of " + lower_case(set_name) + " are " + all);
    }
    return picked;
}

/// The board is read last, as it may hold the names of pieces and of the cells of groups.
class Builder {
public:
    Builder(std::string_view text, const Overrides& overrides)
        : overrides_(overrides), script_(split_statements(text, warnings_)) {
        std::vector<Statement>& statements = script_.statements;
        if (overrides.grid) statements.push_back({0, "grid", split(*overrides.grid)});
        if (overrides.board) statements.push_back({0, "board", split(*overrides.board)});
        for (const std::string& set : overrides.pieces) statements.push_back({0, "pieces", split(set)});
        lattice_ = &choose_lattice(statements);
    }

    Definition build() && {
        for (const Statement& statement : script_.statements) add(statement);
        for (const Statement& statement : script_.statements) {
            if (statement.keyword == "group") family_.add_group(statement, vocabulary_);
            if (statement.keyword == "except") family_.add_exceptions(statement);
        }
        const Figure figure = read_board();
        if (pieces_.empty()) {
            throw IncompletePuzzle(IncompletePuzzle::Part::pieces,
                                   "no pieces: add a line such as 'pieces pentominoes'");
        }
        Definition puzzle{make_board(figure), {}};
        // A flat piece can be turned over, but nothing turns a solid one into its mirror image.
        const bool flip = overrides_.flip.value_or(flip_.value_or(puzzle.board.is_flat()));
        for (auto& [piece, traits] : pieces_) {
            piece.freedom = {traits.turn.value_or(overrides_.turn.value_or(turn_)), traits.flip.value_or(flip)};
            if (piece.count.high > 0) puzzle.pieces.push_back(std::move(piece));
        }
        puzzle.given = read_given(puzzle, figure, vocabulary_);
        puzzle.family = family_.finish(figure, vocabulary_, overrides_.open);
        std::ranges::stable_sort(warnings_, {}, &Warning::line);
        puzzle.warnings = std::move(warnings_);
        return puzzle;
    }

private:
    void add(const Statement& statement) {
        line_ = statement.line;
        const std::string& keyword = statement.keyword;
        const bool may_repeat = keyword.starts_with("piece") || keyword == "group" || keyword == "except";
        // Only overrides, which have no line, may overrule.
        if (!may_repeat && !stated_.insert(keyword).second && line_ > 0)
            throw ParseError(line_, "a second " + keyword + " line");
        if (keyword == "board") return;
        if (keyword == "piece") return add_drawn_piece(statement);
        if (!statement.drawing.empty())
            throw ParseError(line_, "the drawing below needs a board or piece line above it");
        if (keyword == "pieces") add_set(statement.words);
        if (keyword == "turn") turn_ = switch_of(statement);
        if (keyword == "flip") flip_ = switch_of(statement);
        if (keyword == "spare") spare_ = switch_of(statement);
    }

    [[nodiscard]] bool switch_of(const Statement& statement) const {
        if (statement.words.size() > 1) throw ParseError(line_, "unexpected " + quote(statement.words[1]));
        return read_switch(statement.words, statement.keyword, line_);
    }

    static Figure figure_of_size(const Statement& statement, Shape points) {
        for (const Row& stray : statement.drawing) {
            if (stray.is_doubtful()) continue;
            if (stray.kind == Row::Kind::words) refuse_line(stray.line, stray.text);
            throw ParseError(statement.line, "give either a size or a drawing, not both");
        }
        std::vector<bool> spare(points.size());
        return {std::move(points), std::move(spare)};
    }

    /// Where no board has its keyword, the lines that looked like a title may be the top of its drawing, or all of it.
    void settle_preamble() {
        std::vector<Statement>& statements = script_.statements;
        std::vector<Row> rows = script_.preamble;
        if (!script_.names_board) {
            const auto is_drawn = [](const Statement& each) { return each.keyword == "board" && each.line > 0; };
            const auto drawn = std::ranges::find_if(statements, is_drawn);
            if (drawn != statements.end()) rows.insert(rows.end(), drawn->drawing.begin(), drawn->drawing.end());
            resolve_doubts(rows, *lattice_, vocabulary_);
            const auto title = std::ranges::adjacent_find(rows, [](const Row& above, const Row& below) {
                return above.kind == Row::Kind::title && below.kind == Row::Kind::signs && !begins_layer(below.text) &&
                       above.line + 1 == below.line && trim(above.text).size() == trim(below.text).size() &&
                       split(above.text).size() == split(below.text).size();
            });
            if (title != rows.end()) refuse_title(*title);  // It is laid out like a row.
            const auto is_row = [](const Row& each) { return !each.is_doubtful() && !begins_layer(each.text); };
            if (drawn != statements.end()) {
                drawn->drawing = rows;
            } else if (const auto top = std::ranges::find_if(rows, is_row); top != rows.end()) {
                statements.insert(statements.begin(), {top->line, "board", {}, rows});
            }
        }
        std::ranges::copy_if(rows, std::back_inserter(titles_),
                             [](const Row& each) { return each.kind == Row::Kind::title; });
    }

    /// A title may repeat a size that the puzzle has.
    void check_titles(Point size) {
        const auto by = [](int one, int other) { return std::to_string(one) + "x" + std::to_string(other); };
        std::set<std::string> sizes{by(size[row], size[column]), by(size[column], size[row]),
                                    by(size[row], size[column]) + "x" + std::to_string(size[layer])};
        for (const Statement& statement : script_.statements) {
            if (statement.keyword == "board" && !statement.words.empty()) sizes.insert(lower_case(statement.words[0]));
        }
        for (const Row& title : titles_) {
            check_title(title, sizes);
            warnings_.push_back({title.line, "skipped as a title; // marks a comment"});
        }
    }

    Figure read_board() {
        settle_preamble();
        std::optional<Figure> figure;
        for (Statement& statement : script_.statements) {
            if (statement.keyword != "board") continue;
            resolve_doubts(statement.drawing, *lattice_, vocabulary_);
            figure = statement.words.empty()
                         ? read_drawing(statement.drawing, *lattice_, vocabulary_, statement.line)
                         : figure_of_size(statement, read_board_size(statement.words, *lattice_, statement.line));
        }
        if (!figure) throw IncompletePuzzle(IncompletePuzzle::Part::board, "no board: add a line such as 'board 6x10'");
        check_titles(extent(figure->points));
        return std::move(*figure);
    }

    [[nodiscard]] Board make_board(const Figure& figure) const {
        const bool all_are_spare = overrides_.spare.value_or(spare_);
        std::vector<Role> roles;
        roles.reserve(figure.spare.size());
        for (const bool is_spare : figure.spare) roles.push_back(is_spare || all_are_spare ? Role::spare : Role::plain);
        for (const Figure::Name& name : figure.names) {
            roles[name.point] = vocabulary_.cells.contains(name.word) ? Role::plain : Role::given;
        }
        return {figure.points.back()[layer] > 0 ? cubic_lattice() : *lattice_, figure.points, std::move(roles)};
    }

    /// A piece whose name is one letter may be drawn with it.
    [[nodiscard]] Figure read_piece(const Statement& statement) const {
        Vocabulary own;
        if (characters(statement.words[0]) == 1) own.pieces.emplace(statement.words[0], 0);
        std::vector<Row> rows = statement.drawing;
        resolve_doubts(rows, *lattice_, own);
        return read_drawing(rows, *lattice_, own, line_);
    }

    void add_drawn_piece(const Statement& statement) {
        if (statement.words.empty()) throw ParseError(line_, "a piece needs a name");
        const Traits traits = read_traits(Words(statement.words).subspan(1), line_);
        Figure figure =
            traits.size ? figure_of_size(statement, block_of(*lattice_, *traits.size, line_)) : read_piece(statement);
        if (std::find(figure.spare.begin(), figure.spare.end(), true) != figure.spare.end()) {
            throw ParseError(line_, "only a board can have spare cells");
        }
        add_piece(statement.words[0], std::move(figure.points), traits);
    }

    /// SET, or SET:NAMES for some of its pieces.
    void add_set(Words words) {
        if (words.empty()) throw ParseError(line_, "expected a set, such as pentominoes, after pieces");
        const std::string_view name = set_in(words[0]);
        PieceSet& set = sets_[lower_case(name)];
        if (set.pieces.empty()) set = make_set(name, line_);
        if (set.lattice->name != lattice_->name) {
            throw ParseError(line_, "the set " + quote(name) + " is for the " + std::string(set.lattice->name) +
                                        " grid, but this puzzle is on the " + std::string(lattice_->name) + " grid");
        }
        Traits traits = read_traits(words.subspan(1), line_);
        if (traits.size) throw ParseError(line_, "a set takes no size");
        if (!traits.flip) traits.flip = set.flip;
        if (words[0].ends_with(':')) throw ParseError(line_, "names must follow " + quote(words[0]) + " at once");
        const std::string_view names = words[0].substr(std::min(name.size() + 1, words[0].size()));
        for (NamedShape& piece : pick_pieces(set, name, names, line_))
            add_piece(piece.name, std::move(piece.shape), traits);
    }

    void add_piece(std::string_view name, Shape shape, const Traits& traits) {
        check_name(name, "a piece", line_);
        if (!piece_names_.emplace(name).second) {
            throw ParseError(line_, "a second piece " + quote(name) + "; for copies, put a count after the name");
        }
        volume_ += shape.size();
        if (pieces_.size() == max_pieces || volume_ > max_volume) {
            throw ParseError(line_, "too large: the limits are " + std::to_string(max_pieces) +
                                        " kinds of piece, with " + std::to_string(max_volume) + " cells between them");
        }
        const Multiplicity count = traits.count.value_or(Multiplicity{});
        if (count.high > 0) vocabulary_.pieces.emplace(name, vocabulary_.pieces.size());
        pieces_.emplace_back(Piece{std::string(name), std::move(shape), count, {}}, traits);
    }

    const Overrides& overrides_;
    std::vector<Warning> warnings_;
    Script script_;
    const Lattice* lattice_;
    std::vector<Row> titles_;

    std::size_t line_ = 0;
    std::set<std::string> stated_;
    std::map<std::string, PieceSet> sets_;
    std::vector<std::pair<Piece, Traits>> pieces_;
    std::set<std::string> piece_names_;
    std::size_t volume_ = 0;
    /// It leaves out the pieces with no copies, as the definition does.
    Vocabulary vocabulary_;
    FamilyReader family_;
    bool turn_ = true;
    std::optional<bool> flip_;
    bool spare_ = false;
};

Definition read_definition(std::string_view text, const Overrides& overrides) {
    try {
        return Builder(text, overrides).build();
    } catch (const ParseError&) {
        if (const auto cause = foreign_cause(text)) throw ParseError(1, *cause);
        throw;
    }
}

}  // namespace
}  // namespace detail

Puzzle::Puzzle(std::string_view text, const Overrides& overrides)
    : definition_(std::make_shared<detail::Definition>(detail::read_definition(text, overrides))) {}

const std::vector<Warning>& Puzzle::warnings() const { return definition_->warnings; }
std::size_t Puzzle::cell_count() const { return definition_->board.cell_count(); }
bool Puzzle::is_flat() const { return definition_->board.is_flat(); }

}  // namespace dlx::tiling
