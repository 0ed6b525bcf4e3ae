#include <sstream>

#include "common/text.hpp"
#include "dlx/sudoku/text.hpp"
#include "text/forms.hpp"

namespace dlx::sudoku {

using text::Line;

/// Hands each puzzle to the reader of its form, and passes over what lies between.
class Reader::Parser {
public:
    Parser(std::istream& in, const ReadSettings& settings) : lines_(in), settings_(settings) {}

    bool next(Puzzle& puzzle) {
        for (;;) {
            if (sheet_ && sheet_->read(lines_, settings_, puzzle)) return true;
            sheet_.reset();
            const std::optional<std::string_view> line = lines_.text();
            if (!line) return false;
            if (table_ && table_->read(lines_, settings_, puzzle)) return true;
            if (text::read_classic(*line, lines_.number(), settings_, puzzle)) {
                lines_.skip();
                return true;
            }
            if (read_other(puzzle)) return true;
        }
    }

private:
    /// Returns false if it passed a line that starts no puzzle, or opened a sheet.
    bool read_other(Puzzle& puzzle) {
        lines_.check_readable();
        const Line& line = lines_.peek();
        refuse_missing_grid(line);
        if (text::starts_triples(lines_)) {
            text::read_triples(lines_, settings_, puzzle);
            return true;
        }
        if (text::Sheet::starts(lines_)) {
            sheet_.emplace(lines_, settings_);
            return false;
        }
        const bool is_row = line.kind == Line::Kind::row;
        if (line.kind == Line::Kind::puzzle || (is_row && text::is_whole_puzzle(lines_, settings_))) {
            const Line whole = line;
            lines_.skip();
            text::read_line(whole, settings_, puzzle);
            return true;
        }
        const bool has_border = rule_.number + 1 == line.number;
        if (is_row && text::read_block(lines_, has_border ? rule_.text : "", settings_, puzzle)) return true;

        if (line.kind == Line::Kind::rule) rule_ = line;
        passed_ = line.number;
        if (auto table = text::Table::headed_by(line.text)) table_ = std::move(table);
        lines_.skip();
        return false;
    }

    /// What a solver prints in place of a grid must not pass for a title, or the later grids would move up by one.
    /// Under a title, -1 is the unused number of Lloyd and Amos's header.
    void refuse_missing_grid(const Line& line) {
        const std::string_view word = trim(line.text);
        const bool is_under_title = passed_ != 0 && passed_ + 1 == line.number;
        if (word != "none" && word != "unknown" && word != "error" && (word != "-1" || is_under_title)) return;
        const std::size_t number = line.number;
        const std::string cause = quote(word) + " stands in place of a grid";
        lines_.skip();
        throw ParseError(number, cause);
    }

    text::Lines lines_;
    ReadSettings settings_;
    std::optional<text::Table> table_;
    std::optional<text::Sheet> sheet_;
    Line rule_;               // The last one seen.
    std::size_t passed_ = 0;  // The number of the last line that started no puzzle.
};

Reader::Reader(std::istream& in, const ReadSettings& settings) : parser_(std::make_unique<Parser>(in, settings)) {}
Reader::Reader(Reader&&) noexcept = default;
Reader& Reader::operator=(Reader&&) noexcept = default;
Reader::~Reader() = default;

bool Reader::next(Puzzle& puzzle) { return parser_->next(puzzle); }

Grid read_grid(std::string_view text, const ReadSettings& settings) {
    std::istringstream in{std::string(text)};
    Reader reader(in, settings);
    Puzzle puzzle;
    if (!reader.next(puzzle)) throw ParseError(1, "no puzzle found");
    if (Puzzle other; reader.next(other)) throw ParseError(other.line, "expected one puzzle, but here is a second");
    return std::move(puzzle.grid);
}

}  // namespace dlx::sudoku
