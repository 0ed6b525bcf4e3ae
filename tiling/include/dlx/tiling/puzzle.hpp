#pragma once

/// Tiling puzzles: a board, and the pieces to fill it with.

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "dlx/formats.hpp"

namespace dlx::tiling {
namespace detail {
struct Access;
struct Definition;
}  // namespace detail

/// Lines of a puzzle that are given apart from its text, and overrule it. Errors in them have line 0.
struct Overrides {
    /// As after `board`, such as "6x10" or "hexagon 3".
    std::optional<std::string> board = {};
    /// Each as after `pieces`, such as "pentominoes:Y any". They add to the text's own.
    std::vector<std::string> pieces = {};
    std::optional<bool> turn = {};
    std::optional<bool> flip = {};
    std::optional<bool> spare = {};
    /// As after `grid`: "square", "hex" or "triangle".
    std::optional<std::string> grid = {};
    /// The names of cells that stay open, at most one of each group, such as {"Jan", "1"}.
    std::vector<std::string> open = {};
};

/// Thrown for a puzzle that lacks its board or its pieces.
class IncompletePuzzle : public ParseError {
public:
    enum class Part { board, pieces };

    IncompletePuzzle(Part missing, const std::string& cause) : ParseError(1, cause), missing_(missing) {}

    [[nodiscard]] Part missing() const noexcept { return missing_; }

private:
    Part missing_;
};

/// A puzzle never changes, so copies are cheap and any number of threads may use one at once.
class Puzzle {
public:
    /// Reads the format of docs/tiling.md from UTF-8, such as "board 6x10\npieces pentominoes". Throws `ParseError`.
    explicit Puzzle(std::string_view text, const Overrides& overrides = {});
    // Moving copies too, so that no puzzle is ever empty.
    Puzzle(const Puzzle&) = default;
    Puzzle& operator=(const Puzzle&) = default;

    /// What was read but is probably a mistake.
    [[nodiscard]] const std::vector<Warning>& warnings() const;
    /// The cells of the board, spare ones included.
    [[nodiscard]] std::size_t cell_count() const;
    /// Whether the board has one layer.
    [[nodiscard]] bool is_flat() const;

private:
    friend struct detail::Access;
    explicit Puzzle(std::shared_ptr<const detail::Definition> definition) : definition_(std::move(definition)) {}

    std::shared_ptr<const detail::Definition> definition_;
};

/// The pieces of a built-in set, such as "hexiamonds", named and drawn as in a puzzle's text. Throws `ParseError`.
[[nodiscard]] std::string draw_set(std::string_view name);

}  // namespace dlx::tiling
