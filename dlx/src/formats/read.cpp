// Every format says yes or no to the whole text. One yes is the answer, and two are an error.

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "common/foreign.hpp"
#include "formats/cells.hpp"
#include "formats/readers.hpp"
#include "formats/words.hpp"

namespace dlx {
namespace {

using namespace formats;

struct Reader {
    Format format;
    const char* description;
    bool (*may_be)(TextLines);
    ReadResult (*read)(TextLines&);
};

constexpr std::array readers{
    Reader{Format::knuth, "Knuth's format", [](TextLines) { return true; }, read_knuth},
    Reader{Format::or_library, "OR-Library's set partitioning", may_be_or_library, read_or_library},
    Reader{Format::scp, "OR-Library's set covering", may_be_or_library, read_scp},
    Reader{Format::rail, "", [](TextLines) { return false; }, read_rail},
    Reader{Format::matrix, "a 0/1 matrix", may_be_matrix, read_matrix},
    Reader{Format::miniexact, "a miniexact file", may_be_miniexact, read_miniexact},
    Reader{Format::matrix_market, "Matrix Market", may_be_matrix_market, read_matrix_market},
    Reader{Format::numpy, "a NumPy matrix", may_be_numpy, read_numpy},
    Reader{Format::mps, "MPS", may_be_mps, read_mps},
    Reader{Format::lp, "CPLEX LP", may_be_lp, read_lp},
};

void refuse_binary(std::string_view text) {
    const std::size_t nul = text.find('\0');
    if (nul != std::string_view::npos) throw ParseError(line_at(text, nul), binary_cause(text));
}

/// What a format says: a result, or a line and a cause.
struct Verdict {
    Verdict(const Reader& tried, std::string_view text) : reader(&tried), format(tried.format) {
        try {
            result = read_blaming_line(text, tried.read);
        } catch (const ParseError& error) {
            line = error.line();
            cause = error.what();
        }
    }

    [[nodiscard]] std::string blame() const { return cause + " (read as " + reader->description + ")"; }

    const Reader* reader;
    Format format;
    std::optional<ReadResult> result;
    std::size_t line = 0;
    std::string cause;
};

using Verdicts = std::vector<Verdict>;

Verdicts verdicts_of_rivals(std::string_view text) {
    Verdicts verdicts;
    for (const Reader& reader : readers) {
        if (reader.format == Format::knuth || !reader.may_be(TextLines(text))) continue;
        // Set covering yields to set partitioning, as some files of OR-Library are valid as both.
        if (reader.format == Format::scp && verdicts.back().result) continue;
        verdicts.emplace_back(reader, text);
    }
    return verdicts;
}

/// Any line of distinct words is a problem without options in Knuth's format, but with these it is hardly meant as one.
bool is_stray_line(std::string_view text) {
    TextLines lines(text);
    next_uncommented(lines);
    const bool has_marks = lines.text().find_first_of(",;=[]{}<>\"") != std::string_view::npos;
    return !next_uncommented(lines) && (has_marks || resembles_matrix(TextLines(text)));
}

/// Whether a text starts with miniexact's `<` or `p xc`, which are valid names too.
bool starts_like_miniexact(std::string_view text) {
    TextLines lines(text);
    next_uncommented(lines);
    std::string_view line = lines.text();
    return take_word(line) == "<" || may_be_dimacs(TextLines(text));
}

/// Whether a text that is valid in Knuth's format can be meant so. Without options, it yields to any other.
bool is_meant_as_knuth(const Problem& problem, std::string_view text, bool has_rival) {
    if (problem.option_count() == 0 && (has_rival || is_stray_line(text))) return false;
    if (!starts_like_miniexact(text)) return true;
    for (std::uint32_t option = 0; option < problem.option_count(); ++option) {
        if (std::ranges::count(problem.uses(Option{option}), Item{0}, &Use::item) > 0) return true;
    }
    return false;
}

/// The two layouts start alike, so both causes are given: first that of the reading that came further.
std::string either_cause(const Verdict& one, const Verdict& other) {
    if (one.cause == other.cause) return one.cause + " (read as an OR-Library file)";
    return one.blame() + "; or on line " + std::to_string(other.line) + ", " + other.blame();
}

/// When every format has said no, the one that was probably meant gives the cause.
ParseError likeliest_error(std::string_view text, const Verdict& knuth, const Verdicts& rivals) {
    if (const auto cause = foreign_cause(text)) return {1, *cause};
    const auto verdict = [&](Format format) { return std::ranges::find(rivals, format, &Verdict::format); };
    for (const Format announced : {Format::mps, Format::lp, Format::matrix_market, Format::miniexact, Format::numpy}) {
        const auto found = verdict(announced);
        if (found != rivals.end() && knuth.line <= found->line + 1) return {found->line, found->blame()};
    }
    TextLines lines(text);
    next_uncommented(lines);
    const bool starts_with_sizes = split(lines.text()).size() <= 2 && verdict(Format::scp) != rivals.end();
    const bool starts_with_cells = csv::separator_of(lines.text()) != csv::blanks && split(lines.text()).size() == 1;
    const bool is_no_row = starts_with_sizes && !bit(split(lines.text())[0]);
    next_uncommented(lines);
    // Text in another format hardly ever gets past the first option of Knuth's.
    if (knuth.line > lines.number()) return {knuth.line, knuth.cause};
    if (const auto matrix = verdict(Format::matrix);
        matrix != rivals.end() && !is_no_row && resembles_matrix(TextLines(text))) {
        return {matrix->line, matrix->blame()};
    }
    if (!starts_with_sizes) {
        return {knuth.line,
                knuth.cause + (starts_with_cells ? "; if this is a table, write its cells as 0 and 1" : "")};
    }
    const auto [further, other] =
        std::minmax(*verdict(Format::or_library), *verdict(Format::scp),
                    [](const Verdict& one, const Verdict& two) { return one.line > two.line; });
    if (!lacks_sizes(TextLines(text))) return {further.line, either_cause(further, other)};
    return {further.line, either_cause(further, other) +
                              ". If each line is a cost and then items, which dlx does not read, put the number of "
                              "items after each cost"};
}

ReadResult recognise(std::string_view text) {
    TextLines top(text);
    top.next_but(ignorable::is_blank);
    if (split(top.text().substr(0, 2 * knuth_signature.size())) == split(knuth_signature)) {
        return read_blaming_line(text, read_knuth);
    }
    Verdicts rivals = verdicts_of_rivals(text);
    Verdict knuth(readers.front(), text);
    std::vector<Verdict*> yeses;
    for (Verdict& rival : rivals) {
        if (rival.result) yeses.push_back(&rival);
    }
    if (knuth.result && is_meant_as_knuth(knuth.result->problem, text, !yeses.empty())) {
        yeses.insert(yeses.begin(), &knuth);
    }
    if (yeses.size() == 1) return std::move(*yeses[0]->result);

    top = TextLines(text);
    next_uncommented(top);
    if (yeses.size() > 1) {
        throw AmbiguousFormat(
            top.number(),
            std::string("this could be ") + yeses[0]->reader->description + " or " + yeses[1]->reader->description,
            yeses[0]->format, yeses[1]->format);
    }
    if (knuth.result) {
        knuth.line = top.number();
        knuth.cause = "there is no option or row below this line; if it names items, put the line '" +
                      std::string(knuth_signature) + "' above it";
    }
    throw likeliest_error(text, knuth, rivals);
}

}  // namespace

bool formats::is_plainly_knuth(std::string_view text) {
    const auto says_yes = [](const Verdict& verdict) { return verdict.result.has_value(); };
    return !is_stray_line(text) && !starts_like_miniexact(text) &&
           std::ranges::none_of(verdicts_of_rivals(text), says_yes);
}

ReadResult read_problem(std::string_view text, Format format) {
    refuse_binary(text);
    const auto reader = std::ranges::find(readers, format, &Reader::format);
    return reader != readers.end() ? read_blaming_line(text, reader->read) : recognise(text);
}

ReadResult read_costed_matrix(std::string_view text, std::string_view cost_column) {
    refuse_binary(text);
    return read_blaming_line(text, [&](TextLines& lines) { return read_matrix_with_costs(lines, cost_column); });
}

}  // namespace dlx
