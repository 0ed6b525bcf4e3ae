#pragma once

/// When a question places pieces on demand, and how it does so alone or beside the written-out search.

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "filling/filler.hpp"

namespace dlx::tiling::detail {

/// What a question needs of a search.
enum class Need { problem, tilings, count, classes };

/// Whether to do without the written-out problem: it is too large, or a trial shows the filler to be quicker.
bool goes_on_demand(const Definition& puzzle, std::span<const Pose> poses, Need need, const Settings& settings,
                    Budget& budget);

/// Adds a `Filler` to the techniques, if the pieces are large rectangles. The other arguments must outlive the search.
void add_filler(Settings& settings, const Definition& puzzle, std::span<const Pose> poses, const Encoding& encoding);

/// A `Filler` on its own, within a budget. The arguments must outlive it.
class OnDemand {
public:
    OnDemand(const Definition& puzzle, std::span<const Pose> poses, Need need, Budget& budget);

    /// The next tiling, with the given tiles first, or nothing at the end. Throws `Budget::Expired` at a limit.
    std::optional<std::vector<Placement>> next(const std::function<void(const Progress&)>& on_progress);

private:
    bool represents_its_class(const std::vector<Placement>& tiles);

    const Definition& puzzle_;
    std::span<const Pose> poses_;
    Budget& budget_;
    Filler filler_;
    /// What each symmetry of the board does to the cells. Empty unless only distinct tilings are wanted.
    std::vector<std::vector<Cell>> cell_images_;
    std::uint64_t given_out_ = 0;
    Seconds reported_{};
};

}  // namespace dlx::tiling::detail
