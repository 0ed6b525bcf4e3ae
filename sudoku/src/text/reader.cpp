// The table of forms, and the detector that chooses among them.

#include <algorithm>
#include <array>
#include <sstream>
#include <utility>

#include "dlx/sudoku/text.hpp"
#include "text/forms.hpp"

namespace dlx::sudoku {
namespace text {
namespace {

struct FormReader {
    Detect* is_here;
    Read* read;
};

/// The first form that claims a line reads it, so the narrow ones come before the wide.
constexpr std::array forms{
    FormReader{is_iss, read_iss},                        // .Cage~15~R1C3~R1C4.AntiKnight
    FormReader{is_jsudoku, read_jsudoku},                // 3x3::k:3840:3840:
    FormReader{is_typed_rules, read_typed_rules},        // cage 15 r1c3 r1c4
    FormReader{is_table_row, read_table_row},            // id,puzzle,solution
    FormReader{is_triples, read_triples},                // 3 2 / 1 5 8 / 1 7 4
    FormReader{is_unreadable, read_unreadable},          // Too long, or not text.
    FormReader{is_stand_in, read_stand_in},              // none
    FormReader{is_xml, read_xml},                        // <game data="....8.417"/>
    FormReader{is_json, read_json},                      // ["....8.417", "...31...."]
    FormReader{is_link, read_link},                      // https://example.org/?s=000080417&d=3
    FormReader{is_hodoku, read_hodoku},                  // :0000:x:+3...8.417:::
    FormReader{is_game, read_game},                      // [Puzzle] / ....8.417 / [State] / 35..8.417
    FormReader{is_candidate_grid, read_candidate_grid},  // | 239 2359 259 | 26 8 259 | 4 1 7 |
    FormReader{is_packed, read_packed},                  // 158 174 181 197
    FormReader{is_markdown, read_markdown},              // | | 8 | | 4 | / |---|---|---|---|
    FormReader{is_sheet, read_sheet},                    // ,,,,8,,4,1,7
    FormReader{is_pencil_marks, read_pencil_marks},      // .23.....9.23.5...9
    FormReader{is_one_line, read_one_line},              // ....8.417...31....
    FormReader{is_block, read_block},                    // ... .8. 417 / ... 31. ...
    FormReader{is_garbled, read_garbled},                // Full of cells, but in no form.
};

/// The form that starts at the current line, or none if that is a title or a rule.
const FormReader* detect(Source& source) {
    const auto* form = std::ranges::find_if(forms, [&](const FormReader& one) { return one.is_here(source); });
    return form == forms.end() ? nullptr : form;
}

/// Long lists hold little but the commonest form, which needs no detector.
bool read_quickly(Source& source, std::string_view text, Puzzle& puzzle) {
    Lines& lines = source.lines;
    const bool is_read =
        !lines.is_piece() &&
        (source.header ? read_classic_row(text, lines.number(), *source.header, source.settings, puzzle)
                       : read_classic(text, lines.number(), source.settings, puzzle));
    if (!is_read) return false;
    source.is_at_start = false;
    lines.skip();
    return true;
}

}  // namespace

void read_one_form(Source& source) try {
    if (const FormReader* form = detect(source)) {
        source.is_at_start = false;
        source.has_own_rules = form->read == read_iss || form->read == read_jsudoku || form->read == read_typed_rules;
        return form->read(source);
    }
    source.passed = source.lines.take();
    if (auto header = parse_table_header(source.passed.text)) source.header = std::move(header);
} catch (const ReadError& error) {
    source.found.emplace_back(error);
}

}  // namespace text

struct Reader::Parser : text::Source {};

Reader::Reader(std::istream& in, const ReadSettings& settings) : parser_(new Parser{{text::Lines(in), settings}}) {}
Reader::Reader(Reader&&) noexcept = default;
Reader& Reader::operator=(Reader&&) noexcept = default;
Reader::~Reader() = default;

bool Reader::next(Puzzle& puzzle) {
    text::Source& source = *parser_;
    while (source.found.empty()) {
        const std::optional<std::string_view> line = source.lines.text();
        if (!line) return false;
        if (text::read_quickly(source, *line, puzzle)) {
            if (text::do_rules_follow(source)) text::add_rules_below(source, puzzle);
            return true;
        }
        text::read_one_form(source);
    }
    std::variant<Puzzle, ReadError> first = std::move(source.found.front());
    source.found.pop_front();
    const bool has_rules_below = source.found.empty() && !source.has_own_rules && text::do_rules_follow(source);
    if (const auto* error = std::get_if<ReadError>(&first)) {
        if (has_rules_below) text::skip_rules_below(source);
        throw *error;
    }
    puzzle = std::get<Puzzle>(std::move(first));
    if (has_rules_below) text::add_rules_below(source, puzzle);
    return true;
}

bool Reader::would_wait() { return parser_->found.empty() && parser_->lines.is_silent(); }

Grid read_grid(std::string_view text, const ReadSettings& settings) {
    std::istringstream in{std::string(text)};
    Reader reader(in, settings);
    Puzzle puzzle;
    if (!reader.next(puzzle)) throw ReadError(1, "no puzzle found");
    if (Puzzle other; reader.next(other)) throw ReadError(other.line, "expected one puzzle, but here is a second");
    if (!puzzle.eliminated.empty())
        throw ReadError(puzzle.line, "the puzzle has pencil marks, which a grid cannot hold");
    if (puzzle.regions || !puzzle.rules.empty())
        throw ReadError(puzzle.line, "the puzzle has rules, which a grid cannot hold");
    return std::move(puzzle.grid);
}

Variant variant_of(const Puzzle& puzzle, Variant common) {
    if (puzzle.regions && common.regions && puzzle.regions != common.regions)
        throw Error("the puzzle has regions of its own");
    if (puzzle.regions) common.regions = puzzle.regions;
    common.eliminated.insert(common.eliminated.end(), puzzle.eliminated.begin(), puzzle.eliminated.end());
    common.rules.insert(common.rules.end(), puzzle.rules.begin(), puzzle.rules.end());
    return common;
}

}  // namespace dlx::sudoku
