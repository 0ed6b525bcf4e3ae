#pragma once

#include <cstddef>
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

    /// Adds primary items named from "1".
    void add_numbered_items(std::size_t count, Multiplicity times = {});

    void add_use(Use use) { uses_.push_back(use); }
    void add_use(std::string_view name, std::optional<std::string_view> colour);
    void end_option(std::size_t line, Cost cost = 0);

    void warn(std::size_t line, std::string cause) { result_.warnings.push_back({line, std::move(cause)}); }

    [[nodiscard]] ReadResult finish() { return std::move(result_); }

private:
    ReadResult result_;
    std::vector<Use> uses_;
    std::size_t primaries_ = 0;
};

}  // namespace dlx::formats
