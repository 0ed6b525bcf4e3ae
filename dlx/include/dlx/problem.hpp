#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "dlx/error.hpp"

namespace dlx {

/// Items and options are numbered from 0 in the order in which they were added.
enum class Item : std::uint32_t {};
enum class Option : std::uint32_t {};

/// Options may share a secondary item if all give it the same colour. `none` shares with nothing.
enum class Colour : std::uint32_t { none };

/// The number of an item or option, for use as a subscript.
constexpr std::size_t index(Item item) { return static_cast<std::size_t>(item); }
constexpr std::size_t index(Option option) { return static_cast<std::size_t>(option); }

/// What an option or a solution costs. It may have either sign.
using Cost = std::int64_t;

/// The most that a problem may hold. `Problem` throws `Error` beyond these.
inline constexpr std::size_t max_items = 100'000'000;
inline constexpr std::size_t max_options = 500'000'000;
inline constexpr std::size_t max_uses = 1'000'000'000;
inline constexpr std::size_t max_name_length = 1024;
/// The limit on the sum of the magnitudes of all costs, so that no solution's cost can overflow.
inline constexpr Cost max_total_cost = 4'000'000'000'000'000'000;

/// How many options of a solution hold a primary item: from `low` to `high`.
struct Multiplicity {
    std::uint32_t low = 1;
    std::uint32_t high = 1;

    friend bool operator==(const Multiplicity&, const Multiplicity&) = default;
};

/// One item of an option. An `Item` converts to its uncoloured use.
struct Use {
    constexpr Use(Item used, Colour given = Colour::none) : item(used), colour(given) {}

    Item item;
    Colour colour;

    friend bool operator==(const Use&, const Use&) = default;
};

/// An exact-cover problem: a plain value, built up by the `add_` functions.
///
/// An `add_` function that throws `Error` leaves the problem as it was. Searching never changes a problem, so any
/// number of threads may read or search one at once. The accessors take only this problem's own items and options.
class Problem {
public:
    /// Adds an item that every solution holds `times` times. A name is optional, must be unique, and holds no blank,
    /// control character, `:` or `|`. Throws `Error` for a bad name, or unless `low <= high` and `high > 0`.
    Item add_primary(std::string_view name = {}, Multiplicity times = {});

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

    [[nodiscard]] std::size_t item_count() const { return items_.size(); }
    [[nodiscard]] std::size_t option_count() const { return costs_.size(); }

    [[nodiscard]] bool is_primary(Item item) const { return items_[index(item)].primary; }
    /// A secondary item's multiplicity is 0 to 1.
    [[nodiscard]] Multiplicity multiplicity(Item item) const { return items_[index(item)].times; }

    /// The name that was given, which is empty for an unnamed item and for `Colour::none`.
    [[nodiscard]] const std::string& name(Item item) const { return items_[index(item)].name; }
    [[nodiscard]] const std::string& name(Colour colour) const { return colours_[static_cast<std::size_t>(colour)]; }
    [[nodiscard]] std::optional<Item> find_item(std::string_view name) const;

    /// An option's items in the order given. The span lasts until the next `add_option`.
    [[nodiscard]] std::span<const Use> uses(Option option) const {
        return {uses_.data() + starts_[index(option)], uses_.data() + starts_[index(option) + 1]};
    }
    [[nodiscard]] Cost cost(Option option) const { return costs_[index(option)]; }

    /// A hash of everything but the names. It is the same on every machine and in every release.
    [[nodiscard]] std::uint64_t fingerprint() const;

private:
    struct ItemRecord {
        std::string name;
        Multiplicity times;
        bool primary;
    };

    /// Looking names up is most of the time that reading takes. In an open table of these, a short name is its own
    /// key, and costs one cache miss.
    struct NameSlot {
        std::uint64_t key = 0;
        Item item{};
        std::uint32_t length = 0;  // 0 in a free slot.
    };

    [[nodiscard]] std::size_t slot_of(std::string_view name, std::uint64_t key) const;
    void grow_name_table();
    Item add_item(std::string_view name, Multiplicity times, bool primary);
    void check_uses(std::span<const Use> uses) const;

    std::vector<ItemRecord> items_;
    std::vector<std::string> colours_{""};
    std::vector<NameSlot> name_table_;
    std::size_t named_count_ = 0;
    std::unordered_map<std::string, Colour> colour_named_;
    std::vector<Use> uses_;
    std::vector<std::uint32_t> starts_{0};
    std::vector<Cost> costs_;
    Cost total_cost_ = 0;
};

}  // namespace dlx
