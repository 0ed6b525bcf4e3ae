#pragma once

#include <string_view>

#include "common/lines.hpp"
#include "dlx/formats.hpp"

/// A reader accounts for the whole text or throws. For a plain `Error`, as `Problem` throws, the line at which it left
/// `lines` gets the blame.
/// A `may_be` function is true of every text that its reader takes, and spares trying it on most others.
namespace dlx::formats {

/// As the first line, this comment rules out every other format.
inline constexpr std::string_view knuth_signature = "| format dlx";
ReadResult read_knuth(TextLines& lines);
/// Whether a text in Knuth's format would be read as that, and as nothing else, without the signature.
bool is_plainly_knuth(std::string_view text);

bool may_be_matrix(TextLines lines);
/// Whether a text that cannot be read was probably meant as one.
bool resembles_matrix(TextLines lines);
ReadResult read_matrix(TextLines& lines);
ReadResult read_matrix_with_costs(TextLines& lines, std::string_view cost_column);

bool may_be_matrix_market(TextLines lines);
ReadResult read_matrix_market(TextLines& lines);

bool may_be_numpy(TextLines lines);
ReadResult read_numpy(TextLines& lines);

bool may_be_or_library(TextLines lines);
/// Whether it is laid out as set partitioning, one option a line, but without the options' sizes.
bool lacks_sizes(TextLines lines);
ReadResult read_or_library(TextLines& lines);
ReadResult read_rail(TextLines& lines);
ReadResult read_scp(TextLines& lines);

bool may_be_miniexact(TextLines lines);
ReadResult read_miniexact(TextLines& lines);

bool may_be_mps(TextLines lines);
ReadResult read_mps(TextLines& lines);

bool may_be_lp(TextLines lines);
ReadResult read_lp(TextLines& lines);

bool may_be_dimacs(TextLines lines);
ReadResult read_dimacs(TextLines& lines);

}  // namespace dlx::formats
