#pragma once

#include <vector>

#include "model/cells.hpp"

namespace dlx::sudoku {

/// That some cells, which differ, hold one of the sets.
struct OneOf {
    Cells cells;
    std::vector<DigitSet> sets;
};

/// The digits that `other` may hold, by the digit in `one`.
struct Relation {
    Cell one;
    Cell other;
    std::vector<DigitSet> partners;
};

/// That the digits of some parts, less those of others, come to a total. No part has a repeat.
struct SplitSum {
    std::vector<Cells> parts;
    int total = 0;
    std::vector<Cells> subtracted = {};
};

/// A puzzle whose rules speak only of cells, with no variable of their own.
struct Constraints {
    int side = 0;
    /// By cell.
    std::vector<DigitSet> candidates = {};
    /// The cells of each differ.
    std::vector<Cells> groups = {};
    std::vector<Relation> relations = {};
    std::vector<OneOf> choices = {};
    std::vector<SplitSum> sums = {};
};

}  // namespace dlx::sudoku
