#include "search/item_order.hpp"

#include <algorithm>
#include <numeric>

#include "problem/lists.hpp"

namespace dlx::detail {
namespace {

using Order = std::vector<Item>;

// Items are neighbours if an option holds both.
class Neighbours {
public:
    Neighbours(const Problem& problem, const Residual& residual)
        : problem_(problem), holders_(holders_of(problem, residual.options)) {}

    // Breadth first from each of `seeds` that has not been reached by then. It breaks off when `expired`.
    [[nodiscard]] Order sweep(const Order& seeds, const std::function<bool()>& expired) const {
        Order order;
        std::vector<bool> reached(problem_.item_count());
        std::vector<bool> used(problem_.option_count());
        const auto reach = [&](Item item) {
            if (!reached[index(item)]) order.push_back(item);
            reached[index(item)] = true;
        };
        std::size_t next = 0;
        for (const Item seed : seeds) {
            for (reach(seed); next < order.size(); ++next) {
                if (next % 1024 == 1023 && expired()) return order;
                for (const Option option : holders_[index(order[next])]) {
                    if (used[index(option)]) continue;
                    used[index(option)] = true;
                    for (const Use use : problem_.uses(option)) reach(use.item);
                }
            }
        }
        return order;
    }

private:
    const Problem& problem_;
    FlatLists<Option> holders_;
};

// The size of the front, summed over the steps of a sweep. An item is on the front from the first step that can
// touch it to the last.
std::uint64_t total_front(const Problem& problem, const Residual& residual, const Order& order) {
    const auto steps = static_cast<std::uint32_t>(order.size());
    std::vector<std::uint32_t> rank(problem.item_count(), steps);
    for (std::uint32_t step = 0; step < steps; ++step) rank[index(order[step])] = step;
    std::vector<std::uint32_t> first(problem.item_count(), steps);
    std::vector<std::uint32_t> last(problem.item_count(), 0);
    for (const Option option : residual.options) {
        std::uint32_t step = steps;
        for (const Use use : problem.uses(option)) step = std::min(step, rank[index(use.item)]);
        for (const Use use : problem.uses(option)) {
            first[index(use.item)] = std::min(first[index(use.item)], step);
            last[index(use.item)] = std::max(last[index(use.item)], step);
        }
    }
    std::uint64_t total = 0;
    for (std::size_t item = 0; item < first.size(); ++item) total += last[item] - std::min(last[item], first[item]);
    return total;
}

}  // namespace

void order_for_a_narrow_front(const Problem& problem, Residual& residual, const std::function<bool()>& expired) {
    Order given;
    std::vector<const Demand*> demand_of(problem.item_count());
    for (const Demand& demand : residual.items) {
        given.push_back(demand.item);
        demand_of[index(demand.item)] = &demand;
    }
    // A first sweep ends at the rim of the problem, which is the best place to start the second.
    const Neighbours neighbours(problem, residual);
    Order rim_first = neighbours.sweep(given, expired);
    std::ranges::reverse(rim_first);
    Order swept = neighbours.sweep(rim_first, expired);
    if (expired()) return;
    std::erase_if(swept, [&](Item item) { return demand_of[index(item)] == nullptr; });
    if (4 * total_front(problem, residual, swept) >= 3 * total_front(problem, residual, given)) return;

    std::vector<Demand> items;
    items.reserve(swept.size());
    for (const Item item : swept) items.push_back(*demand_of[index(item)]);
    residual.items = std::move(items);
}

}  // namespace dlx::detail
