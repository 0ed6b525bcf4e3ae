#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace dlx::detail {

/// Distinct names for some of the numbers from 0 up.
///
/// Looking names up is most of the time that reading takes. In this open table a short name is its own key, and costs
/// one cache miss.
class NameTable {
public:
    /// Empty for a number without a name.
    [[nodiscard]] const std::string& name(std::size_t number) const;
    [[nodiscard]] std::optional<std::uint32_t> find(std::string_view name) const;
    /// One past the highest number that has a name.
    [[nodiscard]] std::size_t end() const { return names_.size(); }

    /// Takes a number from `end()` up, and a name that is new and not empty. If it throws, it has added nothing.
    void add(std::uint32_t number, std::string name);

private:
    struct Slot {
        std::uint64_t key = 0;
        std::uint32_t number = 0;
        std::uint32_t length = 0;  // 0 in a free slot.
    };

    [[nodiscard]] std::size_t slot_of(std::string_view name, std::uint64_t key) const;
    void grow();

    std::vector<std::string> names_;
    std::vector<Slot> slots_;
    std::size_t used_slots_ = 0;
};

}  // namespace dlx::detail
