#include "questions/best/frontier_dp.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <tuple>
#include <utility>

namespace dlx::detail {
namespace {

/// The labels that the sweep may keep for each option on average, and at the start. They bound its time and memory.
constexpr std::size_t labels_per_option = 64;
constexpr std::size_t spare_labels = 1 << 14;

/// The items that lie both in options that are decided and in some that are not. A state has a bit field for each,
/// with the times that it is held, or 1 more than its colour.
class Frontier {
public:
    Frontier(const Root& root, Budget& budget) : fields_(root.problem.item_count()) {
        for (const auto [item, need, room] : root.residual.items) fields_[index(item)] = {need, room, room};
        for (const Option option : root.residual.options) {
            budget.poll();
            for (const auto [item, colour] : root.problem.uses(option)) {
                Field& field = fields_[index(item)];
                ++field.undecided;
                if (root.problem.is_primary(item)) continue;
                field.room = 1;
                field.largest = std::max(field.largest, code_of(colour));
            }
        }
    }

    [[nodiscard]] bool has_options_for_all() const {
        return std::ranges::all_of(fields_, [](const Field& field) { return field.need <= field.undecided; });
    }

    /// Gives an option's items their fields. False if they do not fit.
    bool enter(std::span<const Use> uses) {
        for (const Use use : uses) {
            Field& field = fields_[index(use.item)];
            --field.undecided;
            if (field.mask != 0 || field.room == 0) continue;
            field.mask = (std::uint64_t{1} << std::bit_width(field.largest)) - 1;
            for (; (field.mask & occupied_) != 0; field.mask <<= 1) {
                if (std::countl_zero(field.mask) == 0) return false;
            }
            occupied_ |= field.mask;
        }
        return true;
    }

    /// The state after that option is taken or left out, if it can be. An item's last option clears its field.
    [[nodiscard]] std::optional<std::uint64_t> decide(std::uint64_t state, std::span<const Use> uses, bool take) const {
        for (const auto [item, colour] : uses) {
            const Field& field = fields_[index(item)];
            if (field.room == 0) continue;
            const int shift = std::countr_zero(field.mask);
            std::uint64_t held = (state & field.mask) >> shift;
            if (take) {
                if (colour == Colour::none ? held >= field.room : held != 0 && held != code_of(colour)) return {};
                held = colour == Colour::none ? held + 1 : code_of(colour);
            }
            if (held + field.undecided < field.need) return {};
            state = (state & ~field.mask) | (field.undecided > 0 ? held << shift : 0);
        }
        return state;
    }

    void leave(std::span<const Use> uses) {
        for (const Use use : uses) {
            if (const Field& field = fields_[index(use.item)]; field.undecided == 0) occupied_ &= ~field.mask;
        }
    }

private:
    struct Field {
        std::uint32_t need = 0;
        std::uint32_t room = 0;  // 0 for a redundant item, which gets no field.
        std::uint32_t largest = 0;
        std::uint32_t undecided = 0;
        std::uint64_t mask = 0;
    };

    static std::uint32_t code_of(Colour colour) { return static_cast<std::uint32_t>(colour) + 1; }

    std::vector<Field> fields_;
    std::uint64_t occupied_ = 0;
};

/// Each option comes with the first of its items.
std::vector<Option> in_sweep_order(const Root& root, Budget& budget) {
    const std::vector<Demand>& items = root.residual.items;
    std::vector<std::size_t> ranks(root.problem.item_count(), items.size());
    for (std::size_t rank = 0; rank < items.size(); ++rank) ranks[index(items[rank].item)] = rank;
    std::vector<std::vector<Option>> by_rank(items.size() + 1);
    for (const Option option : root.residual.options) {
        budget.poll();
        std::size_t first = items.size();
        for (const Use use : root.problem.uses(option)) first = std::min(first, ranks[index(use.item)]);
        by_rank[first].push_back(option);
    }
    std::vector<Option> order;
    for (const std::vector<Option>& options : by_rank) order.insert(order.end(), options.begin(), options.end());
    return order;
}

/// One way to reach a state. Its options are a list in the trail, which ends at place 0.
struct Label {
    std::uint64_t state = 0;
    Cost cost = 0;
    std::size_t trail = 0;
    bool takes_latest = false;

    bool operator<(const Label& other) const {
        return std::tie(state, cost, trail, takes_latest) <
               std::tie(other.state, other.cost, other.trail, other.takes_latest);
    }
};

}  // namespace

std::optional<std::vector<Solution>> solve_by_frontier(const Root& root, const Objective& objective, std::size_t wanted,
                                                       Budget& budget) {
    Frontier frontier(root, budget);
    if (!frontier.has_options_for_all()) return std::vector<Solution>();
    std::vector<std::pair<Option, std::size_t>> trail(1);
    std::vector<Label> labels(1);
    std::vector<Label> next;
    std::size_t credit = spare_labels;
    for (const Option option : in_sweep_order(root, budget)) {
        const std::span<const Use> uses = root.problem.uses(option);
        credit = std::min(credit + labels_per_option, spare_labels);
        if (labels.size() > credit || !frontier.enter(uses)) return std::nullopt;
        credit -= labels.size();
        budget.poll(labels.size());

        next.clear();
        for (const Label& label : labels) {
            if (const auto state = frontier.decide(label.state, uses, false)) {
                next.push_back({*state, label.cost, label.trail, false});
            }
            if (const auto state = frontier.decide(label.state, uses, true)) {
                next.push_back({*state, label.cost + objective.cost(option), label.trail, true});
            }
        }
        frontier.leave(uses);
        std::sort(next.begin(), next.end());
        labels.clear();
        for (Label& label : next) {
            if (labels.size() >= wanted && labels[labels.size() - wanted].state == label.state) continue;
            if (label.takes_latest) trail.emplace_back(option, std::exchange(label.trail, trail.size()));
            labels.push_back(label);
        }
    }

    std::vector<Solution> solutions;
    for (const Label& label : labels) {
        Solution& solution = solutions.emplace_back(root.chosen);
        for (std::size_t at = label.trail; at != 0; at = trail[at].second) solution.push_back(trail[at].first);
    }
    return solutions;
}

}  // namespace dlx::detail
