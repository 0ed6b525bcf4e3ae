#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/hash.hpp"
#include "model/condition.hpp"

namespace dlx::modelling {

struct Rows;

/// All that a `Model` has been told.
struct Record {
    /// A constraint.
    struct Entry {
        const char* kind;
        /// An item has none, since options may still be added to it.
        SharedCondition condition;
        Item item = {};
        std::string name = {};
        /// Whether it holds only as a part of an `any_of`.
        bool is_alternative = false;
        bool has_price = false;
    };

    [[nodiscard]] std::string variable_name(Var var) const;
    /// The objective comes after the last constraint.
    [[nodiscard]] std::string name_of(std::size_t constraint) const;
    /// By constraint. Null for one that is only an alternative.
    [[nodiscard]] std::vector<SharedCondition> conditions() const;
    [[nodiscard]] Cost cost_of(Var var, std::size_t rank) const {
        return var < costs.size() && !costs[var].empty() ? costs[var][rank] : 0;
    }

    Domains domains;
    std::vector<Entry> entries;
    /// These two are by variable, and end at the last one that has any. Costs are by rank.
    std::vector<std::string> names;
    std::vector<std::vector<Cost>> costs;
    double cost_magnitude = 0;

    /// The items and options, and the variable of each option.
    Problem cover;
    Vars option_vars;

    /// The rows of large tables, by their hash.
    std::map<std::uint64_t, std::shared_ptr<const Rows>> shared_rows;
    std::size_t size = 0;
    /// Of everything that decides the solutions. Checkpoints carry it.
    Hash hash;
};

}  // namespace dlx::modelling
