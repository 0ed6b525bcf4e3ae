// The table of forms, and the choice among their answers.

#include <algorithm>
#include <array>
#include <sstream>
#include <tuple>
#include <utility>

#include "dlx/sudoku/names.hpp"
#include "text/forms.hpp"

namespace dlx::sudoku {
namespace text {
namespace {

using Fit = Reading::Fit;

struct FormReader {
    Read* read;
    Form form = Form::any;
};

constexpr std::array forms{
    FormReader{read_unreadable},                        // Too long, not text, or `none`.
    FormReader{read_foreign},                           // Another program's, which is refused by name.
    FormReader{read_iss, Form::iss},                    // .Cage~15~R1C3~R1C4.AntiKnight
    FormReader{read_jsudoku, Form::jsudoku},            // 3x3::k:3840:3840:
    FormReader{read_short_killer, Form::iss},           // S<<O<<KJ<^<<^<^>^^
    FormReader{read_typed_rules, Form::rules},          // cage 15 r1c3 r1c4
    FormReader{read_region_map, Form::rules},           // aaab / acbb / ccdb / cddd
    FormReader{read_table, Form::table},                // id,puzzle,solution
    FormReader{read_triples, Form::triples},            // 3 2 / 1 5 8 / 1 7 4
    FormReader{read_xml, Form::xml},                    // <game data="....8.417"/>
    FormReader{read_links, Form::link},                 // https://example.org/?s=000080417&d=3
    FormReader{read_hodoku, Form::hodoku},              // :0000:x:+3...8.417:::
    FormReader{read_game, Form::game},                  // [Puzzle] / ....8.417 / [State] / 35..8.417
    FormReader{read_candidate_grid, Form::candidates},  // | 239 2359 259 | 26 8 259 | 4 1 7 |
    FormReader{read_packed, Form::packed},              // 158 174 181 197
    FormReader{read_sheet, Form::sheet},                // ,,,,8,,4,1,7
    FormReader{read_one_line, Form::line},              // ....8.417...31...., or 729 pencil marks
    FormReader{read_block, Form::block},                // ... .8. 417 / ... 31. ...
    FormReader{read_overlap},                           // A samurai, which is no large grid wherever it fits.
    FormReader{read_markdown, Form::markdown},          // | | 8 | | 4 | / |---|---|---|---|
    FormReader{read_json, Form::json},                  // ["....8.417", "...31...."]
};

bool mean_the_same(const Part& one, const Part& other) {
    if (!one.grid || !other.grid) return one.error && other.error;
    return one.grid->grid == other.grid->grid && one.grid->eliminated == other.grid->eliminated &&
           one.grid->regions == other.grid->regions && one.grid->rules == other.grid->rules;
}

/// A form that says yes to only the start of what another takes has not accounted for the record.
Reading choose_reading(const Text& text) {
    Reading best;
    const FormReader* chosen = nullptr;
    const FormReader* rival = nullptr;
    const auto rank = [&](const Reading& reading, const FormReader* reader) {
        // A refusal by name, or a layout, is as sure as a form that is asked for.
        const bool is_asked = reading.fit == Fit::yes && (reader->form == Form::any || text.asks_for(reader->form));
        return std::tuple(reading.fit, is_asked, reading.height);
    };
    for (const FormReader& reader : forms) {
        Reading reading = reader.read(text);
        if (reading.fit == Fit::no) continue;
        if (chosen == nullptr || rank(reading, &reader) > rank(best, chosen)) {
            best = std::move(reading);
            chosen = &reader;
            rival = nullptr;
        } else if (reading.fit == Fit::yes && rank(reading, &reader) == rank(best, chosen) &&
                   !std::ranges::equal(reading.parts, best.parts, mean_the_same)) {
            rival = &reader;
        }
    }
    if (rival == nullptr) return best;
    const std::string subject = best.height == 1 ? "this line" : "these " + std::to_string(best.height) + " lines";
    return damaged(best.height, {text[0].number,
                                 subject + " could be in the form '" + std::string(name_of(chosen->form)) + "' or '" +
                                     std::string(name_of(rival->form)) + "'",
                                 {chosen->form, rival->form}});
}

}  // namespace

const Line& Text::above() const {
    static const Line none;
    const Line& line = offset == 0 ? source.passed : source.lines.peek(offset - 1);
    return line.number + 1 == (*this)[0].number ? line : none;
}

}  // namespace text

struct Reader::Parser : text::Source {
    Parser(std::istream& in, const ReadSettings& asked) : Source(in, asked) {}

    text::Assembler assembler{settings};

    /// Takes the next record, and returns true if that has made `puzzle` whole. Long lists hold little but the
    /// commonest form, to which no other says yes.
    bool read(std::string_view line, Puzzle& puzzle) {
        if (lines.after_empty_line()) assembler.add_gap();
        if (!assembler.is_idle() && assembler.ends_at_grid() && (is_table_row(line) || text::starts_classic(line))) {
            assembler.finish_before_grid();
            return false;
        }
        const bool is_classic = assembler.is_idle() && !lines.is_piece() &&
                                (header ? text::read_classic_row(line, lines.number(), *header, settings, puzzle)
                                        : text::read_classic(line, lines.number(), settings, puzzle));
        if (!is_classic) {
            read_record();
            return false;
        }
        is_at_start = false;
        lines.skip();
        const std::optional<std::string_view> next = lines.is_silent() ? std::nullopt : lines.text();
        if (!next || is_table_row(*next) || (text::starts_classic(*next) && !text::are_labels(puzzle.grid.cells()))) {
            assembler.pass_plain_grid();
            return true;
        }
        assembler.add({.line = puzzle.line, .grid = puzzle});
        return false;
    }

    [[nodiscard]] bool is_table_row(std::string_view line) const {
        return header && line.find(header->separator) != std::string_view::npos;
    }

    void read_record() {
        // The size that rules state settles any doubt about the size of the grid under them.
        ReadSettings local = settings;
        if (!local.shape) local.shape = assembler.stated_shape();
        text::Reading reading = text::choose_reading({*this, local});
        if (reading.fit == text::Fit::no) return pass_title();
        if (reading.take != nullptr) {
            reading.parts = reading.take(*this);
        } else {
            lines.skip(reading.height);
        }
        is_at_start = false;
        for (text::Part& part : reading.parts) assembler.add(std::move(part));
    }

    void pass_title() {
        const bool follows_title = passed.is(text::Line::Kind::title) && passed.number + 1 == lines.number();
        passed = lines.peek();
        lines.skip();
        if (passed.is_drawn() || passed.is(text::Line::Kind::vacant)) return;
        try {
            text::Statements mentions = text::read_title(passed);
            // Right under a grid and above nothing, a name is no title.
            if (mentions.empty() && !passed.after_gap && !follows_title && assembler.ends_at_grid() &&
                text::could_be_name(passed.body()) && (lines.is_silent() || !lines.text() || lines.after_empty_line()))
                mentions.push_back({passed.number, "", {std::string(trim(passed.body())), ""}});
            assembler.add_title(passed, std::move(mentions));
        } catch (const ReadError& error) {
            assembler.add({.line = passed.number, .error = error, .is_stray = true});
        }
    }

    /// Whoever has sent a whole puzzle may be waiting for its answer.
    bool is_awaited() {
        return !assembler.is_idle() && lines.is_silent() && assembler.may_end(lines.after_empty_line());
    }
};

Reader::Reader(std::istream& in, const ReadSettings& settings) : parser_(std::make_unique<Parser>(in, settings)) {}
Reader::Reader(Reader&&) noexcept = default;
Reader& Reader::operator=(Reader&&) noexcept = default;
Reader::~Reader() = default;

bool Reader::next(Puzzle& puzzle) {
    Parser& parser = *parser_;
    text::Assembler& assembler = parser.assembler;
    while (!assembler.has_ready()) {
        const std::optional<std::string_view> line = parser.is_awaited() ? std::nullopt : parser.lines.text();
        if (!line) {
            assembler.finish();
            if (!assembler.has_ready()) return false;
            break;
        }
        if (parser.read(*line, puzzle)) return true;
    }
    puzzle = assembler.take();
    return true;
}

bool Reader::would_wait() {
    return !parser_->assembler.has_ready() && !parser_->is_awaited() && parser_->lines.is_silent();
}

std::string_view name_of(ReadSettings::Form form) {
    for (const auto& [name, value] : form_names()) {
        if (value == form) return name;
    }
    return {};
}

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
