#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "model/prepared.hpp"

namespace dlx::modelling {

/// A model as items and options. Each variable is a primary item, with an option for each value. One that a table
/// mentions is a secondary item as well, with a colour for each value. Anything here may throw `TooLarge`.
class Options final : public Tables {
public:
    /// Throws an `Error` that names the constraint which is too large.
    static Problem of(const Prepared& model);

    /// The items of a constraint are numbered, from `number` on if that is higher than the last.
    Item add_primary(Multiplicity times = {}, Value number = 0);
    Item add_secondary();
    Colour colour_of(Value value);
    /// The option of this value, if the variable has it, holds the item too.
    void add_use(Var var, Value value, Use use);
    void add_option(std::span<const Use> uses);
    Var add_helper(std::vector<Value> values) override;
    void add_table(const Vars& vars, Values rows) override;

private:
    explicit Options(const Prepared& model);

    std::string unused_name(std::string name) const;
    std::string next_name(Value number);
    Item colour_item(Var var);
    void make_room(std::size_t uses) const;
    Problem finish();

    const Prepared& model_;
    Problem problem_;
    bool is_named_;
    std::string prefix_;
    std::map<std::string, Value> last_numbers_;

    std::vector<std::optional<Item>> colour_items_;
    std::vector<Colour> small_colours_;
    std::map<Value, Colour> other_colours_;
    std::vector<std::pair<Option, Use>> value_uses_;
    std::vector<Use> uses_;  // Of the other options, end to end.
    std::vector<std::size_t> ends_{0};
};

}  // namespace dlx::modelling
