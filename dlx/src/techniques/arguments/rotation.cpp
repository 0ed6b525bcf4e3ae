#include "techniques/arguments/rotation.hpp"

#include <algorithm>

#include "engine/residual.hpp"

namespace dlx::arguments {

Rotation::Rotation(const Problem& problem, const Solution& start)
    : problem_(problem),
      options_(detail::holders_of(problem, detail::whole(problem).options)),
      holders_(problem.item_count()),
      colours_(problem.item_count()),
      chosen_(problem.option_count()) {
    for (const Option option : start) flip(option);
}

void Rotation::mark_needed(std::span<const Item> suspects, std::vector<bool>& needed, const Budget& budget) {
    struct Visit {
        Item item;
        std::size_t trail_length;
        std::size_t options_tried = 0;
    };
    std::vector<Visit> path;
    const auto visit = [&](std::optional<Item> item) {
        if (!item || needed[index(*item)]) return;
        needed[index(*item)] = true;
        path.push_back({*item, trail_.size()});
    };
    visit(repair_all_but_one(suspects));
    while (!path.empty() && !budget.is_spent()) {
        Visit& last = path.back();
        const std::span<const Option> options = options_[index(last.item)];
        if (last.options_tried == options.size()) {
            path.pop_back();
            continue;
        }
        undo_to(last.trail_length);
        const Option option = options[last.options_tried++];
        if (!chosen_[index(option)]) visit(swap_in(option, last.item));
    }
}

bool Rotation::is_short(Item item) const { return holders_[index(item)].size() < problem_.multiplicity(item).low; }

bool Rotation::is_blocked(Use use) const {
    if (holders_[index(use.item)].size() < problem_.multiplicity(use.item).high) return false;
    return use.colour == Colour::none || use.colour != colours_[index(use.item)];
}

void Rotation::flip(Option option) {
    chosen_[index(option)].flip();
    for (const Use use : problem_.uses(option)) {
        std::vector<Option>& holders = holders_[index(use.item)];
        if (chosen_[index(option)]) {
            holders.push_back(option);
            colours_[index(use.item)] = use.colour;
        } else {
            std::erase(holders, option);
        }
    }
}

void Rotation::flip_for_now(Option option) {
    flip(option);
    trail_.push_back(option);
}

void Rotation::undo_to(std::size_t length) {
    for (; trail_.size() > length; trail_.pop_back()) flip(trail_.back());
}

std::optional<Item> Rotation::swap_in(Option option, Item item) {
    std::vector<Item> suspects{item};
    for (const Use use : problem_.uses(option)) {
        while (is_blocked(use)) {
            const Option rival = holders_[index(use.item)].back();
            flip_for_now(rival);
            for (const Use lost : problem_.uses(rival)) suspects.push_back(lost.item);
        }
    }
    flip_for_now(option);
    return repair_all_but_one(suspects);
}

/// Adds options that fit, and returns the item that is still short, if there is just one.
std::optional<Item> Rotation::repair_all_but_one(std::span<const Item> suspects) {
    const auto blocked = [&](Use use) { return is_blocked(use); };
    std::optional<Item> left;
    for (const Item item : suspects) {
        for (const Option option : options_[index(item)]) {
            if (!is_short(item)) break;
            if (!chosen_[index(option)] && std::ranges::none_of(problem_.uses(option), blocked)) flip_for_now(option);
        }
        if (!is_short(item)) continue;
        if (left && *left != item) return std::nullopt;
        left = item;
    }
    return left;
}

}  // namespace dlx::arguments
