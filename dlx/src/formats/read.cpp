#include <algorithm>
#include <array>
#include <initializer_list>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "formats/readers.hpp"

namespace dlx {
namespace {

using formats::Lines;

struct Reader {
    Format format;
    const char* description;
    bool (*may_be)(Lines);
    ReadResult (*read)(Lines&);
};

constexpr Reader knuth{Format::knuth, "Knuth's format", nullptr, formats::read_knuth};
constexpr Reader matrix{Format::matrix, "a 0/1 matrix", formats::may_be_matrix, formats::read_matrix};
constexpr Reader partitioning{Format::or_library, "OR-Library's set partitioning", formats::may_be_or_library,
                              formats::read_or_library};
constexpr Reader scp{Format::scp, "OR-Library's set covering", formats::may_be_or_library, formats::read_scp};
constexpr Reader rail{Format::rail, "", nullptr, formats::read_rail};

/// The formats that announce themselves by how they start.
constexpr std::array announced{
    Reader{Format::miniexact, "a miniexact file", formats::may_be_miniexact, formats::read_miniexact},
    Reader{Format::matrix_market, "Matrix Market", formats::may_be_matrix_market, formats::read_matrix_market},
    Reader{Format::numpy, "a NumPy matrix", formats::may_be_numpy, formats::read_numpy},
};

Reader reader_of(Format format) {
    for (const Reader& reader : {matrix, partitioning, scp, rail}) {
        if (reader.format == format) return reader;
    }
    const auto* const reader = std::ranges::find(announced, format, &Reader::format);
    return reader == announced.end() ? knuth : *reader;
}

template <class Read>
ReadResult read_blaming_line(Read read, Lines lines) {
    try {
        return read(lines);
    } catch (const ParseError&) {
        throw;
    } catch (const Error& error) {
        throw ParseError(lines.number(), error.what());
    }
}

ReadResult read_as(const Reader& reader, Lines lines) { return read_blaming_line(reader.read, lines); }

/// What came of reading a text in one format: a result, a failure, or neither if it cannot be in that format.
struct Attempt {
    Attempt(const Reader& tried, Lines lines) : reader(tried) {
        try {
            if (reader.may_be == nullptr || reader.may_be(lines)) result = read_as(reader, lines);
        } catch (const ParseError& error) {
            line = error.line();
            cause = error.what();
        }
    }

    [[nodiscard]] bool failed() const { return line > 0; }
    [[nodiscard]] std::string blame() const { return cause + " (read as " + reader.description + ")"; }

    Reader reader;
    std::optional<ReadResult> result;
    std::size_t line = 0;
    std::string cause;
};

/// Whether a reading as a matrix had to skip a line. Knuth's line of items, above options that name only "0" and "1",
/// would pass for a title.
bool skipped_title(const ReadResult& result, Lines lines) {
    lines.next_uncommented();
    return result.format == Format::matrix && !result.warnings.empty() && result.warnings[0].line == lines.number();
}

/// Any line of distinct words is a valid problem in Knuth's format, though hardly meant as one.
bool is_weak(const ReadResult& result) { return result.format == Format::knuth && result.problem.option_count() == 0; }

/// Whether a first line looks like OR-Library's, and not like numbered items or a row of a matrix.
bool could_hold_sizes(std::string_view line) {
    if (formats::may_be_matrix(Lines(line))) return false;
    formats::take_word(line);
    formats::take_word(line);
    return trim(line).empty();
}

/// The one attempt that succeeded, if any did. Nothing is guessed: two that are both likely are an error.
Attempt* sole_success(std::initializer_list<Attempt*> attempts, Lines lines) {
    Attempt* found = nullptr;
    for (Attempt* attempt : attempts) {
        if (!attempt->result || (found != nullptr && skipped_title(*attempt->result, lines))) continue;
        if (found != nullptr && !is_weak(*found->result) && !skipped_title(*found->result, lines)) {
            lines.next_uncommented();
            throw AmbiguousFormat(
                lines.number(),
                std::string("this could be ") + found->reader.description + " or " + attempt->reader.description,
                found->reader.format, attempt->reader.format);
        }
        found = attempt;
    }
    return found;
}

/// The two layouts start alike, so both causes are given: first that of the reading that came further.
ParseError blame_either(const Attempt& one, const Attempt& other) {
    if (other.line > one.line) return blame_either(other, one);
    if (one.cause == other.cause) return {one.line, one.cause + " (read as an OR-Library file)"};
    return {one.line, one.blame() + "; or on line " + std::to_string(other.line) + ", " + other.blame()};
}

/// Reads a text in one of the formats that only their whole content tells apart. If none fits, the likeliest gives
/// the error.
ReadResult recognise_unannounced(Lines lines) {
    Attempt as_knuth(knuth, lines);
    Attempt as_partitioning(partitioning, lines);
    Attempt as_matrix(matrix, lines);
    Attempt* const found = sole_success({&as_knuth, &as_partitioning, &as_matrix}, lines);
    if (found == &as_partitioning) return std::move(*found->result);

    Attempt as_scp(scp, lines);
    if (as_scp.result && (found == nullptr || is_weak(*found->result))) return std::move(*as_scp.result);
    lines.next_uncommented();
    if (found != nullptr) {
        std::vector<Warning>& warnings = found->result->warnings;
        const std::string doubt = std::string(found->reader.description) + ", but could also be " + scp.description;
        if (as_scp.result) warnings.insert(warnings.begin(), {lines.number(), "this is read as " + doubt});
        return std::move(*found->result);
    }

    const bool has_sizes = could_hold_sizes(lines.text());
    lines.next_uncommented();
    // Text in another format hardly ever gets past the first option of Knuth's.
    if (as_knuth.line <= lines.number()) {
        if (has_sizes && as_partitioning.failed()) throw blame_either(as_partitioning, as_scp);
        if (as_matrix.failed()) throw ParseError(as_matrix.line, as_matrix.blame());
    }
    throw ParseError(as_knuth.line, as_knuth.cause);
}

ReadResult recognise(Lines lines) {
    const auto* const reader = std::ranges::find_if(announced, [&](const Reader& one) { return one.may_be(lines); });
    if (reader == announced.end()) return recognise_unannounced(lines);
    // The entries of a damaged Matrix Market file could pass for the rows of a matrix under a title.
    if (reader->format == Format::matrix_market) return read_as(*reader, lines);
    Attempt as_announced(*reader, lines);
    if (as_announced.result) return std::move(*as_announced.result);

    // The announcement may be only the name of an item, or a title.
    try {
        if (ReadResult result = recognise_unannounced(lines); !is_weak(result)) return result;
    } catch (const AmbiguousFormat&) {
        throw;
    } catch (const ParseError& error) {
        if (error.line() > as_announced.line + 1) throw;
    }
    throw ParseError(as_announced.line, as_announced.blame());
}

/// A name may start like a fence too, so one gets the blame only if the text cannot be read.
ReadResult recognise_or_blame_fence(Lines lines) {
    try {
        return recognise(lines);
    } catch (const ParseError&) {
        if (!lines.next() || !lines.text().starts_with("```")) throw;
        throw ParseError(lines.number(), "the problem stands in a Markdown fence; remove the lines of ```");
    }
}

Lines checked_lines(std::string_view text) {
    text = without_byte_order_mark(text);
    if (const std::size_t nul = text.find('\0'); nul != std::string_view::npos) {
        throw ParseError(1 + std::ranges::count(text.substr(0, nul), '\n'),
                         "this is not UTF-8 text: it holds a NUL byte");
    }
    return Lines(text);
}

}  // namespace

ReadResult read_problem(std::string_view text, Format format) {
    const Lines lines = checked_lines(text);
    return format == Format::automatic ? recognise_or_blame_fence(lines) : read_as(reader_of(format), lines);
}

ReadResult read_costed_matrix(std::string_view text, std::string_view cost_column) {
    const auto read = [&](Lines& lines) { return formats::read_matrix_with_costs(lines, cost_column); };
    return read_blaming_line(read, checked_lines(text));
}

}  // namespace dlx
