#pragma once

/// The ways to cut up a line, none of which knows what a grid is.

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace dlx::sudoku::text {

using Words = std::vector<std::string_view>;

/// Replaces no-break and zero-width spaces, middle dots, and the box-drawing characters, U+2500 to U+257F.
std::string in_ascii(std::string_view text);

/// Makes 8 of `8E+00` or `8.000e+00`, as spreadsheets and NumPy may write it, up to the first that is no small integer.
std::string without_exponents(std::string text);

/// A piece of a link, with a blank for each `+` and each control character.
std::string percent_decoded(std::string_view text);

/// Whether `character` stands between cells instead of for one.
bool is_separator(char character);

/// The runs of `text` that hold no separator.
Words words_of(std::string_view text);

/// The runs of letters and those of figures, in lower case. A capital after a small letter starts another.
std::vector<std::string> terms_of(std::string_view text);

/// A name in lower case, without blanks and dashes, so that `Anti-knight` and `AntiKnight` are one.
std::string folded(std::string_view name);

/// The text up to a `#` that follows a blank, unless that numbers something, as in `Puzzle #3`.
std::string_view before_comment(std::string_view text);

/// Whether `word` is one of the `names`, in either case, and singular or plural.
bool is_named(std::string_view word, std::initializer_list<std::string_view> names);

}  // namespace dlx::sudoku::text
