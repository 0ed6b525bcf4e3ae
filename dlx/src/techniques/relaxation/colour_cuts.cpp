#include "techniques/relaxation/colour_cuts.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace dlx::detail {
namespace {

constexpr std::uint32_t no_cut = ~0U;
/// Less is put down to an unfinished LP.
constexpr double least_violation = 0.1;
/// With more, sorting them would hold up a search that is to stop, and the LP would be too slow to use the cuts.
constexpr std::size_t most_memberships = 1'000'000;

struct Membership {
    Item item;
    Colour colour;
    /// The same for options that exclude each other.
    std::size_t key;
    Option option;

    [[nodiscard]] auto clique() const { return std::tuple(item, colour, key); }
};

std::vector<Membership> memberships_in(const Root& root) {
    const Problem& problem = root.problem;
    std::vector<bool> is_coloured(problem.item_count());
    bool any = false;
    for (const Option option : root.residual.options) {
        for (const Use use : problem.uses(option)) {
            if (use.colour != Colour::none) is_coloured[index(use.item)] = any = true;
        }
    }
    std::vector<Membership> all;
    if (!any) return all;
    for (const Option option : root.residual.options) {
        if (all.size() > most_memberships) return {};
        const std::span<const Use> uses = problem.uses(option);
        const auto shared = std::ranges::find_if(
            uses, [&](Use use) { return use.colour == Colour::none && problem.multiplicity(use.item).high == 1; });
        const std::size_t key = shared != uses.end() ? index(shared->item) : problem.item_count() + index(option);
        for (const auto [item, colour] : uses) {
            if (is_coloured[index(item)]) all.push_back({item, colour, colour == Colour::none ? 0 : key, option});
        }
    }
    return all;
}

}  // namespace

ColourCuts::ColourCuts(const Root& root) {
    std::vector<Membership> all = memberships_in(root);
    if (all.empty()) return;
    std::ranges::sort(all, {}, &Membership::clique);
    memberships_ = {root.problem.option_count(), [&](auto add) {
                        cliques_.clear();
                        for (std::size_t at = 0; at < all.size(); ++at) {
                            if (at == 0 || all[at].clique() != all[at - 1].clique())
                                cliques_.push_back({all[at].item, all[at].colour});
                            add(index(all[at].option), static_cast<std::uint32_t>(cliques_.size() - 1));
                        }
                    }};
}

bool ColourCuts::separate(Relaxation& relaxation) {
    if (cliques_.empty()) return false;
    for (const std::uint32_t clique : live_) cliques_[clique].options = 0;
    live_.clear();
    for (const Relaxation::Column& column : relaxation.columns) {
        for (const std::uint32_t number : cliques_of(column.option)) {
            Clique& clique = cliques_[number];
            if (clique.options++ == 0) {
                live_.push_back(number);
                clique.value = 0;
                clique.row = no_cut;
            }
            clique.value += column.value;
        }
    }
    std::ranges::sort(live_);
    work_ += 50 * live_.size() + 4 * relaxation.size();
    const std::size_t rows = relaxation.rows.size();
    for (auto from = live_.begin(); from != live_.end();) {
        const Item item = cliques_[*from].item;
        const auto to =
            std::find_if(from, live_.end(), [&](std::uint32_t other) { return cliques_[other].item != item; });
        if (cliques_[*from].colour != cliques_[to[-1]].colour) cut({from, to}, relaxation);
        from = to;
    }
    if (relaxation.rows.size() == rows) return false;
    add_entries(relaxation);
    return true;
}

/// Of one item's cliques, the fullest of each colour make a cut, the second fullest another, and so on.
void ColourCuts::cut(std::span<std::uint32_t> cliques, Relaxation& relaxation) {
    std::ranges::sort(cliques, {}, [&](std::uint32_t number) {
        return std::tuple(cliques_[number].colour, -cliques_[number].value, number);
    });
    const auto for_each_ranked = [&](auto visit) {
        for (std::size_t at = 0, rank = 0; at < cliques.size(); ++at) {
            rank = at > 0 && cliques_[cliques[at]].colour == cliques_[cliques[at - 1]].colour ? rank + 1 : 0;
            visit(cliques_[cliques[at]], rank);
        }
    };
    loads_.assign(cliques.size(), 0);
    for_each_ranked([&](const Clique& clique, std::size_t rank) { loads_[rank] += clique.value; });
    const std::size_t first = relaxation.rows.size();
    for (std::size_t rank = 0; rank < loads_.size() && loads_[rank] > 1 + least_violation; ++rank) {
        relaxation.rows.push_back(
            {.item = cliques_[cliques.front()].item, .low = 0, .high = 1, .options = 0, .is_cut = true});
        relaxation.prices.push_back(0);
    }
    for_each_ranked([&](Clique& clique, std::size_t rank) {
        if (first + rank >= relaxation.rows.size()) return;
        clique.row = static_cast<std::uint32_t>(first + rank);
        relaxation.rows[clique.row].options += clique.options;
    });
}

void ColourCuts::add_entries(Relaxation& relaxation) {
    entries_.clear();
    for (Relaxation::Column& column : relaxation.columns) {
        const std::span<const std::uint32_t> rows = relaxation.rows_of(column);
        column.begin = static_cast<std::uint32_t>(entries_.size());
        entries_.insert(entries_.end(), rows.begin(), rows.end());
        for (const std::uint32_t clique : cliques_of(column.option)) {
            if (cliques_[clique].row != no_cut) entries_.push_back(cliques_[clique].row);
        }
        column.end = static_cast<std::uint32_t>(entries_.size());
    }
    relaxation.entries.swap(entries_);
}

}  // namespace dlx::detail
