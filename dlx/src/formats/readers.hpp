#pragma once

#include <optional>
#include <string_view>

#include "dlx/formats.hpp"
#include "formats/lines.hpp"

/// A reader throws a plain `Error`, as `Problem` does, and the line at which it left `lines` gets the blame,
/// unless it is a `ParseError`.
/// A `may_be` function is a quick look at the start of a text, which only the reader can confirm.
namespace dlx::formats {

ReadResult read_knuth(Lines& lines);

bool may_be_matrix(Lines lines);
ReadResult read_matrix(Lines& lines);
ReadResult read_matrix_with_costs(Lines& lines, std::string_view cost_column);

bool may_be_matrix_market(Lines lines);
ReadResult read_matrix_market(Lines& lines);

bool may_be_numpy(Lines lines);
ReadResult read_numpy(Lines& lines);

/// A cell of a matrix. Spreadsheets leave zeros empty, and numeric libraries write ones as 1.0 or as True.
std::optional<bool> bit(std::string_view cell);

bool may_be_or_library(Lines lines);
ReadResult read_or_library(Lines& lines);
ReadResult read_rail(Lines& lines);
ReadResult read_scp(Lines& lines);

bool may_be_miniexact(Lines lines);
ReadResult read_miniexact(Lines& lines);

bool may_be_dimacs(Lines lines);
ReadResult read_dimacs(Lines& lines);

}  // namespace dlx::formats
