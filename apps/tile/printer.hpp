#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/json.hpp"
#include "dlx/tiling/solve.hpp"
#include "support/output.hpp"

namespace dlx::app {

/// Prints the answer of `dlx tile` as it grows: as text or JSON, and in the picture of `--svg`.
class TilePrinter {
public:
    /// Earlier runs have dealt with `printed` tilings.
    TilePrinter(const Arguments& arguments, const tiling::Puzzle& puzzle, Output& output, std::uint64_t printed);

    /// Under `--count`, it only counts the tiling.
    void add(const tiling::Tiling& found);
    void add_choice(std::span<const std::string> open, const Count& count);
    /// Ends the answer, and says what else there is to say of the search. JSON's last line begins with `summary`.
    void conclude(const tiling::Result& result, Json summary);
    /// Writes the picture of the tilings, or of the reason that there is none.
    void draw(const tiling::Result& result, Exit status);

    [[nodiscard]] std::uint64_t printed() const { return printed_; }

private:
    [[nodiscard]] Json position_as_json(const tiling::Position& cell) const;
    [[nodiscard]] Json tiles_as_json(const tiling::Tiling& found) const;
    void add_reason(const tiling::Reason& reason, Json& summary) const;
    void note_none(const std::optional<tiling::Reason>& reason) const;

    const Arguments& arguments_;
    const tiling::Puzzle& puzzle_;
    Output& output_;
    bool is_json_;
    bool only_counts_;
    tiling::TextStyle style_;
    std::uint64_t printed_;
    std::optional<Output> picture_;
    std::vector<tiling::Tiling> drawn_;
};

}  // namespace dlx::app
