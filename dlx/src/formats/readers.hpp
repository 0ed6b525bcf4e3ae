#pragma once

#include <string_view>

#include "dlx/formats.hpp"
#include "formats/lines.hpp"

/// A reader throws a plain `Error`, as `Problem` does, and the line at which it left `lines` gets the blame.
/// A `may_be` function is a quick look at the start of a text, which only the reader can confirm.
namespace dlx::formats {

ReadResult read_knuth(Lines& lines);

bool may_be_matrix(Lines lines);
ReadResult read_matrix(Lines& lines);

bool may_be_or_library(Lines lines);
ReadResult read_or_library(Lines& lines);

bool may_be_miniexact(Lines lines);
ReadResult read_miniexact(Lines& lines);

}  // namespace dlx::formats
