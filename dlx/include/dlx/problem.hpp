#pragma once

/// Exact-cover problems. Every type here is a plain value, which any number of threads may read at once.

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "dlx/error.hpp"

namespace dlx {

/// A thing to be covered. Items are numbered from 0 in the order in which they were added.
enum class Item : std::uint32_t {};
/// A set of items that a solution may choose. Options are numbered likewise.
enum class Option : std::uint32_t {};

/// Options may share a secondary item if all give it the same colour. `none` shares with nothing.
enum class Colour : std::uint32_t { none };

/// The number of an item or option, for use as a subscript.
constexpr std::size_t index(Item item) { return static_cast<std::size_t>(item); }
constexpr std::size_t index(Option option) { return static_cast<std::size_t>(option); }

/// What an option or a solution costs. It may have either sign.
using Cost = std::int64_t;

/// The most that a problem may hold: items, options, items over all options (or colours), and bytes in a name.
/// `Problem` throws `Error` beyond these.
inline constexpr std::size_t max_items = 100'000'000;
inline constexpr std::size_t max_options = 500'000'000;
inline constexpr std::size_t max_uses = 1'000'000'000;
inline constexpr std::size_t max_name_length = 1024;
/// The limit on the sum of the magnitudes of all costs, so that no solution's cost can overflow.
inline constexpr Cost max_total_cost = 4'000'000'000'000'000'000;
/// The most decimal places that costs may have.
inline constexpr unsigned max_cost_decimals = 18;

/// How many options of a solution hold a primary item: from `low` to `high`.
struct Multiplicity {
    std::uint32_t low = 1;
    std::uint32_t high = 1;

    /// As `high`: no limit. Set covering is {1, any}, and set packing {0, 1}.
    static constexpr std::uint32_t any = UINT32_MAX;

    friend bool operator==(const Multiplicity&, const Multiplicity&) = default;
};

/// One `item` of an option, and the `colour` that the option gives it.
struct Use {
    /// An `Item` converts to its uncoloured use.
    constexpr Use(Item used, Colour given = Colour::none) : item(used), colour(given) {}

    Item item;
    Colour colour;

    friend bool operator==(const Use&, const Use&) = default;
};

/// An exact-cover problem, built up by the `add_` functions.
///
/// A function that throws, even for lack of memory, leaves the problem as it was. The const members throw
/// nothing, and must be given only this problem's own items, options and colours. Searching never changes a problem, so
/// any number of threads may search one at once, as long as none changes it.
class Problem {
public:
    /// A problem starts with no items and no options, and is like that again once it has been moved from.
    Problem() noexcept;
    Problem(const Problem& other);
    Problem(Problem&& other) noexcept;
    Problem& operator=(Problem other) noexcept;
    ~Problem();

    /// Adds an item that every solution holds `times` times. A name is optional, must be unique, and holds no blank,
    /// control character, `:` or `|`. Throws `Error` for a bad name, or unless `low <= high`. With {0, 0}, no
    /// option that holds the item is ever chosen.
    Item add_primary(Multiplicity times = {}) { return add_item({}, times, true); }
    template <class = void>  // So that it loses to the one above, or `{0, 2}` would be two characters at a null
                             // pointer.
    Item add_primary(std::string_view name, Multiplicity times = {}) {
        return add_item(name, times, true);
    }

    /// Adds an item that a solution holds at most once, or in one colour. Throws `Error` for a bad name.
    Item add_secondary(std::string_view name = {});

    /// Returns the colour of this name, adding it if it is new. Throws `Error` for a bad or empty name.
    Colour add_colour(std::string_view name);

    /// Adds an option. One without a primary item is kept but never chosen. Throws `Error` for an unknown or
    /// repeated item, an unknown colour, or a colour on a primary item.
    Option add_option(std::span<const Use> uses, Cost cost = 0);
    Option add_option(std::initializer_list<Use> uses, Cost cost = 0) {
        return add_option(std::span(uses.begin(), uses.size()), cost);
    }
    /// The same for a vector, array or span of items, which get no colours.
    template <std::convertible_to<std::span<const Item>> Items>
    Option add_option(const Items& items, Cost cost = 0) {
        const std::span<const Item> all = items;
        return add_option(std::vector<Use>(all.begin(), all.end()), cost);
    }

    /// Changes how often a solution holds an item. Throws `Error` unless it is primary, and `low <= high`.
    void set_multiplicity(Item item, Multiplicity times);

    /// Lets a `Cost` of 1 stand for 10 to the power of minus `decimals`, which matters only where costs are text. Those
    /// that the problem has are scaled to keep their worth. Throws `Error` for fewer decimals than before, for more
    /// than `max_cost_decimals`, and if the costs would pass `max_total_cost`.
    void set_cost_decimals(unsigned decimals);
    /// With 2, a cost of 150 is read and written as 1.5. It is 0 at first.
    [[nodiscard]] unsigned cost_decimals() const { return cost_decimals_; }

    /// How many items, of both kinds, and how many options have been added.
    [[nodiscard]] std::size_t item_count() const { return items_.size(); }
    [[nodiscard]] std::size_t option_count() const { return costs_.size(); }

    /// Whether the item came from `add_primary`.
    [[nodiscard]] bool is_primary(Item item) const { return items_[index(item)].primary; }
    /// How often a solution holds the item. For a secondary one it is 0 to 1.
    [[nodiscard]] Multiplicity multiplicity(Item item) const { return items_[index(item)].times; }

    /// The name that was given, which is empty for an unnamed item and for `Colour::none`. The reference lasts until
    /// the problem changes.
    [[nodiscard]] const std::string& name(Item item) const;
    [[nodiscard]] const std::string& name(Colour colour) const;
    /// The item of this name, if there is one.
    [[nodiscard]] std::optional<Item> find_item(std::string_view name) const;

    /// An option's items in the order given. The span lasts until the next `add_option`.
    [[nodiscard]] std::span<const Use> uses(Option option) const {
        return {uses_.data() + starts_[index(option)], uses_.data() + starts_[index(option) + 1]};
    }
    /// The cost that the option was given.
    [[nodiscard]] Cost cost(Option option) const { return costs_[index(option)]; }

    /// A hash of everything but the names. It is the same on every machine and in every release.
    [[nodiscard]] std::uint64_t fingerprint() const;

private:
    struct ItemRecord {
        Multiplicity times;
        bool primary;
    };
    struct Names;

    Item add_item(std::string_view name, Multiplicity times, bool primary);
    void check_uses(std::span<const Use> uses) const;
    void swap(Problem& other) noexcept;

    std::vector<ItemRecord> items_;
    std::vector<Use> uses_;
    std::vector<std::uint32_t> starts_;  // Of each option's uses, and then their end. Empty without options.
    std::vector<Cost> costs_;
    Cost total_cost_ = 0;
    unsigned cost_decimals_ = 0;
    std::unique_ptr<Names> names_;  // Null until something has a name.
};

}  // namespace dlx
