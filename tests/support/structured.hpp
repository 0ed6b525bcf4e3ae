#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <numeric>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "dlx/search.hpp"

namespace dlx::testing {

/// A problem of 30 to 500 options, with an order of them in which few items are in play at once.
struct Structured {
    Problem problem;
    std::vector<Option> sweep;
};

/// Builds independent chains of items out of what the search's shortcuts feed on: twin items, repeated options,
/// colours, multiplicities, and options that are forced only because their rivals lead nowhere.
class StructuredBuilder {
public:
    static Structured build(std::uint64_t seed) {
        for (StructuredBuilder builder(seed);;) {
            builder.draw();
            if (builder.options_.size() >= 30 && builder.options_.size() <= 500) return builder.shuffled();
        }
    }

private:
    struct Part {
        std::uint32_t item;
        unsigned colour;
    };
    struct Kind {
        bool primary;
        Multiplicity times;
    };

    explicit StructuredBuilder(std::uint64_t seed) : random_(seed) {}

    unsigned below(std::size_t bound) { return static_cast<unsigned>(random_() % bound); }
    bool one_in(unsigned odds) { return odds > 0 && below(odds) == 0; }
    unsigned maybe(unsigned odds) { return one_in(2) ? odds : 0; }

    std::uint32_t add_item(bool primary, Multiplicity times = {}) {
        items_.push_back({primary, times});
        return static_cast<std::uint32_t>(items_.size() - 1);
    }
    void add_option(const std::vector<Part>& parts, unsigned copies = 1) {
        options_.insert(options_.end(), copies, parts);
    }

    void draw() {
        items_.clear();
        options_.clear();
        counted_odds_ = maybe(2 + below(6));
        disguised_odds_ = maybe(2 + below(6));
        secondary_odds_ = maybe(1 + below(4));
        repeat_odds_ = maybe(3 + below(10));
        pigeon_odds_ = maybe(5 + below(20));
        gap_odds_ = one_in(3) ? 2 + below(4) : 0;
        const unsigned length = one_in(6) ? 10 + below(70) : 3 + below(7);
        for (unsigned chains = 1 + below(3); chains > 0; --chains) add_chain(2 + below(length));
        for (unsigned twins = maybe(1 + below(4)); twins > 0; --twins) add_twin(below(items_.size()));
    }

    // Each new item gets options that reach back a few items, one of which continues a planted solution, but for gaps.
    void add_chain(unsigned length) {
        const unsigned reach = 2 + below(3);
        const unsigned density = 1 + below(4);
        std::vector<std::uint32_t> primaries;
        std::vector<std::uint32_t> secondaries;
        std::vector<Part> planted;
        for (unsigned link = 0; link < length; ++link) {
            const unsigned low = below(3);
            const Multiplicity times{low, std::max(1U, low + below(2))};
            const std::uint32_t item = add_item(true, one_in(counted_odds_) ? times : Multiplicity{});
            if (one_in(secondary_odds_)) secondaries.push_back(add_item(false));
            if (one_in(disguised_odds_)) disguise(item);
            if (one_in(pigeon_odds_)) add_pigeons(item);
            for (unsigned left = 1 + below(density); left > 0; --left) {
                add_option(reach_back(item, primaries, secondaries, reach), one_in(repeat_odds_) ? 2 + below(2) : 1);
            }
            planted.push_back({item, 0});
            if (planted.size() == reach || link + 1 == length || one_in(2)) {
                add_option(std::exchange(planted, {}), one_in(gap_odds_) ? 0 : 1);
            }
            if (items_[item].times.low > 1) add_option({{item, 0}});
            primaries.push_back(item);
        }
    }

    std::vector<Part> reach_back(std::uint32_t item, const std::vector<std::uint32_t>& primaries,
                                 const std::vector<std::uint32_t>& secondaries, unsigned reach) {
        std::vector<Part> parts{{item, 0}};
        for (std::size_t back = 1; back <= std::min<std::size_t>(reach, primaries.size()); ++back) {
            if (one_in(2)) parts.push_back({primaries[primaries.size() - back], 0});
        }
        for (std::size_t back = 1; back <= std::min<std::size_t>(2, secondaries.size()); ++back) {
            if (one_in(2)) parts.push_back({secondaries[secondaries.size() - back], below(3)});
        }
        return parts;
    }

    // The item is wanted once more, by an option that only simplification sees to be forced.
    void disguise(std::uint32_t item) {
        ++items_[item].times.low;
        ++items_[item].times.high;
        const std::uint32_t p = add_item(true), q = add_item(true), r = add_item(true);
        add_option({{item, 0}, {p, 0}});
        add_option({{p, 0}, {q, 0}}, 3);
        add_option({{q, 0}, {r, 0}}, 2 + 2 * below(2));
    }

    // One pigeon too many, which only a search shows. It may be able to hold the item instead of a hole.
    void add_pigeons(std::uint32_t item) {
        std::vector<std::uint32_t> holes(2 + below(2));
        for (std::uint32_t& hole : holes) hole = add_item(false);
        for (std::size_t left = holes.size() + 1; left > 0; --left) {
            const std::uint32_t pigeon = add_item(true);
            for (const std::uint32_t hole : holes) add_option({{pigeon, 0}, {hole, 0}});
            if (one_in(4)) add_option({{pigeon, 0}, {item, 0}});
        }
    }

    void add_twin(std::uint32_t item) {
        const std::uint32_t twin = add_item(items_[item].primary, items_[item].times);
        for (std::vector<Part>& parts : options_) {
            const auto part = std::ranges::find(parts, item, &Part::item);
            if (part != parts.end()) parts.push_back({twin, part->colour});
        }
    }

    std::vector<std::uint32_t> some_order(std::size_t size) {
        std::vector<std::uint32_t> order(size);
        std::iota(order.begin(), order.end(), 0);
        if (one_in(2)) std::shuffle(order.begin(), order.end(), random_);
        return order;
    }

    Structured shuffled() {
        Structured made{{}, std::vector<Option>(options_.size())};
        Problem& problem = made.problem;
        const std::vector<Colour> colours{Colour::none, problem.add_colour("red"), problem.add_colour("blue")};
        std::vector<Item> items(items_.size());
        for (const std::uint32_t item : some_order(items_.size())) {
            const std::string name = "i" + std::to_string(item);
            items[item] =
                items_[item].primary ? problem.add_primary(name, items_[item].times) : problem.add_secondary(name);
        }
        for (const std::uint32_t option : some_order(options_.size())) {
            std::vector<Use> uses;
            for (const Part part : options_[option]) uses.emplace_back(items[part.item], colours[part.colour]);
            made.sweep[option] = problem.add_option(uses, static_cast<Cost>(below(30)) - 10);
        }
        return made;
    }

    std::mt19937_64 random_;
    std::vector<Kind> items_;
    std::vector<std::vector<Part>> options_;
    unsigned counted_odds_ = 0, disguised_odds_ = 0, secondary_odds_ = 0, repeat_odds_ = 0, gap_odds_ = 0,
             pigeon_odds_ = 0;
};

/// The number of solutions and their three least costs, by dynamic programming over the options in sweep order. It
/// shares nothing with the search.
class SweepOracle {
public:
    struct Answer {
        Count count;
        std::vector<Cost> least_costs;
    };
    static constexpr std::size_t top = 3;

    static Answer solve(const Structured& structured) {
        const Problem& problem = structured.problem;
        std::vector<unsigned> uses_left(problem.item_count());
        for (const Option option : structured.sweep) {
            for (const Use use : problem.uses(option)) ++uses_left[index(use.item)];
        }
        for (std::uint32_t item = 0; item < uses_left.size(); ++item) {
            if (uses_left[item] < problem.multiplicity(Item{item}).low) return {};
        }
        Table table{{Held(problem.item_count(), 0), {1, {0}}}};
        for (const Option option : structured.sweep) {
            for (const Use use : problem.uses(option)) --uses_left[index(use.item)];
            Table next;
            for (const auto& [before, answer] : table) {
                Held held = before;
                if (retire(problem, option, uses_left, held)) add(next[held], answer, 0);
                held = before;
                if (!take(problem, option, held) || !retire(problem, option, uses_left, held)) continue;
                add(next[held], answer, problem.cost(option));
            }
            table = std::move(next);
        }
        return table.empty() ? Answer{} : table.begin()->second;
    }

private:
    using Held = std::string;  // By item: how often it is held, or for a secondary one its colour plus one.
    using Table = std::map<Held, Answer>;

    static bool take(const Problem& problem, Option option, Held& held) {
        for (const auto [item, colour] : problem.uses(option)) {
            char& state = held[index(item)];
            const auto mark = static_cast<char>(static_cast<int>(colour) + 1);
            if (problem.is_primary(item)) {
                if (static_cast<unsigned>(++state) > problem.multiplicity(item).high) return false;
            } else if (const char old = std::exchange(state, mark); old != 0 && (old != mark || mark == 1)) {
                return false;
            }
        }
        return true;
    }

    // Forgets the items that no later option holds. False if one of them is held too seldom.
    static bool retire(const Problem& problem, Option option, const std::vector<unsigned>& uses_left, Held& held) {
        return std::ranges::all_of(problem.uses(option), [&](Use use) {
            if (uses_left[index(use.item)] > 0) return true;
            return static_cast<unsigned>(std::exchange(held[index(use.item)], 0)) >= problem.multiplicity(use.item).low;
        });
    }

    static void add(Answer& sum, const Answer& more, Cost extra) {
        sum.count += more.count;
        for (const Cost cost : more.least_costs) sum.least_costs.push_back(cost + extra);
        std::ranges::sort(sum.least_costs);
        sum.least_costs.resize(std::min(top, sum.least_costs.size()));
    }
};

}  // namespace dlx::testing
