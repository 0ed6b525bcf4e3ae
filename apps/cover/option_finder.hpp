#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "dlx/problem.hpp"

namespace dlx::app {

/// Finds options from the way in which they are printed. The problem must outlive it.
class OptionFinder {
public:
    explicit OptionFinder(const Problem& problem);

    /// The options with just these items and colours, in any order, and this cost if one is given. Identical
    /// options make it several. The result lasts as long as the finder.
    const std::vector<Option>& find(std::string_view text);

private:
    [[nodiscard]] std::vector<Option> search(std::string_view text) const;

    const Problem& problem_;
    std::unordered_multimap<std::size_t, Option> by_items_;
    std::unordered_map<std::string, std::vector<Option>> found_;  // A list of solutions repeats its lines.
};

}  // namespace dlx::app
