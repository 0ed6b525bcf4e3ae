#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "common/budget.hpp"
#include "problem/lists.hpp"

namespace dlx::arguments {

/// Recursive model rotation. If a choice of options leaves just one item short, every conflict holds that item. To swap
/// in one of its options often leaves just one other short, which saves the search that would show it to be needed.
class Rotation {
public:
    /// `start` keeps every upper bound. The problem must outlive it.
    Rotation(const Problem& problem, const Solution& start);

    /// Marks items that every conflict holds. Only the `suspects` may be short at the start.
    void mark_needed(std::span<const Item> suspects, std::vector<bool>& needed, const Budget& budget);

private:
    [[nodiscard]] bool is_short(Item item) const;
    [[nodiscard]] bool is_blocked(Use use) const;
    void flip(Option option);
    void flip_for_now(Option option);
    void undo_to(std::size_t length);
    std::optional<Item> swap_in(Option option, Item item);
    std::optional<Item> repair_all_but_one(std::span<const Item> suspects);

    const Problem& problem_;
    detail::FlatLists<Option> options_;         // Of each item.
    std::vector<std::vector<Option>> holders_;  // Of each item: the chosen options.
    std::vector<Colour> colours_;               // Of each item that is held.
    std::vector<bool> chosen_;
    std::vector<Option> trail_;  // Of flips.
};

}  // namespace dlx::arguments
