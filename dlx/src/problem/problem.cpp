#include "dlx/problem.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "common/decimal.hpp"
#include "common/hash.hpp"
#include "common/text.hpp"
#include "problem/describe.hpp"
#include "problem/name_table.hpp"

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
        throw Error("the name " + quote(name) + " holds ':' or '|'");
    }
}

void check_limit(std::size_t wanted, std::size_t limit, const char* things) {
    if (wanted > limit) throw Error("the problem has more than the limit of " + std::to_string(limit) + " " + things);
}

void check_times(Multiplicity times) {
    if (times.low <= times.high) return;
    throw Error("an item cannot be held from " + std::to_string(times.low) + " to " + std::to_string(times.high) +
                " times");
}

[[noreturn]] void refuse_costs(unsigned decimals) {
    throw Error("the costs could overflow: their magnitudes add up to more than " +
                Decimal{max_total_cost, decimals}.text() +
                (decimals > 0 ? ", the limit with " + std::to_string(decimals) + " decimals; round them" : ""));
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

/// Grows a vector now, so that appending to it later cannot fail.
template <class Element>
void make_room(std::vector<Element>& elements, std::size_t more) {
    if (elements.size() + more > elements.capacity()) elements.reserve(2 * (elements.size() + more));
}

}  // namespace

struct Problem::Names {
    detail::NameTable items;
    detail::NameTable colours;

    static const Names& of(const Problem& problem) {
        static const Names none;
        return problem.names_ ? *problem.names_ : none;
    }
    static Names& to_change(Problem& problem) {
        if (!problem.names_) problem.names_ = std::make_unique<Names>();
        return *problem.names_;
    }
};

Problem::Problem() noexcept = default;
Problem::Problem(Problem&& other) noexcept { swap(other); }
Problem::~Problem() = default;

Problem::Problem(const Problem& other)
    : items_(other.items_),
      uses_(other.uses_),
      starts_(other.starts_),
      costs_(other.costs_),
      total_cost_(other.total_cost_),
      cost_decimals_(other.cost_decimals_),
      names_(other.names_ ? std::make_unique<Names>(*other.names_) : nullptr) {}

Problem& Problem::operator=(Problem other) noexcept {
    swap(other);
    return *this;
}

void Problem::swap(Problem& other) noexcept {
    std::swap(items_, other.items_);
    std::swap(uses_, other.uses_);
    std::swap(starts_, other.starts_);
    std::swap(costs_, other.costs_);
    std::swap(total_cost_, other.total_cost_);
    std::swap(cost_decimals_, other.cost_decimals_);
    std::swap(names_, other.names_);
}

Item Problem::add_secondary(std::string_view name) { return add_item(name, {0, 1}, false); }

Item Problem::add_item(std::string_view name, Multiplicity times, bool primary) {
    check_times(times);
    check_name(name);
    check_limit(items_.size() + 1, max_items, "items");
    if (find_item(name)) throw Error("there are two items named " + quote(name));
    const auto number = static_cast<std::uint32_t>(items_.size());
    make_room(items_, 1);
    if (!name.empty()) Names::to_change(*this).items.add(number, std::string(name));
    items_.push_back({times, primary});
    return Item{number};
}

Colour Problem::add_colour(std::string_view name) {
    if (const auto known = Names::of(*this).colours.find(name)) return Colour{*known};
    if (name.empty()) throw Error("a colour needs a name");
    check_name(name);
    detail::NameTable& colours = Names::to_change(*this).colours;
    const auto number = static_cast<std::uint32_t>(std::max<std::size_t>(colours.end(), 1));
    check_limit(number, max_uses, "colours");
    colours.add(number, std::string(name));
    return Colour{number};
}

void Problem::check_uses(std::span<const Use> uses) const {
    for (const auto [item, colour] : uses) {
        if (index(item) >= items_.size()) throw Error("there is no item number " + std::to_string(index(item)));
        if (colour == Colour::none) continue;
        if (static_cast<std::size_t>(colour) >= Names::of(*this).colours.end())
            throw Error("an option has an unknown colour");
        if (is_primary(item)) throw Error(detail::describe(*this, item) + " is primary, so it cannot have a colour");
    }
    if (const auto item = repeated_item(uses)) throw Error(detail::describe(*this, *item) + " is twice in one option");
}

Option Problem::add_option(std::span<const Use> uses, Cost cost) {
    check_limit(costs_.size() + 1, max_options, "options");
    check_limit(uses_.size() + uses.size(), max_uses, "items over all its options");
    check_uses(uses);
    if (const Cost allowed = max_total_cost - total_cost_; cost > allowed || cost < -allowed)
        refuse_costs(cost_decimals_);
    make_room(starts_, 2);
    make_room(costs_, 1);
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
    if (starts_.empty()) starts_.push_back(0);
    starts_.push_back(static_cast<std::uint32_t>(uses_.size()));
    costs_.push_back(cost);
    total_cost_ += std::abs(cost);
    return static_cast<Option>(costs_.size() - 1);
}

void Problem::set_multiplicity(Item item, Multiplicity times) {
    const Use use(item);
    check_uses({&use, 1});
    if (!is_primary(item)) throw Error(detail::describe(*this, item) + " is secondary, so it has no multiplicity");
    check_times(times);
    items_[index(item)].times = times;
}

void Problem::set_cost_decimals(unsigned decimals) {
    check_limit(decimals, max_cost_decimals, "decimals in its costs");
    if (decimals < cost_decimals_) throw Error("the costs cannot have fewer decimals than before");
    const Cost factor = power_of_ten(decimals - cost_decimals_);
    if (total_cost_ > max_total_cost / factor) refuse_costs(decimals);
    for (Cost& cost : costs_) cost *= factor;
    total_cost_ *= factor;
    cost_decimals_ = decimals;
}

const std::string& Problem::name(Item item) const { return Names::of(*this).items.name(index(item)); }

const std::string& Problem::name(Colour colour) const {
    return Names::of(*this).colours.name(static_cast<std::size_t>(colour));
}

std::optional<Item> Problem::find_item(std::string_view name) const {
    const std::optional<std::uint32_t> number = Names::of(*this).items.find(name);
    return number ? std::optional(Item{*number}) : std::nullopt;
}

std::uint64_t Problem::fingerprint() const {
    Hash hash;
    hash.add(items_.size());
    for (const ItemRecord& item : items_) {
        // 0 stands for a secondary item, so {0, 0} takes a pair that no item can have.
        const auto [low, high] = item.times.high == 0 ? Multiplicity{1, 0} : item.times;
        hash.add(item.primary ? std::uint64_t{low} << 32 | high : 0);
    }
    if (starts_.empty()) hash.add(0);
    for (const std::uint32_t start : starts_) hash.add(start);
    for (const auto [item, colour] : uses_) hash.add(static_cast<std::uint64_t>(colour) << 32 | index(item));
    for (const Cost cost : costs_) hash.add(static_cast<std::uint64_t>(cost));
    if (cost_decimals_ > 0) hash.add(cost_decimals_);
    return hash.value();
}

}  // namespace dlx
