#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "common/random.hpp"
#include "dlx/on_demand.hpp"
#include "dlx/technique.hpp"

namespace dlx::detail {

/// Throws `Error` unless the option is fit to be listed under the item.
void check_listed(const Problem& items, Item item, const ListedOption& option);

/// The options of a `SharedPacking`, where the caller lists them on demand. It holds only those that are chosen and
/// those of the last scan, under numbers that it uses again. The arguments must outlive it.
class ListedOptions {
public:
    ListedOptions(const Problem& items, const OptionLister& list) : items_(items), list_(list) {}

    /// Offers the item's options to `is_enough`, in random order, until it returns true.
    template <class Visitor>
    void scan(Item item, Random& random, Visitor is_enough) {
        sample(item, random);
        for (const Option option : scanned_) {
            if (is_enough(option)) return;
        }
    }
    [[nodiscard]] static Ticks ticks_per_option() { return 60; }
    /// Of all the lists so far, which may be far longer than the part that a scan offers.
    [[nodiscard]] Ticks listing_ticks() const { return 20 * listed_; }

    [[nodiscard]] std::uint64_t id(Option option) const { return records_[index(option)].id; }
    [[nodiscard]] std::span<const Use> uses(Option option) const { return records_[index(option)].uses; }
    [[nodiscard]] Cost cost(Option option) const { return records_[index(option)].cost; }
    [[nodiscard]] std::uint8_t& is_chosen(Option option) { return records_[index(option)].is_chosen; }

    /// Gives an option of the last scan a number that lasts until it is released.
    Option keep(Option option);
    void release(Option option);

private:
    /// The first records are for a scan.
    static constexpr std::uint32_t window = 4096;

    struct Record {
        std::uint64_t id = 0;
        std::vector<Use> uses;
        Cost cost = 0;
        std::uint8_t is_chosen = 0;
    };

    void sample(Item item, Random& random);

    const Problem& items_;
    const OptionLister& list_;
    std::vector<Record> records_ = std::vector<Record>(window);
    std::uint64_t listed_ = 0;
    std::vector<Option> scanned_;
    std::vector<Option> released_;
    std::unordered_map<std::uint64_t, Option> kept_;
};

}  // namespace dlx::detail
