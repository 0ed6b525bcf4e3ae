#include "text/drawing.hpp"

#include <numeric>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "common/text.hpp"
#include "encoding/definition.hpp"

namespace dlx::tiling::detail {
namespace {

constexpr int tab_width = 8;

/// A cell or hole of a drawing.
struct Mark {
    enum class Kind { sign, name, unknown };

    Kind kind;
    std::string_view word;
    const Row* source;
    /// At first, with the column at which it appears on a screen.
    Point point;
    /// How many marks of its row come before it.
    int rank;
    /// If a triangle shows which way it points.
    std::optional<bool> is_up;
};

[[noreturn]] void refuse_size(std::size_t line) {
    throw ParseError(line, "too large: the limit is " + std::to_string(max_volume) + " cells, counting holes");
}

/// Cuts rows into marks.
class Scanner {
public:
    Scanner(const Lattice& lattice, const Vocabulary& vocabulary)
        : vocabulary_(vocabulary),
          signs_(lattice.typing == Typing::slashes ? "#?.^v" : "#?."),
          separators_(lattice.typing == Typing::slashes ? " \t|/\\" : " \t|") {}

    /// Each bar begins a layer. Rows and layers count from `start`.
    void scan(const Row& source, Point start, std::vector<Mark>& marks) const {
        if (source.text.size() > tab_width * max_volume) refuse_size(source.line);
        Mark next{Mark::Kind::unknown, {}, &source, start, 0, {}};
        for (std::string_view rest = source.text; !rest.empty();) {
            if (const std::string_view word = rest.substr(0, rest.find_first_of(separators_)); !word.empty()) {
                add_word(word, next, marks);
                rest.remove_prefix(word.size());
                continue;
            }
            if (rest[0] == '/' || rest[0] == '\\') next.is_up = rest[0] == '/';
            if (rest[0] == '|' && std::exchange(next.rank, 0) > 0) ++next.point[layer];
            next.point[column] += rest[0] == '\t' ? tab_width - next.point[column] % tab_width : 1;
            rest.remove_prefix(1);
        }
    }

private:
    [[nodiscard]] bool is_name(std::string_view word) const {
        const std::string_view piece = piece_in(word);
        if (piece != word) return vocabulary_.pieces.contains(piece) && is_digits(word.substr(piece.size() + 1));
        return vocabulary_.pieces.contains(word) || vocabulary_.cells.contains(word);
    }

    /// Signs, and pieces with names of one letter, need no blanks between them.
    void add_word(std::string_view word, Mark& next, std::vector<Mark>& marks) const {
        const auto is_piece = [&](const char& letter) {
            return vocabulary_.pieces.contains(std::string_view(&letter, 1));
        };
        const auto stands_alone = [&](const char& letter) {
            return signs_.find(letter) != std::string_view::npos || is_piece(letter);
        };
        if (is_name(word)) return add_mark(Mark::Kind::name, word, next, marks);
        if (!std::ranges::all_of(word, stands_alone)) return add_mark(Mark::Kind::unknown, word, next, marks);
        for (const char& letter : word) {
            add_mark(is_piece(letter) ? Mark::Kind::name : Mark::Kind::sign, {&letter, 1}, next, marks);
        }
    }

    static void add_mark(Mark::Kind kind, std::string_view word, Mark& next, std::vector<Mark>& marks) {
        if (marks.size() == max_volume) refuse_size(next.source->line);
        next.kind = kind;
        next.word = word;
        if (kind == Mark::Kind::sign && (word == "^" || word == "v")) next.is_up = word == "^";
        marks.push_back(next);
        next.point[column] += characters(word);
        ++next.rank;
        next.is_up.reset();
    }

    const Vocabulary& vocabulary_;
    std::string_view signs_;
    std::string_view separators_;
};

std::vector<Mark> find_marks(const std::vector<Row>& rows, const Scanner& scanner) {
    std::vector<Mark> marks;
    Point start{};
    for (const Row& source : rows) {
        if (source.is_doubtful()) continue;
        if (!begins_layer(source.text)) {
            scanner.scan(source, start, marks);
            ++start[row];
        } else if (start[row] > 0) {
            start = {marks.empty() ? 0 : marks.back().point[layer] + 1, 0, 0};
        }
    }
    return marks;
}

/// How the marks lie on the screen.
struct Spacing {
    explicit Spacing(const std::vector<Mark>& marks) : margin(marks.front().point[column]) {
        for (const Mark& mark : marks) {
            pitch = std::gcd(pitch, mark.point[column] - marks.front().point[column]);
            margin = std::min(margin, mark.point[column]);
            widest = std::max(widest, characters(mark.word));
        }
    }

    /// Whether the marks are in columns, of which a cell takes so many.
    [[nodiscard]] bool lines_up(int stride) const { return widest == 1 || pitch == 0 || stride * pitch > widest; }

    int margin;
    int pitch = 0;
    int widest = 0;
};

void place_as_seen(std::vector<Mark>& marks, const Spacing& spacing, int scale = 1) {
    for (Mark& mark : marks)
        mark.point[column] = scale * (mark.point[column] - spacing.margin) / std::max(spacing.pitch, 1);
}

[[noreturn]] void refuse_alignment(const Mark& mark) {
    throw ParseError(mark.source->line,
                     "it is not clear where this row begins; line its cells up with those of the others");
}

/// For names that were printed, and have been overtyped with shorter ones: only the indent of a row is still right.
void place_after_indents(std::vector<Mark>& marks, const Spacing& spacing, Typing typing) {
    const int pitch = printed_pitch(typing, spacing.widest);
    int indent = 0;
    for (Mark& mark : marks) {
        if (mark.rank == 0) indent = mark.point[column] - spacing.margin;
        if (indent % pitch != 0) refuse_alignment(mark);
        mark.point[column] = indent / pitch + mark.rank * (typing == Typing::staggered ? 2 : 1);
    }
}

bool is_padded_with_dots(const std::vector<Mark>& marks) {
    const auto rows = static_cast<std::size_t>(std::ranges::count(marks, 0, &Mark::rank));
    const std::size_t longest = std::ranges::max(marks, {}, &Mark::rank).rank + 1;
    return rows * longest == marks.size() && std::ranges::count(marks, ".", &Mark::word) > 0;
}

/// Blanks mean nothing where dots have made all rows equally long. Elsewhere a mark lies where it appears to, so blanks
/// are holes, unless they only space the columns out evenly or the words are not in columns at all.
void place_in_columns(std::vector<Mark>& marks, const Spacing& spacing) {
    const auto is_after_bar = [&](const Mark& mark) {
        return &mark != marks.data() && mark.rank == 0 && mark.source == (&mark - 1)->source;
    };
    const bool is_full = is_padded_with_dots(marks) || std::ranges::any_of(marks, is_after_bar);
    if (!is_full && spacing.lines_up(1)) return place_as_seen(marks, spacing);
    for (Mark& mark : marks) {
        if (!is_full && mark.rank == 0 && mark.point[column] - spacing.margin >= spacing.widest) refuse_alignment(mark);
        mark.point[column] = mark.rank;
    }
}

void place_staggered(std::vector<Mark>& marks, const Spacing& spacing) {
    const int scale = marks.front().point[row] == marks.back().point[row] ? 2 : 1;
    spacing.lines_up(2 / scale) ? place_as_seen(marks, spacing, scale)
                                : place_after_indents(marks, spacing, Typing::staggered);
    const int shift = is_even(marks.front().point) ? 0 : 1;
    for (Mark& mark : marks) {
        mark.point[column] += shift;
        if (is_even(mark.point)) continue;
        throw ParseError(
            mark.source->line,
            "hexagons are drawn with blanks between them, and each row half a cell to the side of the last");
    }
}

void place_between_slashes(std::vector<Mark>& marks, const Spacing& spacing) {
    spacing.lines_up(1) ? place_as_seen(marks, spacing) : place_after_indents(marks, spacing, Typing::slashes);
    const auto guide = std::ranges::find_if(marks, [](const Mark& mark) { return mark.is_up.has_value(); });
    if (guide == marks.end()) {
        throw ParseError(marks.front().source->line, R"(show which way the triangles point, as in ^v^ or /#\#/#\)");
    }
    const int shift = is_even(guide->point) == guide->is_up ? 0 : 1;
    for (Mark& mark : marks) {
        mark.point[column] += shift;
        if (mark.word == "." || mark.is_up.value_or(is_even(mark.point)) == is_even(mark.point)) continue;
        throw ParseError(mark.source->line, "triangles point up and down in turn, along each row and each column");
    }
}

void place_marks(std::vector<Mark>& marks, Typing typing) {
    const Spacing spacing(marks);
    if (typing == Typing::columns) place_in_columns(marks, spacing);
    if (typing == Typing::staggered) place_staggered(marks, spacing);
    if (typing == Typing::slashes) place_between_slashes(marks, spacing);
    std::ranges::stable_sort(marks, {}, [](const Mark& mark) { return mark.point[layer]; });
    if (typing != Typing::columns && marks.back().point[layer] > 0) {
        throw ParseError(marks.back().source->line, "only the square grid has layers");
    }
}

}  // namespace

void resolve_doubts(std::vector<Row>& rows, const Lattice& lattice, const Vocabulary& vocabulary) {
    // A drawing of signs alone has none of these.
    bool has_names = lattice.typing != Typing::columns || !vocabulary.cells.empty() ||
                     std::ranges::count(rows, Row::Kind::words, &Row::kind) > 0;
    const Scanner scanner(lattice, vocabulary);
    std::vector<Row*> likely;
    const Row* lettered = nullptr;
    for (Row& source : rows) {
        if (!source.is_doubtful()) continue;
        std::vector<Mark> marks;
        scanner.scan(source, {}, marks);
        std::set<std::string_view> words;
        for (const Mark& mark : marks) words.insert(mark.word);
        const auto unknown = static_cast<std::size_t>(std::ranges::count(marks, Mark::Kind::unknown, &Mark::kind));
        if (2 * unknown < marks.size() || begins_layer(source.text)) likely.push_back(&source);
        const auto is_letter = [](const Mark& mark) { return mark.word.size() == 1; };
        if (unknown == 0 && !marks.empty() && std::ranges::all_of(marks, is_letter)) lettered = &source;
        const bool is_spaced_out = split(source.text, " \t|").size() == marks.size();
        has_names = has_names || (unknown == 0 && is_spaced_out && words.size() < marks.size());
    }
    if (!has_names && lettered != nullptr) {
        throw ParseError(
            lettered->line,
            quote(lettered->text) +
                " could be a row of pieces or a remark; put blanks between its cells, or start it with //");
    }
    if (!has_names) return;
    for (Row* source : likely) source->kind = Row::Kind::words;
}

Figure read_drawing(const std::vector<Row>& rows, const Lattice& lattice, const Vocabulary& vocabulary,
                    std::size_t line) {
    std::vector<Mark> marks = find_marks(rows, Scanner(lattice, vocabulary));
    // The last is blamed, as a mistyped `group` line reads as a row and leaves the names above it unknown.
    const auto is_unknown = [](const Mark& mark) { return mark.kind == Mark::Kind::unknown; };
    if (const auto stray = std::find_if(marks.rbegin(), marks.rend(), is_unknown); stray != marks.rend()) {
        const bool takes_names = !vocabulary.pieces.empty() || !vocabulary.cells.empty();
        refuse_line(stray->source->line, stray->source->text,
                    takes_names ? "; no piece, or cell of a group, is named " + quote(stray->word) : "");
    }
    if (std::ranges::all_of(marks, [](const Mark& mark) { return mark.word == "."; })) {
        throw ParseError(line, "no cells: give a size such as 2x3 on this line, or draw them with # below it");
    }
    place_marks(marks, lattice.typing);
    Figure figure;
    for (const Mark& mark : marks) {
        if (mark.word == ".") continue;
        if (mark.kind == Mark::Kind::name) figure.names.push_back({figure.points.size(), mark.word, mark.source->line});
        figure.points.push_back(mark.point);
        figure.spare.push_back(mark.word == "?");
    }
    figure.points = slid_to_origin(lattice, figure.points);
    check_volume(extent(figure.points), line);
    return figure;
}

void check_volume(Point size, std::size_t line) {
    if (static_cast<double>(size[layer]) * size[row] * size[column] > max_volume) refuse_size(line);
}

}  // namespace dlx::tiling::detail
