#pragma once

/// Where givens clash, houses lack more digits than they have empty cells, and must omit some.
///
/// A band can place a digit without a repeat only as often as its rows lack it. Where more of its boxes lack it than
/// that, it has an excess, and so can a stack. A box that omits the digit takes one off the excess of its band and one
/// off that of its stack. Any excess that is left costs a repeat.

#include <cstddef>
#include <vector>

#include "common/random.hpp"
#include "fill/lacking.hpp"

namespace dlx::sudoku::filling {

/// No filling adds fewer repeats to those of the givens. `lacking` is theirs.
std::size_t omission_bound(const Grid& givens, const Lacking& lacking);

struct Omission {
    int house;  ///< The number of a box, or of a row.
    int digit;  ///< From 0.
};

struct Omissions {
    std::vector<Omission> boxes;
    std::vector<Omission> rows;
};

/// Decides what each box will omit, and each row that would otherwise be left with no good choice. It puts into the
/// grid the repeats that this cannot avoid, so that what is left may be filled without any.
Omissions choose_omissions(Grid& grid, Random& random);

}  // namespace dlx::sudoku::filling
