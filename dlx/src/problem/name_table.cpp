#include "problem/name_table.hpp"

#include <algorithm>
#include <utility>

#include "common/hash.hpp"

namespace dlx::detail {
namespace {

constexpr std::size_t short_name = sizeof(std::uint64_t);

std::uint64_t key_of(std::string_view name) {
    if (name.size() > short_name) return std::hash<std::string_view>()(name);
    std::uint64_t key = 0;
    for (const unsigned char letter : name) key = key << 8 | letter;
    return key;
}

}  // namespace

const std::string& NameTable::name(std::size_t number) const {
    static const std::string none;
    return number < names_.size() ? names_[number] : none;
}

std::optional<std::uint32_t> NameTable::find(std::string_view name) const {
    if (slots_.empty()) return std::nullopt;
    const Slot& slot = slots_[slot_of(name, key_of(name))];
    return slot.length == 0 ? std::nullopt : std::optional(slot.number);
}

void NameTable::add(std::uint32_t number, std::string name) {
    if (3 * used_slots_ >= 2 * slots_.size()) grow();
    names_.resize(number + 1);
    const std::uint64_t key = key_of(name);
    slots_[slot_of(name, key)] = {key, number, static_cast<std::uint32_t>(name.size())};
    ++used_slots_;
    names_.back() = std::move(name);
}

// The slot that holds this name, or else the free one where it belongs.
std::size_t NameTable::slot_of(std::string_view name, std::uint64_t key) const {
    for (std::size_t probe = mix(key);; ++probe) {
        const std::size_t at = probe & (slots_.size() - 1);
        const Slot& slot = slots_[at];
        if (slot.length == 0) return at;
        if (slot.key != key || slot.length != name.size()) continue;
        if (name.size() <= short_name || names_[slot.number] == name) return at;
    }
}

void NameTable::grow() {
    const std::size_t size = std::max<std::size_t>(64, 2 * slots_.size());
    // No name is empty, so looking for that one finds a free slot.
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(size))) {
        if (slot.length > 0) slots_[slot_of({}, slot.key)] = slot;
    }
}

}  // namespace dlx::detail
