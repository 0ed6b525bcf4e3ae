#pragma once

#include <optional>
#include <string>

#include "dlx/search.hpp"
#include "tile/encoding.hpp"

namespace dlx::tile {

enum class Tilings {
    all,
    /// One of each class of tilings that a symmetry of the board maps onto each other.
    distinct,
};

/// The questions that can be asked of a puzzle. Of the settings, they take limits, engine, threads, seed and progress.
class Tiler {
public:
    /// Throws `Error` if the puzzle is too large.
    explicit Tiler(Puzzle puzzle);

    [[nodiscard]] const Puzzle& puzzle() const { return puzzle_; }
    [[nodiscard]] const Encoding& encoding() const { return encoding_; }
    /// Why there is no tiling, if that shows without a search.
    [[nodiscard]] const std::optional<std::string>& obstacle() const { return obstacle_; }

    /// These give the options that place a piece, and no others.
    [[nodiscard]] FirstResult first(const Settings& settings = {}) const;
    CountResult for_each(Tilings which, const Visitor& visit, const Settings& settings = {}) const;

    [[nodiscard]] CountResult count(Tilings which, const Settings& settings = {}) const;

private:
    Puzzle puzzle_;
    Encoding encoding_;
    std::optional<std::string> obstacle_;
};

}  // namespace dlx::tile
