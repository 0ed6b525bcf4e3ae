#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/decimal.hpp"
#include "dlx/formats.hpp"

namespace dlx::formats {

/// The cost that `figure` spells. If there is none, the error quotes the `word` that holds it, and gives `examples`.
Decimal read_cost(std::string_view figure, std::string_view word, const char* examples = "5 or 2.75");

/// What the readers share: putting options together, item by item, once all items are declared.
class Builder {
public:
    explicit Builder(Format format) { result_.format = format; }

    [[nodiscard]] Problem& problem() { return result_.problem; }

    /// Adds primary items named from "1".
    void add_numbered_items(std::size_t count, Multiplicity times = {});

    void add_use(Use use) { uses_.push_back(use); }
    void add_use(std::string_view name, std::optional<std::string_view> colour);
    /// Adds to the option's cost.
    void add_cost(Decimal cost);
    /// If its cost has more decimals than any before, all costs are scaled.
    void end_option(std::size_t line);

    void warn(std::size_t line, std::string cause) { result_.warnings.push_back({line, std::move(cause)}); }

    [[nodiscard]] ReadResult finish() { return std::move(result_); }

private:
    ReadResult result_;
    std::vector<Use> uses_;
    Decimal cost_;
    std::size_t primaries_ = 0;
};

}  // namespace dlx::formats
