#include "questions/count/sweep.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>

#include "symmetry/labelling.hpp"
#include "symmetry/orbits.hpp"
#include "symmetry/partition.hpp"

namespace dlx::detail {
namespace {

// Planning cannot be paused, so it is kept to a small part of a second.
constexpr std::uint64_t most_sweep_work = 80'000'000;
constexpr std::uint64_t most_group_work = 1'500'000;
constexpr std::uint64_t most_starts = 5;
// Further down, choosing the tightest item matters more than what is left of a small group.
constexpr std::size_t longest_orbit_sweep = 6;

// An option is decided once one of its items is swept. An item is then covered with a chance of about the share of its
// options that are decided. The entropy of those chances, over all items, tells how many residuals there may be.
class Front {
public:
    Front(const Graph& graph, std::uint32_t options)
        : graph_(graph), is_decided_(options), decided_(graph.size()), added_(graph.size()) {}

    [[nodiscard]] bool is_swept(Vertex item) const { return decided_[item] == graph_.neighbours(item).size(); }
    [[nodiscard]] bool holds(Vertex item) const { return decided_[item] > 0 && !is_swept(item); }
    [[nodiscard]] std::size_t undecided() const { return is_decided_.size() - decided_options_; }
    [[nodiscard]] double entropy() const { return entropy_; }

    // What sweeping the item adds to the entropy, for each option that it decides.
    double price(Vertex item) {
        for (const Vertex option : graph_.neighbours(item)) {
            if (is_decided_[option]) continue;
            for (const Vertex other : graph_.neighbours(option)) {
                if (added_[other]++ == 0) touched_.push_back(other);
            }
        }
        const double options = added_[item];
        double growth = 0;
        for (const Vertex other : touched_) {
            growth += entropy(other, decided_[other] + added_[other]) - entropy(other, decided_[other]);
            added_[other] = 0;
        }
        touched_.clear();
        return growth / options;
    }

    void sweep(Vertex item) {
        for (const Vertex option : graph_.neighbours(item)) {
            if (is_decided_[option]) continue;
            is_decided_[option] = true;
            ++decided_options_;
            for (const Vertex other : graph_.neighbours(option)) {
                ++decided_[other];
                entropy_ += entropy(other, decided_[other]) - entropy(other, decided_[other] - 1);
            }
        }
    }

private:
    double entropy(Vertex item, std::size_t decided) {
        const std::size_t all = graph_.neighbours(item).size();
        for (auto next = static_cast<double>(n_log_n_.size()); n_log_n_.size() <= all; ++next) {
            n_log_n_.push_back(next * std::log(next));
        }
        return (n_log_n_[all] - n_log_n_[decided] - n_log_n_[all - decided]) / static_cast<double>(all);
    }

    const Graph& graph_;
    std::vector<bool> is_decided_;
    std::vector<std::uint32_t> decided_, added_;
    std::size_t decided_options_ = 0;
    double entropy_ = 0;
    std::vector<Vertex> touched_;
    std::vector<double> n_log_n_{0};
};

// The vertices within four edges: for an item, those items with an option that may clash with one of its own.
std::vector<bool> surroundings(const Graph& graph, Vertex item) {
    std::vector<bool> reached(graph.size());
    std::vector<Vertex> rim{item};
    for (int distance = 0; distance < 4; ++distance) {
        for (const Vertex vertex : std::exchange(rim, {})) {
            for (const Vertex next : graph.neighbours(vertex)) {
                if (!reached[next]) rim.push_back(next);
                reached[next] = true;
            }
        }
    }
    return reached;
}

// Plans in stages. Each tries a greedy sweep through each orbit of items, and keeps the best as far as its waist.
class SweepPlanner {
public:
    SweepPlanner(const Graph& graph, std::uint32_t options, std::uint32_t items)
        : marked_(graph), options_(options), end_of_items_(options + items), front_(graph, options) {}

    std::vector<Vertex> plan(std::size_t starts) {
        std::vector<Vertex> order;
        for (int stage = 1;; ++stage) {
            const Sweep sweep = best_sweep(starts);
            const bool is_last = stage == stages || starts == 1 || sweep.waist == 0;
            for (const Vertex item : std::span(sweep.order).first(is_last ? sweep.order.size() : sweep.waist)) {
                order.push_back(item);
                mark(item, front_, marked_);
            }
            if (is_last) return order;
        }
    }

private:
    static constexpr int stages = 2;
    static constexpr double endless = std::numeric_limits<double>::infinity();
    static constexpr double rounding = 1e-9;

    struct Sweep {
        std::vector<Vertex> order;
        // The front of least entropy in its middle third: how many items lie before it, and that entropy.
        std::size_t waist = 0;
        double entropy = endless;
    };

    static void mark(Vertex item, Front& front, Graph& graph) {
        front.sweep(item);
        for (const Vertex option : graph.neighbours(item)) graph.set_kind(option, {VertexKind::forced});
    }

    const Labelling& group_of(const Graph& graph) {
        labelling_.start(graph, Labelling::Wanted::group);
        labelling_.advance(most_group_work);
        return labelling_;
    }

    Sweep best_sweep(std::size_t starts) {
        Orbits orbits(end_of_items_, group_of(marked_).generators());
        std::vector<Sweep> sweeps;
        for (Vertex first = options_; first < end_of_items_ && sweeps.size() < starts; ++first) {
            if (orbits.least(first) == first && !front_.is_swept(first))
                sweeps.push_back(sweep_greedily(first, orbits));
        }
        if (sweeps.size() < 2) return sweeps.empty() ? Sweep() : sweeps.front();
        std::vector<double> scores(sweeps.size());
        std::ranges::transform(sweeps, scores.begin(), [&](const Sweep& sweep) { return log_classes(sweep); });
        return sweeps[std::ranges::min_element(scores) - scores.begin()];
    }

    [[nodiscard]] Sweep sweep_greedily(Vertex first, Orbits& orbits) const {
        Front front = front_;
        Sweep sweep;
        const std::size_t all = front_.undecided();
        for (std::optional<Vertex> next = first; next;) {
            sweep.order.push_back(*next);
            front.sweep(*next);
            const bool is_midway = 3 * front.undecided() >= all && 3 * front.undecided() <= 2 * all;
            if (is_midway && front.entropy() < sweep.entropy - rounding) {
                sweep.entropy = front.entropy();
                sweep.waist = sweep.order.size();
            }
            next = cheapest(front, [&](Vertex item) { return orbits.least(item) == first; });
            if (!next) next = cheapest(front, [](Vertex) { return true; });
        }
        return sweep;
    }

    template <class Filter>
    std::optional<Vertex> cheapest(Front& front, Filter may_be_next) const {
        std::optional<Vertex> best;
        double least = endless;
        for (Vertex item = options_; item < end_of_items_; ++item) {
            const double price = front.is_swept(item) || !may_be_next(item) ? endless : front.price(item);
            if (price >= least - rounding) continue;
            best = item;
            least = price;
        }
        return best;
    }

    // The logarithm of how many classes of residuals there may be at the waist: its entropy, less the ways in which the
    // symmetries of the swept part permute the front.
    double log_classes(const Sweep& sweep) {
        Front front = front_;
        Graph graph = marked_;
        for (const Vertex item : std::span(sweep.order).first(sweep.waist)) mark(item, front, graph);
        const double keeping_the_part = group_of(graph).order().to_double();
        for (Vertex item = options_; item < graph.size(); ++item) {
            if (front.holds(item)) graph.set_kind(item, {VertexKind::colour, item});
        }
        return sweep.entropy - std::log(keeping_the_part / group_of(graph).order().to_double());
    }

    Graph marked_;  // Its decided options are of a kind of their own.
    std::uint32_t options_;
    Vertex end_of_items_;
    Front front_;
    Labelling labelling_;
};

}  // namespace

std::vector<Vertex> least_entropy_sweep(const Graph& graph, std::uint32_t options, std::uint32_t items) {
    std::uint64_t work_per_item = 1;
    for (Vertex option = 0; option < options; ++option) {
        work_per_item += graph.neighbours(option).size() * graph.neighbours(option).size();
    }
    const std::uint64_t starts = std::min(most_sweep_work / work_per_item / items, most_starts);
    return starts == 0 ? std::vector<Vertex>() : SweepPlanner(graph, options, items).plan(starts);
}

std::vector<bool> waists_of(const Graph& graph, std::uint32_t options, std::span<const Vertex> sweep) {
    Front front(graph, options);
    std::vector<bool> waists;
    bool has_narrowed = false;
    for (const Vertex item : sweep) {
        const double before = front.entropy();
        front.sweep(item);
        waists.push_back(has_narrowed && front.entropy() >= before);
        has_narrowed = front.entropy() < before;
    }
    return waists;
}

std::vector<Vertex> orbit_sweep(const Graph& graph, Vertex first, std::span<const Permutation> generators) {
    Orbits orbits(graph.size(), generators);
    // Choices that are far apart would multiply the residuals that a narrow front keeps few.
    const std::vector<bool> near = surroundings(graph, first);
    std::vector<Vertex> order;
    for (Vertex item = 0; item < graph.size(); ++item) {
        if (orbits.least(item) != orbits.least(first)) continue;
        if (!near[item] || order.size() == longest_orbit_sweep) return {first};
        order.push_back(item);
    }
    // Those that stay put with the first come next, so that a part of the group serves early.
    Partition partition;
    partition.reset(graph);
    while (!partition.is_refined()) partition.refine();
    if (order.size() > 1) partition.individualise(first);
    while (!partition.is_refined()) partition.refine();
    std::ranges::stable_sort(order, {},
                             [&](Vertex item) { return item == first ? 0 : partition.cell_of(item).size(); });
    return order;
}

}  // namespace dlx::detail
