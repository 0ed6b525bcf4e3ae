#include <algorithm>
#include <cctype>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <utility>

#include "common/text.hpp"
#include "definition.hpp"
#include "text/drawing.hpp"
#include "text/sets.hpp"
#include "text/statements.hpp"

namespace dlx::tiling {
namespace detail {
namespace {

using Words = std::span<const std::string_view>;

bool read_switch(Words words, std::string_view name, std::size_t line) {
    const std::string word = words.empty() ? "" : lower_case(words[0]);
    if (word == "on" || word == "yes") return true;
    if (word == "off" || word == "no") return false;
    throw ParseError(line, "expected on or off after " + std::string(name));
}

/// ROWSxCOLUMNS or ROWSxCOLUMNSxLAYERS.
std::optional<Point> to_size(std::string_view word, std::size_t line) {
    const std::string lower = lower_case(word);
    if (lower.find_first_not_of("0123456789x") != std::string::npos) return std::nullopt;
    std::vector<int> sides;
    for (const std::string_view side : split(lower, "x")) {
        sides.push_back(to_number<int>(side).value_or(max_volume + 1));
    }
    const std::size_t crosses = std::ranges::count(lower, 'x');
    if (crosses < 1 || crosses > 2 || sides.size() != crosses + 1) return std::nullopt;
    if (std::ranges::count(sides, 0) > 0) throw ParseError(line, "a size cannot be 0");
    const Point size{sides.size() == 3 ? sides[2] : 1, sides[0], sides[1]};
    check_volume(size, line);
    return size;
}

/// N, LOW:HIGH, any or LOW:any.
std::optional<Multiplicity> to_count(std::string_view word) {
    if (word == "any") return any_number;
    const std::size_t colon = word.find(':');
    const std::string_view top = colon == std::string_view::npos ? word : word.substr(colon + 1);
    const auto low = to_number<std::uint32_t>(word.substr(0, colon));
    const auto high = top == "any" ? any_number.high : to_number<std::uint32_t>(top);
    if (!low || !high || *low > *high) return std::nullopt;
    return Multiplicity{*low, *high};
}

/// What may follow the name of a piece or a set.
struct Traits {
    std::optional<Point> size;
    std::optional<Multiplicity> count;
    std::optional<bool> turn;
    std::optional<bool> flip;
};

Traits read_traits(Words words, std::size_t line) {
    Traits traits;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::string word = lower_case(words[i]);
        if (word == "turn" || word == "flip") {
            (word == "turn" ? traits.turn : traits.flip) = read_switch(words.subspan(++i), word, line);
        } else if (const auto size = to_size(word, line); size && !traits.size) {
            traits.size = size;
        } else if (const auto count = to_count(word); count && !traits.count) {
            traits.count = count;
        } else {
            throw ParseError(
                line,
                "unexpected " + quote(words[i]) +
                    ": a piece takes one size (1x2), one count (3, 0:2, any) up to 4294967295, turn off and flip off");
        }
    }
    return traits;
}

Figure read_figure(const Statement& statement, std::optional<Point> size) {
    if (!size) return read_drawing(statement.drawing, statement.line);
    if (!statement.drawing.empty()) throw ParseError(statement.line, "give either a size or a drawing, not both");
    Shape points = box(*size);
    std::vector<bool> spare(points.size());
    return {std::move(points), std::move(spare)};
}

StandardSet find_set(std::string_view name, std::size_t line) {
    std::string known;
    for (const StandardSet& set : standard_sets()) {
        if (set.name == lower_case(name)) return set;
        known += (known.empty() ? "" : ", ") + std::string(set.name);
    }
    throw ParseError(line, "there is no set " + quote(name) + "; the sets are " + known);
}

class Builder {
public:
    void add(const Statement& statement) {
        line_ = statement.line;
        // Only overrides, which have no line, may overrule.
        if (!statement.keyword.starts_with("piece") && !given_.insert(statement.keyword).second && line_ > 0) {
            throw ParseError(line_, "a second " + statement.keyword + " line");
        }
        if (statement.keyword == "board") return set_board(statement);
        if (statement.keyword == "piece") return add_drawn_piece(statement);
        if (!statement.drawing.empty())
            throw ParseError(line_, "the drawing below needs a board or piece line above it");
        if (statement.keyword == "pieces") return add_set(statement.words);
        set_switch(statement);
    }

    void overrule(const Overrides& overrides) {
        if (overrides.board) add({0, "board", split(*overrides.board)});
        for (const std::string& set : overrides.pieces) add({0, "pieces", split(set)});
        turn_ = overrides.turn.value_or(turn_);
        if (overrides.flip) flip_ = overrides.flip;
        spare_ = overrides.spare.value_or(spare_);
    }

    Definition finish(std::vector<Warning> warnings) && {
        using Part = IncompletePuzzle::Part;
        if (!board_) throw IncompletePuzzle(Part::board, "no board: add a line such as 'board 6x10'");
        if (pieces_.empty()) throw IncompletePuzzle(Part::pieces, "no pieces: add a line such as 'pieces pentominoes'");
        if (spare_) board_->spare.assign(board_->points.size(), true);
        Definition puzzle{Board(std::move(board_->points), std::move(board_->spare)), {}, std::move(warnings)};
        for (auto& [piece, traits] : pieces_) {
            // A flat piece can be turned over, but nothing turns a solid one into its mirror image.
            piece.freedom = {traits.turn.value_or(turn_), traits.flip.value_or(flip_.value_or(puzzle.board.is_flat()))};
            if (piece.count.high > 0) puzzle.pieces.push_back(std::move(piece));
        }
        return puzzle;
    }

private:
    void set_board(const Statement& statement) {
        const auto size = statement.words.size() == 1 ? to_size(statement.words[0], line_) : std::nullopt;
        if (!size && !statement.words.empty()) throw ParseError(line_, "a board's size is written as 6x10 or 3x4x5");
        board_ = read_figure(statement, size);
    }

    void set_switch(const Statement& statement) {
        if (statement.words.size() > 1) throw ParseError(line_, "unexpected " + quote(statement.words[1]));
        const bool on = read_switch(statement.words, statement.keyword, line_);
        if (statement.keyword == "turn") turn_ = on;
        if (statement.keyword == "flip") flip_ = on;
        if (statement.keyword == "spare") spare_ = on;
    }

    void add_drawn_piece(const Statement& statement) {
        if (statement.words.empty()) throw ParseError(line_, "a piece needs a name");
        const Traits traits = read_traits(Words(statement.words).subspan(1), line_);
        Figure figure = read_figure(statement, traits.size);
        if (std::find(figure.spare.begin(), figure.spare.end(), true) != figure.spare.end()) {
            throw ParseError(line_, "only a board can have spare cells");
        }
        add_piece(statement.words[0], std::move(figure.points), traits);
    }

    /// SET, or SET:NAMES for some of its pieces.
    void add_set(Words words) {
        if (words.empty()) throw ParseError(line_, "expected a set, such as pentominoes, after pieces");
        const std::size_t colon = std::min(words[0].find(':'), words[0].size());
        const StandardSet set = find_set(words[0].substr(0, colon), line_);
        const Traits traits = read_traits(words.subspan(1), line_);
        if (traits.size) throw ParseError(line_, "a set takes no size");
        std::string all;
        for (const StandardPiece& piece : set.pieces) all += piece.name;
        for (const char name : colon + 1 < words[0].size() ? words[0].substr(colon + 1) : all) {
            const std::size_t at = lower_case(all).find(lower_case({&name, 1}));
            if (at == std::string::npos)
                throw ParseError(line_, "the pieces of " + std::string(set.name) + " are " + all);
            add_piece(all.substr(at, 1), read_drawing(set.pieces[at].drawing, line_).points, traits);
        }
    }

    void add_piece(std::string_view name, Shape shape, const Traits& traits) {
        const auto reserved = [](unsigned char letter) {
            return std::iscntrl(letter) != 0 || std::string_view(":|,.?#").find(letter) != std::string_view::npos;
        };
        if (name.size() > max_piece_name || std::ranges::any_of(name, reserved)) {
            throw ParseError(line_, "a piece's name has at most " + std::to_string(max_piece_name) +
                                        " bytes, and none of : | , . ? #");
        }
        if (!names_.emplace(name).second) {
            throw ParseError(line_, "a second piece " + quote(name) + "; for copies, put a count after the name");
        }
        volume_ += shape.size();
        if (pieces_.size() == max_pieces || volume_ > max_volume) {
            throw ParseError(line_, "too large: the limits are " + std::to_string(max_pieces) +
                                        " kinds of piece, with " + std::to_string(max_volume) + " cells between them");
        }
        pieces_.emplace_back(Piece{std::string(name), std::move(shape), traits.count.value_or(Multiplicity{}), {}},
                             traits);
    }

    std::size_t line_ = 0;
    std::set<std::string> given_;
    std::optional<Figure> board_;
    std::vector<std::pair<Piece, Traits>> pieces_;
    std::set<std::string> names_;
    std::size_t volume_ = 0;
    bool turn_ = true;
    std::optional<bool> flip_;
    bool spare_ = false;
};

}  // namespace
}  // namespace detail

Puzzle::Puzzle(std::string_view text, const Overrides& overrides) {
    std::vector<Warning> warnings;
    detail::Builder builder;
    for (const detail::Statement& statement : detail::split_statements(text, warnings)) builder.add(statement);
    builder.overrule(overrides);
    definition_ = std::make_shared<detail::Definition>(std::move(builder).finish(std::move(warnings)));
}

const std::vector<Warning>& Puzzle::warnings() const { return definition_->warnings; }
std::size_t Puzzle::cell_count() const { return definition_->board.cell_count(); }
bool Puzzle::is_flat() const { return definition_->board.is_flat(); }

}  // namespace dlx::tiling
