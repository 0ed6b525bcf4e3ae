#include "techniques/local_search/listed_options.hpp"

#include <algorithm>
#include <string>

#include "problem/describe.hpp"

namespace dlx::detail {

void check_listed(const Problem& items, Item item, const ListedOption& option) {
    const auto refuse = [&](const std::string& cause) { throw Error("option " + std::to_string(option.id) + cause); };
    if (option.cost < 0) refuse(" has a negative cost");
    for (auto use = option.uses.begin(); use != option.uses.end(); ++use) {
        if (index(use->item) >= items.item_count()) refuse(" holds an unknown item");
        if (use->colour != Colour::none && items.is_primary(use->item)) refuse(" gives a colour to a primary item");
        const auto is_same = [&](Use other) { return other.item == use->item; };
        if (std::any_of(option.uses.begin(), use, is_same)) refuse(" holds " + describe(items, use->item) + " twice");
    }
    if (std::ranges::count(option.uses, item, &Use::item) == 0) {
        refuse(" is listed under " + describe(items, item) + ", which it does not hold");
    }
}

/// Reservoir sampling, which leaves out the options that are chosen or never can be.
void ListedOptions::sample(Item item, Random& random) {
    std::uint64_t seen = 0;
    list_(item, [&](const ListedOption& option) {
        check_listed(items_, item, option);
        ++listed_;
        const auto is_barred = [&](Use use) { return items_.multiplicity(use.item).high == 0; };
        if (kept_.contains(option.id) || std::ranges::any_of(option.uses, is_barred)) return;
        const std::uint64_t place = seen < window ? seen : random.next() % (seen + 1);
        ++seen;
        if (place >= window) return;
        Record& record = records_[place];
        record.id = option.id;
        record.uses.assign(option.uses.begin(), option.uses.end());
        record.cost = option.cost;
    });
    scanned_.clear();
    while (scanned_.size() < std::min<std::uint64_t>(seen, window))
        scanned_.push_back(static_cast<Option>(scanned_.size()));
    random.shuffle(scanned_);
}

Option ListedOptions::keep(Option option) {
    if (released_.empty()) {
        released_.push_back(static_cast<Option>(records_.size()));
        records_.emplace_back();
    }
    const Option kept = released_.back();
    released_.pop_back();
    records_[index(kept)] = records_[index(option)];
    kept_.emplace(id(kept), kept);
    return kept;
}

void ListedOptions::release(Option option) {
    kept_.erase(id(option));
    released_.push_back(option);
}

}  // namespace dlx::detail
