#pragma once

/// Problems as text. Any thread may call these functions.

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "dlx/problem.hpp"

namespace dlx {

enum class Format {
    automatic,   ///< Whichever of the others the text is.
    knuth,       ///< A line of items, then one option a line. It alone has every feature.
    matrix,      ///< Zeros and ones, one option a row.
    or_library,  ///< OR-Library's set-partitioning files.
    miniexact,   ///< `< primary > [ secondary ]`, then options ended by `;`.
};

/// Thrown for text that is a valid problem in two formats, when neither was asked for.
class AmbiguousFormat : public ParseError {
public:
    AmbiguousFormat(std::size_t line, const std::string& cause, Format one, Format other)
        : ParseError(line, cause), one_(one), other_(other) {}

    [[nodiscard]] Format one() const noexcept { return one_; }
    [[nodiscard]] Format other() const noexcept { return other_; }

private:
    Format one_;
    Format other_;
};

/// Something that was read but is probably a mistake.
struct Warning {
    std::size_t line = 0;
    std::string cause;
};

struct ReadResult {
    /// Items and options are numbered in the order of the text. Items that it does not name are named from "1".
    Problem problem;
    /// Never `automatic`.
    Format format = Format::knuth;
    std::vector<Warning> warnings;
};

/// Reads a problem. Throws `ParseError` for text that is not one, or that passes a limit of `Problem`.
[[nodiscard]] ReadResult read_problem(std::string_view text, Format format = Format::automatic);

/// Writes a problem in Knuth's format, primary items first. Unnamed items are given names. Throws `Error` for what
/// the format cannot express: a problem without primary items, or an option without items.
[[nodiscard]] std::string write_problem(const Problem& problem);

/// Writes one of the problem's own options as `write_problem` does, without the line break.
[[nodiscard]] std::string write_option(const Problem& problem, Option option);

}  // namespace dlx
