#pragma once

/// What the names on a drawn board stand for: tiles that are given, and the cells of groups.

#include <span>
#include <string>
#include <vector>

#include "encoding/definition.hpp"
#include "text/drawing.hpp"

namespace dlx::tiling::detail {

/// The tiles that a figure shows on the puzzle's board. Throws `ParseError` for one that the puzzle does not allow.
std::vector<Placement> read_given(const Definition& puzzle, const Figure& figure, const Vocabulary& vocabulary);

/// Reads the `group` and `except` lines. Its members throw `ParseError`.
class FamilyReader {
public:
    /// Adds the group's cells to the vocabulary, which must have all the pieces.
    void add_group(const Statement& statement, Vocabulary& vocabulary);
    void add_exceptions(const Statement& statement) { exceptions_.push_back(statement); }

    /// The family on this figure, with the cells that `open` names chosen. A given tile may hide a cell's name.
    [[nodiscard]] Family finish(const Figure& figure, const Vocabulary& vocabulary,
                                std::span<const std::string> open) const;

private:
    struct Listed {
        std::size_t line;
        std::string name;
        std::vector<std::string> cells;
    };

    std::vector<Listed> groups_;
    std::vector<Statement> exceptions_;
};

}  // namespace dlx::tiling::detail
