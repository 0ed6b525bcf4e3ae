#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "dlx/formats.hpp"

namespace dlx::tiling::detail {

/// A line that begins with a keyword, and the drawing below it. The views point into the text.
struct Statement {
    std::size_t line = 0;
    /// In lower case: board, piece, pieces, turn, flip or spare.
    std::string keyword;
    std::vector<std::string_view> words;
    std::vector<std::string_view> drawing = {};
};

/// Drops comments, empty lines and a title. A drawing before any keyword is a board. Throws `ParseError`.
std::vector<Statement> split_statements(std::string_view text, std::vector<Warning>& warnings);

std::string lower_case(std::string_view word);

}  // namespace dlx::tiling::detail
