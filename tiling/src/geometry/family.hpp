#pragma once

#include <functional>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "geometry/board.hpp"

namespace dlx::tiling::detail {

/// Cells of which exactly one stays open.
struct Group {
    std::string name;
    std::vector<Cell> cells;
};

/// The boards that come of leaving one cell of each group open. Most puzzles have no groups, and so one board.
struct Family {
    /// No cell is in two, and none is empty.
    std::vector<Group> groups;
    /// Cells of different groups, ascending, that are never all open at once.
    std::set<std::vector<Cell>> exceptions;
    /// Of all cells that were drawn with a name, even if their group has since been narrowed.
    std::map<Cell, std::string> names;

    [[nodiscard]] bool leaves_a_choice() const;
    [[nodiscard]] bool is_always_open(Cell cell) const;
    /// Whether these cells hold all of an exception.
    [[nodiscard]] bool excepts(std::span<const Cell> open) const;
    /// Whether moving the cells so maps the family onto itself. Cells that are always open may change places.
    [[nodiscard]] bool is_kept_by(const std::vector<Cell>& cell_image) const;

    /// The boards on which these cells, of different groups, stay open.
    [[nodiscard]] Family narrowed(std::span<const Cell> open) const;
    /// Hands `visit` each choice that is not excepted, the last group changing fastest, until it returns false.
    void for_each_choice(const std::function<bool(std::span<const Cell>)>& visit, Budget& budget) const;
};

}  // namespace dlx::tiling::detail
