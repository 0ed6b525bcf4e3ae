#include <algorithm>
#include <array>
#include <optional>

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
constexpr std::array others{
    Reader{Format::miniexact, "a miniexact file", formats::may_be_miniexact, formats::read_miniexact},
    Reader{Format::or_library, "an OR-Library file", formats::may_be_or_library, formats::read_or_library},
    Reader{Format::matrix, "a 0/1 matrix", formats::may_be_matrix, formats::read_matrix},
};

ReadResult read_as(const Reader& reader, Lines lines) {
    try {
        return reader.read(lines);
    } catch (const Error& error) {
        throw ParseError(lines.number(), error.what());
    }
}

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

/// Tries each format that the text may be in, so that nothing is guessed. If none fits, the likeliest gives
/// the error.
class Recognition {
public:
    explicit Recognition(Lines lines) : lines_(lines) {}

    void attempt(const Reader& reader) {
        std::optional<ReadResult> result;
        try {
            result = read_as(reader, lines_);
        } catch (const ParseError& error) {
            note_failure(reader, error);
            return;
        }
        if (found_ && skipped_title(*result, lines_)) return;
        if (found_ && !is_weak(*found_) && !skipped_title(*found_, lines_)) {
            lines_.next_uncommented();
            throw AmbiguousFormat(lines_.number(),
                                  std::string("this could be ") + finder_->description + " or " + reader.description,
                                  finder_->format, reader.format);
        }
        found_ = std::move(result);
        finder_ = &reader;
    }

    ReadResult verdict() {
        if (!found_) throw ParseError(failed_line_, failure_);
        return std::move(*found_);
    }

private:
    void note_failure(const Reader& reader, const ParseError& error) {
        if (&reader != &knuth && !outranks_failure(reader)) return;
        failed_line_ = error.line();
        failure_ = error.what();
        failed_ = &reader;
        if (&reader != &knuth) failure_ += std::string(" (read as ") + reader.description + ")";
    }

    /// Text in another format hardly ever gets past the first option of Knuth's.
    [[nodiscard]] bool outranks_failure(const Reader& reader) const {
        Lines lines = lines_;
        lines.next_uncommented();
        if (reader.format == Format::or_library && !could_hold_sizes(lines.text())) return false;
        lines.next_uncommented();
        return failed_ == &knuth && failed_line_ <= lines.number();
    }

    Lines lines_;
    std::optional<ReadResult> found_;
    const Reader* finder_ = nullptr;
    const Reader* failed_ = nullptr;
    std::size_t failed_line_ = 0;
    std::string failure_;
};

}  // namespace

ReadResult read_problem(std::string_view text, Format format) {
    text = without_byte_order_mark(text);
    if (const std::size_t nul = text.find('\0'); nul != std::string_view::npos) {
        throw ParseError(1 + std::ranges::count(text.substr(0, nul), '\n'),
                         "this is not UTF-8 text: it holds a NUL byte");
    }
    const Lines lines(text);
    if (format != Format::automatic) {
        const auto* const other = std::ranges::find(others, format, &Reader::format);
        return read_as(other == others.end() ? knuth : *other, lines);
    }
    Recognition recognition(lines);
    recognition.attempt(knuth);
    for (const Reader& reader : others) {
        if (reader.may_be(lines)) recognition.attempt(reader);
    }
    return recognition.verdict();
}

}  // namespace dlx
