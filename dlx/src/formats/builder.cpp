#include "formats/builder.hpp"

#include <algorithm>
#include <bit>

#include "formats/scanner.hpp"
#include "hash.hpp"

namespace dlx::formats {
namespace {

constexpr std::size_t short_name = sizeof(std::uint64_t);

std::uint64_t key_of(std::string_view name) {
    if (name.size() > short_name) return std::hash<std::string_view>()(name);
    std::uint64_t key = 0;
    for (const unsigned char letter : name) key = key << 8 | letter;
    return key;
}

}  // namespace

Builder::Slot& Builder::slot_for(std::string_view name, std::uint64_t key) {
    for (std::size_t probe = detail::mix(key);; ++probe) {
        Slot& slot = slots_[probe & (slots_.size() - 1)];
        if (slot.length == 0) return slot;
        if (slot.key != key || slot.length != name.size()) continue;
        if (name.size() <= short_name || problem().name(slot.item) == name) return slot;
    }
}

void Builder::index_names() {
    slots_.resize(std::bit_ceil(problem().item_count() * 3 / 2 + 2));
    for (std::size_t number = 0; number < problem().item_count(); ++number) {
        const auto item = static_cast<Item>(number);
        const std::string& name = problem().name(item);
        const std::uint64_t key = key_of(name);
        slot_for(name, key) = {key, item, static_cast<std::uint32_t>(name.size())};
    }
}

std::optional<Item> Builder::find(std::string_view name) {
    if (slots_.empty()) index_names();
    const Slot& slot = slot_for(name, key_of(name));
    return slot.length == 0 ? std::nullopt : std::optional(slot.item);
}

void Builder::add_use(std::string_view name, std::optional<std::string_view> colour) {
    const std::optional<Item> item = find(name);
    if (!item) throw Error("unknown item " + quote(name));
    uses_.emplace_back(*item, colour ? problem().add_colour(*colour) : Colour::none);
}

void Builder::end_option(std::size_t line, Cost cost) {
    problem().add_option(uses_, cost);
    // Every format declares its primary items first. Asking the problem about each item would cost a cache miss.
    while (primaries_ < problem().item_count() && problem().is_primary(static_cast<Item>(primaries_))) ++primaries_;
    if (std::ranges::none_of(uses_, [&](Use use) { return index(use.item) < primaries_; })) {
        warn(line, "this option has no primary item, so it is never chosen");
    }
    uses_.clear();
}

}  // namespace dlx::formats
