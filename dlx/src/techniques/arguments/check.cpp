// This file shares no code with the finders, so that one mistake cannot both make an argument and pass it.

#include <algorithm>
#include <limits>
#include <map>
#include <utility>
#include <vector>

#include "dlx/formats.hpp"
#include "dlx/why.hpp"
#include "problem/describe.hpp"

namespace dlx {
namespace {

/// Holds any sum of fewer than 2⁶⁴ products of a number and a multiplicity.
__extension__ using Total = __int128;

class Checker {
public:
    Checker(const Problem& problem, const Argument& argument, const Settings& settings)
        : problem_(problem), modulus_(argument.modulus), entries_(problem.item_count()) {
        for (std::uint32_t number = 0; number < entries_.size(); ++number) {
            entries_[number].need = problem.multiplicity(Item{number}).low;
            entries_[number].room = problem.multiplicity(Item{number}).high;
        }
        for (const auto [item, value] : argument.terms) {
            if (index(item) >= entries_.size()) throw Error("there is no item number " + std::to_string(index(item)));
            if (std::exchange(entries_[index(item)].listed, true)) {
                throw Error(detail::describe(problem, item) + " has two numbers");
            }
            entries_[index(item)].value = value;
        }
        list_open_options(settings);
    }

    [[nodiscard]] ArgumentCheck check_remainders() const {
        const std::string multiple = "a multiple of " + std::to_string(modulus_);
        Total needed = 0;
        for (std::uint32_t number = 0; number < entries_.size(); ++number) {
            const Entry& entry = entries_[number];
            if (entry.need != entry.room && entry.value % modulus_ != 0) {
                return {detail::describe(problem_, Item{number}) + " is not covered a fixed number of times"};
            }
            needed += Total{entry.value} * entry.need;
        }
        for (const Option option : open_) {
            std::int64_t sum = 0;
            for (const Use use : problem_.uses(option)) sum += use.colour == Colour::none ? entry(use).value : 0;
            if (sum % modulus_ == 0) continue;
            return {"the option '" + write_option(problem_, option) + "' sums to " + std::to_string(sum) +
                    ", which is not " + multiple};
        }
        ArgumentCheck result = totals(needed, 0, 0);
        if (!result.fault && needed % modulus_ == 0) {
            result.fault = "the items need a total of " + std::to_string(result.needed) + ", which is " + multiple;
        }
        return result;
    }

    [[nodiscard]] ArgumentCheck check_amounts() const {
        Total needed = 0;
        Total allowed = 0;
        Total surplus = 0;
        for (const Entry& entry : entries_) {
            if (entry.value > 0) needed += Total{entry.value} * entry.need;
            if (entry.value < 0) allowed -= Total{entry.value} * entry.room;
        }
        const Sharing sharing = sharing_of_colours();
        for (const Option option : open_) {
            std::int64_t sum = 0;
            for (const Use use : problem_.uses(option)) {
                if (!has_coloured_number(use) || !sharing.at({use.item, use.colour}).possible) sum += number_of(use);
            }
            surplus += std::max<std::int64_t>(sum, 0);
        }
        ArgumentCheck result = totals(needed, allowed, surplus);
        if (!result.fault && needed <= allowed + surplus) {
            result.fault = "a total of " + std::to_string(result.needed) + " is needed, and " +
                           std::to_string(result.allowed + result.surplus) + " may be possible";
        }
        return result;
    }

private:
    /// An item, as the forced options leave it.
    struct Entry {
        std::int64_t value = 0;
        std::int64_t need = 0;
        std::int64_t room = 0;
        Colour forced_colour = Colour::none;
        bool listed = false;
    };

    /// Two options cannot share a colour if there are not two, or if all of them hold an item with room for one.
    struct Share {
        std::vector<Item> held_by_all;
        bool possible = false;
    };
    using Sharing = std::map<std::pair<Item, Colour>, Share>;

    [[nodiscard]] const Entry& entry(Use use) const { return entries_[index(use.item)]; }
    [[nodiscard]] bool joins_forced_colour(Use use) const {
        return use.colour != Colour::none && use.colour == entry(use).forced_colour;
    }
    [[nodiscard]] std::int64_t number_of(Use use) const { return joins_forced_colour(use) ? 0 : entry(use).value; }
    [[nodiscard]] bool has_coloured_number(Use use) const {
        return use.colour != Colour::none && entry(use).value != 0;
    }

    /// If the forced options clash, what this leaves does not matter: there is no solution to get wrong.
    void list_open_options(const Settings& settings) {
        std::vector<bool> settled(problem_.option_count());
        const auto settle = [&](Option option) {
            if (index(option) >= settled.size())
                throw Error("there is no option number " + std::to_string(index(option)));
            const bool is_new = !settled[index(option)];
            settled[index(option)] = true;
            return is_new;
        };
        for (const Option option : settings.forced) {
            if (!settle(option)) continue;
            for (const Use use : problem_.uses(option)) {
                Entry& taken = entries_[index(use.item)];
                taken.need = std::max<std::int64_t>(taken.need - 1, 0);
                taken.room = std::max<std::int64_t>(taken.room - 1, 0);
                taken.forced_colour = use.colour;
            }
        }
        for (const Option option : settings.forbidden) settle(option);

        const auto is_primary = [&](Use use) { return problem_.is_primary(use.item); };
        const auto fits = [&](Use use) { return entry(use).room > 0 || joins_forced_colour(use); };
        for (std::uint32_t number = 0; number < settled.size(); ++number) {
            const std::span<const Use> uses = problem_.uses(Option{number});
            if (settled[number] || std::ranges::none_of(uses, is_primary)) continue;
            if (std::ranges::all_of(uses, fits)) open_.push_back(Option{number});
        }
    }

    [[nodiscard]] Sharing sharing_of_colours() const {
        Sharing sharing;
        for (const Option option : open_) {
            const std::span<const Use> uses = problem_.uses(option);
            for (const Use use : uses) {
                if (!has_coloured_number(use)) continue;
                const auto [place, is_first] = sharing.try_emplace({use.item, use.colour});
                is_first ? start_share(place->second, uses) : join_share(place->second, uses);
            }
        }
        return sharing;
    }

    void start_share(Share& share, std::span<const Use> uses) const {
        for (const Use use : uses) {
            if (use.colour == Colour::none && entry(use).room == 1) share.held_by_all.push_back(use.item);
        }
    }

    static void join_share(Share& share, std::span<const Use> uses) {
        std::erase_if(share.held_by_all, [&](Item item) { return std::ranges::find(uses, Use(item)) == uses.end(); });
        share.possible = share.held_by_all.empty();
    }

    static ArgumentCheck totals(Total needed, Total allowed, Total surplus) {
        constexpr Total most = std::numeric_limits<std::int64_t>::max();
        if (needed > most || needed < -most || allowed + surplus > most) return {"its totals do not fit in 64 bits"};
        return {std::nullopt, static_cast<std::int64_t>(needed), static_cast<std::int64_t>(allowed),
                static_cast<std::int64_t>(surplus)};
    }

    const Problem& problem_;
    std::int64_t modulus_;
    std::vector<Entry> entries_;
    std::vector<Option> open_;  // Those that a solution may hold beside the forced ones.
};

}  // namespace

ArgumentCheck check_argument(const Problem& problem, const Argument& argument, const Settings& settings) {
    const Checker checker(problem, argument, settings);
    return argument.modulus == 0 ? checker.check_amounts() : checker.check_remainders();
}

}  // namespace dlx
