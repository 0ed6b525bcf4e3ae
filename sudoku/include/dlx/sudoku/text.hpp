#pragma once

/// Grids as text. The functions may be called from any thread; a `Reader` serves one thread at a time.

#include <array>
#include <cstddef>
#include <iosfwd>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "dlx/problem.hpp"
#include "dlx/sudoku/grid.hpp"
#include "dlx/sudoku/rules.hpp"

namespace dlx::sudoku {

/// The longest line that is read, in bytes, except of triples, JSON and XML.
inline constexpr std::size_t max_line_length = std::size_t{1} << 20;

/// The characters that stand for the digits from 1 up.
enum class Alphabet {
    from_one,   ///< 1 to 9, then A to Z.
    from_zero,  ///< 0 to 9, then A to Z.
    letters,    ///< A to Z.
};

/// How a grid is written.
struct Layout {
    /// The arrangement of the cells.
    enum class Style {
        line,     ///< One line, with a character a cell, or with numbers if the alphabet is too short.
        numbers,  ///< A line of numbers for each row.
        pretty,   ///< Boxes drawn with `+`, `-` and `|`.
        boxed,    ///< Boxes drawn with Unicode's lines, in UTF-8.
        pattern,  ///< As `pattern` has it.
    };

    /// The arrangement and, where a cell is one character, which characters and in which case.
    Style style = Style::line;
    Alphabet alphabet = Alphabet::from_one;
    bool lower_case = false;
    /// What stands between numbers.
    char separator = ' ';
    /// Lines in which each NUL stands for the next cell's character. A hole has none.
    std::string pattern = {};
};

/// Writes a grid, with a final line break. An empty cell is 0 among plain numbers and a dot elsewhere.
/// Pretty and boxed grids outline `regions`, if given, instead of the boxes.
/// Throws `Error` if a pattern or regions that it needs do not fit the grid.
[[nodiscard]] std::string write_grid(const Grid& grid, const Layout& layout = {},
                                     const std::optional<Grid>& regions = {});

/// Writes a 9×9 puzzle as a line of 729 pencil marks, with a dot for each digit that a cell may not hold.
/// Throws `Error` for another size, or if what is eliminated lies outside the grid.
[[nodiscard]] std::string write_pencil_marks(const Grid& grid, std::span<const Placement> eliminated);

/// Writes a rule as a person would type it, such as `cage 15 r1c3 r1c4`, without a line break.
/// Throws `Error` if it does not fit the shape.
[[nodiscard]] std::string write_rule(const Rule& rule, Shape shape);

/// Writes the size, regions, diagonals and rules in that form, a line each. Throws `Error` if the variant does not fit.
[[nodiscard]] std::string write_rules(const Variant& variant, Shape shape);

/// Whether the grid alone would be read as another puzzle, for want of its boxes or its variant.
[[nodiscard]] bool needs_rules(const Variant& variant, Shape shape);

/// Writes a puzzle with all of its variant as one line of ISS's text. Throws `Error` if the variant does not fit, or
/// beyond `max_side_with_rules`.
[[nodiscard]] std::string write_puzzle(const Grid& grid, const Variant& variant);

/// What a file may leave in doubt. A reader that meets such a doubt throws instead of guessing.
struct ReadSettings {
    /// The form that wins wherever the text could be in it. Text that could not is still read as what it is.
    enum class Form {
        any,           ///< Whichever the text shows.
        line,          ///< Each line is a puzzle, and so is each paragraph of rules.
        block,         ///< Each line is a row, and rules that could belong together do.
        table,         ///< A header, and a puzzle in each row.
        sheet,         ///< A spreadsheet with a field for each cell.
        markdown,      ///< A Markdown table.
        triples,       ///< `N K`, then K times `row column digit`.
        packed,        ///< `158 174`: the row, column and digit of each given.
        pencil_marks,  ///< 729 characters, nine for each cell.
        candidates,    ///< Nine groups of candidates a row.
        hodoku,        ///< HoDoKu's library.
        game,          ///< A game in progress, as SadMan or Simple Sudoku saves it.
        json,          ///< Strings or arrays of rows.
        xml,           ///< `data` attributes.
        link,          ///< A parameter of a link.
        iss,           ///< The rules of Interactive Sudoku Solver.
        jsudoku,       ///< JSudoku's killers.
        rules,         ///< Rules as a person types them, with a grid or without.
    };
    /// What the character 0 means where each cell is one character.
    enum class Zero { unknown, blank, digit };

    /// By default neither doubt is settled.
    Form form = Form::any;
    Zero zero = Zero::unknown;
    /// The shape of every puzzle. If unset, boxes are as they are drawn or else as `Shape::of_side` has them, and a
    /// side must be at least 4 and not prime.
    std::optional<Shape> shape = {};
    /// Whether a puzzle of f-puzzles is read without the drawn marks and the rules that dlx does not know.
    bool skip_unknown = false;
};

/// A form's name in the manual, such as `line`.
[[nodiscard]] std::string_view name_of(ReadSettings::Form form);

/// What the functions here throw for text that cannot be read.
class ReadError : public ParseError {
public:
    /// What is wrong, and so what would mend it. A later release may add kinds.
    enum class Kind {
        malformed,       ///< The text itself.
        no_grid,         ///< A word such as `none` stands where a solver had no grid to print.
        ambiguous_zero,  ///< `ReadSettings::zero` is needed.
        ambiguous_form,  ///< `ReadSettings::form` is needed, as one of `choices`.
        unknown_boxes,   ///< `ReadSettings::shape` is needed.
        unknown_rule,    ///< `ReadSettings::skip_unknown` would go on without it.
    };

    /// Blames `line` for `cause`.
    ReadError(std::size_t line, const std::string& cause, Kind kind = Kind::malformed)
        : ParseError(line, cause), kind_(kind) {}

    /// The same for text that means one thing in each of two forms.
    ReadError(std::size_t line, const std::string& cause, std::array<ReadSettings::Form, 2> choices)
        : ParseError(line, cause), kind_(Kind::ambiguous_form), choices_(choices) {}

    [[nodiscard]] Kind kind() const noexcept { return kind_; }
    [[nodiscard]] std::array<ReadSettings::Form, 2> choices() const noexcept { return choices_; }

private:
    Kind kind_;
    std::array<ReadSettings::Form, 2> choices_{ReadSettings::Form::line, ReadSettings::Form::block};
};

/// A grid as it stood in a file.
struct Puzzle {
    /// Its givens.
    Grid grid;
    /// Its first line, from 1.
    std::size_t line = 0;
    /// How to write another grid in the same way.
    Layout layout;
    /// What followed a one-line puzzle, from the separator on, such as `:1:4173...` or ` 2829`.
    std::string remark;
    /// Its field in a table's column of solutions, if there is one.
    std::string solution;
    /// The candidates that its pencil marks leave out, for `Variant::eliminated`. A cell with one candidate is a given.
    std::vector<Placement> eliminated = {};
    /// The regions that replace its boxes, and its rules.
    std::optional<Grid> regions = {};
    std::vector<Rule> rules = {};
};

/// All that the puzzle says besides its givens, added to `common`. Throws `Error` if the two have different regions.
[[nodiscard]] Variant variant_of(const Puzzle& puzzle, Variant common = {});

/// Reads puzzles one by one, and tells the form of each from its text. It holds no more than a puzzle, a sheet or a
/// document of JSON or XML. Text that it does not understand is an error, and is never passed over.
class Reader {
public:
    /// Throws `Error` if the stream has failed. It must outlive the reader, which reads ahead in its buffer and leaves
    /// its state alone. A reader that was moved from cannot read.
    explicit Reader(std::istream& in, const ReadSettings& settings = {});
    Reader(Reader&&) noexcept;
    Reader& operator=(Reader&&) noexcept;
    ~Reader();

    /// Overwrites `puzzle` with the next one, reusing its memory, or returns false at the end.
    /// Throws `ReadError` for a bad puzzle; the next call goes on after it. What the stream's buffer throws
    /// passes through.
    bool next(Puzzle& puzzle);

    /// Whether the stream has nothing more at hand, as its buffer's `in_avail` tells. Whoever writes to it may then be
    /// waiting for an answer, so a whole grid is returned without a look at what follows.
    [[nodiscard]] bool would_wait();

private:
    struct Parser;

    std::unique_ptr<Parser> parser_;
};

/// Reads a text that holds one puzzle. Throws `ReadError` if it is bad, if there is none or more than one, or if it
/// has pencil marks, regions or rules, which need a `Reader`.
[[nodiscard]] Grid read_grid(std::string_view text, const ReadSettings& settings = {});

/// Reads a square table of integers, as the weights of cells in reading order. Throws `ReadError`.
[[nodiscard]] std::vector<Cost> read_weights(std::string_view table);

/// Reads a square table in which the cells of a jigsaw region share a character or a word, as `Variant::regions`.
/// Throws `ReadError`.
[[nodiscard]] Grid read_regions(std::string_view table);

/// Reads a square table with `x`, `*` or a digit for each given, and `.`, `0` or `_` for each other cell, as
/// `Recipe::pattern`. Throws `ReadError`.
[[nodiscard]] Grid read_pattern(std::string_view table);

}  // namespace dlx::sudoku
