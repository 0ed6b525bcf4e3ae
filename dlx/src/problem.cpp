#include "dlx/problem.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "hash.hpp"
#include "names.hpp"

namespace dlx {
namespace {

void check_name(std::string_view name) {
    if (name.size() > max_name_length) {
        throw Error("a name is longer than the limit of " + std::to_string(max_name_length) + " bytes");
    }
    for (const unsigned char letter : name) {
        if (letter <= ' ' || letter == 0x7F) throw Error("a name holds a blank or a control character");
    }
    if (name.find_first_of(":|") != std::string_view::npos) {
        throw Error("the name '" + std::string(name) + "' holds ':' or '|'");
    }
}

void check_limit(std::size_t wanted, std::size_t limit, const char* things) {
    if (wanted > limit) throw Error("the problem has more than the limit of " + std::to_string(limit) + " " + things);
}

std::optional<Item> repeated_item(std::span<const Use> uses) {
    constexpr std::size_t few = 24;
    if (uses.size() <= few) {
        for (std::size_t later = 1; later < uses.size(); ++later) {
            for (const Use& earlier : uses.first(later)) {
                if (earlier.item == uses[later].item) return earlier.item;
            }
        }
        return std::nullopt;
    }
    std::vector<Use> sorted(uses.begin(), uses.end());
    std::ranges::sort(sorted, {}, &Use::item);
    const auto repeat = std::ranges::adjacent_find(sorted, {}, &Use::item);
    return repeat == sorted.end() ? std::nullopt : std::optional(repeat->item);
}

constexpr std::size_t short_name = sizeof(std::uint64_t);

std::uint64_t key_of(std::string_view name) {
    if (name.size() > short_name) return std::hash<std::string_view>()(name);
    std::uint64_t key = 0;
    for (const unsigned char letter : name) key = key << 8 | letter;
    return key;
}

}  // namespace

// The slot that holds this name, or else the free one where it belongs.
std::size_t Problem::slot_of(std::string_view name, std::uint64_t key) const {
    for (std::size_t probe = detail::mix(key);; ++probe) {
        const std::size_t at = probe & (name_table_.size() - 1);
        const NameSlot& slot = name_table_[at];
        if (slot.length == 0) return at;
        if (slot.key != key || slot.length != name.size()) continue;
        if (name.size() <= short_name || items_[index(slot.item)].name == name) return at;
    }
}

void Problem::grow_name_table() {
    const std::size_t size = std::max<std::size_t>(64, 2 * name_table_.size());
    // No name is empty, so looking for that one finds a free slot.
    for (const NameSlot& slot : std::exchange(name_table_, std::vector<NameSlot>(size))) {
        if (slot.length > 0) name_table_[slot_of({}, slot.key)] = slot;
    }
}

Item Problem::add_primary(std::string_view name, Multiplicity times) {
    if (times.low > times.high || times.high == 0) {
        throw Error("an item cannot be held from " + std::to_string(times.low) + " to " + std::to_string(times.high) +
                    " times");
    }
    return add_item(name, times, true);
}

Item Problem::add_secondary(std::string_view name) { return add_item(name, {0, 1}, false); }

Item Problem::add_item(std::string_view name, Multiplicity times, bool primary) {
    check_name(name);
    check_limit(items_.size() + 1, max_items, "items");
    const auto item = static_cast<Item>(items_.size());
    if (find_item(name)) throw Error("there are two items named '" + std::string(name) + "'");
    if (!name.empty() && 3 * named_count_ >= 2 * name_table_.size()) grow_name_table();
    items_.push_back({std::string(name), times, primary});
    if (name.empty()) return item;
    const std::uint64_t key = key_of(name);
    name_table_[slot_of(name, key)] = {key, item, static_cast<std::uint32_t>(name.size())};
    ++named_count_;
    return item;
}

Colour Problem::add_colour(std::string_view name) {
    if (name.empty()) throw Error("a colour needs a name");
    check_name(name);
    const auto [entry, added] = colour_named_.try_emplace(std::string(name), static_cast<Colour>(colours_.size()));
    if (added) colours_.emplace_back(name);
    return entry->second;
}

void Problem::check_uses(std::span<const Use> uses) const {
    for (const auto [item, colour] : uses) {
        if (index(item) >= items_.size()) throw Error("there is no item number " + std::to_string(index(item)));
        if (colour == Colour::none) continue;
        if (static_cast<std::size_t>(colour) >= colours_.size()) throw Error("an option has an unknown colour");
        if (is_primary(item)) throw Error(detail::describe(*this, item) + " is primary, so it cannot have a colour");
    }
    if (const auto item = repeated_item(uses)) throw Error(detail::describe(*this, *item) + " is twice in one option");
}

Option Problem::add_option(std::span<const Use> uses, Cost cost) {
    check_limit(costs_.size() + 1, max_options, "options");
    check_limit(uses_.size() + uses.size(), max_uses, "items over all its options");
    check_uses(uses);
    if (const Cost allowed = max_total_cost - total_cost_; cost > allowed || cost < -allowed) {
        throw Error("the costs could overflow: their magnitudes add up to more than " + std::to_string(max_total_cost));
    }
    // `uses` may be one of our own options, which growing the storage in place would free.
    if (const std::size_t needed = uses_.size() + uses.size(); needed > uses_.capacity()) {
        std::vector<Use> grown;
        grown.reserve(2 * needed);
        grown.assign(uses_.begin(), uses_.end());
        grown.insert(grown.end(), uses.begin(), uses.end());
        uses_ = std::move(grown);
    } else {
        for (const Use use : uses) uses_.push_back(use);
    }
    starts_.push_back(static_cast<std::uint32_t>(uses_.size()));
    costs_.push_back(cost);
    total_cost_ += std::abs(cost);
    return static_cast<Option>(costs_.size() - 1);
}

std::optional<Item> Problem::find_item(std::string_view name) const {
    if (name.empty() || name_table_.empty()) return std::nullopt;
    const NameSlot& slot = name_table_[slot_of(name, key_of(name))];
    return slot.length == 0 ? std::nullopt : std::optional(slot.item);
}

std::uint64_t Problem::fingerprint() const {
    detail::Hash hash;
    hash.add(items_.size());
    for (const ItemRecord& item : items_) {
        hash.add(item.primary ? std::uint64_t{item.times.low} << 32 | item.times.high : 0);
    }
    for (const std::uint32_t start : starts_) hash.add(start);
    for (const auto [item, colour] : uses_) hash.add(static_cast<std::uint64_t>(colour) << 32 | index(item));
    for (const Cost cost : costs_) hash.add(static_cast<std::uint64_t>(cost));
    return hash.value();
}

}  // namespace dlx
