#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "dlx/formats.hpp"

namespace dlx::formats {

/// What the readers share: putting options together, item by item, once all items are declared.
class Builder {
public:
    explicit Builder(Format format) { result_.format = format; }

    [[nodiscard]] Problem& problem() { return result_.problem; }

    /// No item may be added after the first call.
    [[nodiscard]] std::optional<Item> find(std::string_view name);

    void add_use(Item item) { uses_.emplace_back(item); }
    void add_use(std::string_view name, std::optional<std::string_view> colour);
    void end_option(std::size_t line, Cost cost = 0);

    void warn(std::size_t line, std::string cause) { result_.warnings.push_back({line, std::move(cause)}); }

    [[nodiscard]] ReadResult finish() { return std::move(result_); }

private:
    /// Looking names up is most of the time that reading takes. In this open table, unlike the problem's own map,
    /// a short name costs one cache miss, since it is its own key.
    struct Slot {
        std::uint64_t key = 0;
        Item item{};
        std::uint32_t length = 0;  // Of the name; 0 in a free slot.
    };

    void index_names();
    Slot& slot_for(std::string_view name, std::uint64_t key);

    ReadResult result_;
    std::vector<Use> uses_;
    std::vector<Slot> slots_;
    std::size_t primaries_ = 0;
};

}  // namespace dlx::formats
