#include "techniques/relaxation/formulation.hpp"

#include <algorithm>
#include <cstddef>
#include <span>
#include <tuple>
#include <utility>

#include "problem/lists.hpp"

namespace dlx::detail::lp {
namespace {

class Formulator {
public:
    Formulator(const Problem& problem, const Objective& objective, const Residual& left)
        : problem_(problem),
          holders_(holders_of(problem, left.options)),
          allowed_(problem.item_count()),
          shared_(problem.item_count()) {
        for (std::uint32_t item = 0; item < allowed_.size(); ++item)
            allowed_[item] = {0, problem.is_primary(Item{item}) ? Multiplicity::any : 1};
        for (const auto [item, need, room] : left.items) allowed_[index(item)] = {need, room};
        made_.columns.assign(problem.option_count(), no_variable);
        for (const Option option : left.options)
            made_.columns[index(option)] = made_.program.add_column(objective.cost(option), 1);
    }

    Formulation finish() && {
        std::vector<std::pair<Item, std::size_t>> own_rows;
        for (std::uint32_t number = 0; number < allowed_.size(); ++number) {
            const Item item{number};
            const auto is_coloured = [&](Option option) { return colour_of(option, item) != Colour::none; };
            if (!problem_.is_primary(item) && std::ranges::any_of(holders_[number], is_coloured)) {
                add_colours(item);
            } else if (allowed_[number].low > 0 || allowed_[number].high <= holders_[number].size()) {
                own_rows.emplace_back(item, rows_.size());
                add_count(item);
            }
        }
        for (Row& row : rows_) made_.program.add_row(std::move(row));
        made_.sums.assign(allowed_.size(), no_variable);
        for (const auto& [item, row] : own_rows) made_.sums[index(item)] = made_.program.sum_of(row);
        return std::move(made_);
    }

private:
    /// An option that colours the item at hand, in a group of options that exclude each other.
    struct Member {
        Colour colour;
        /// Whether every solution has one of the group.
        bool is_complete;
        std::size_t group;
        Variable column;

        [[nodiscard]] auto key() const { return std::tuple(colour, !is_complete, group, column); }
    };

    [[nodiscard]] Colour colour_of(Option option, Item item) const {
        return std::ranges::find(problem_.uses(option), item, &Use::item)->colour;
    }

    void add_count(Item item) {
        Row& row = rows_.emplace_back();
        for (const Option option : holders_[index(item)]) row.terms.push_back({made_.columns[index(option)], 1});
        const auto options = static_cast<std::uint32_t>(row.terms.size());
        const std::uint32_t low = std::min(allowed_[index(item)].low, options + 1);
        const std::uint32_t most = std::max(low, std::min(allowed_[index(item)].high, options));
        row.sum = {static_cast<std::int32_t>(low), static_cast<std::int32_t>(most)};
    }

    /// An option joins each complete group that it can, or else the largest other one. Counts the complete groups.
    std::size_t list_members(Item item, std::vector<Member>& members, Row& choice) {
        std::vector<std::pair<Option, Colour>> coloured;
        for (const Option option : holders_[index(item)]) {
            const Colour colour = colour_of(option, item);
            if (colour == Colour::none) choice.terms.push_back({made_.columns[index(option)], 1});
            if (colour != Colour::none) coloured.emplace_back(option, colour);
        }
        for (const auto& [option, colour] : coloured) {
            for (const Use use : problem_.uses(option))
                shared_[index(use.item)] += problem_.is_primary(use.item) && allowed_[index(use.item)].high == 1;
        }
        std::size_t complete = 0;
        for (const auto& [option, colour] : coloured) {
            const std::size_t before = members.size();
            Member other{colour, false, allowed_.size() + index(option), made_.columns[index(option)]};
            std::size_t largest = 0;
            for (const Use use : problem_.uses(option)) {
                const std::size_t group = index(use.item);
                if (shared_[group] == holders_[group].size() && allowed_[group].low == 1) {
                    members.push_back({colour, true, group, other.column});
                    complete += option == holders_[group].front() ? 1 : 0;
                }
                if (shared_[group] > largest) largest = shared_[other.group = group];
            }
            if (members.size() == before) members.push_back(other);
        }
        for (const auto& [option, colour] : coloured) {
            for (const Use use : problem_.uses(option)) shared_[index(use.item)] = 0;
        }
        std::ranges::sort(members, {}, &Member::key);
        return complete;
    }

    void add_colours(Item item) {
        std::vector<Member> members;
        Row choice{{}, {0, 1}};
        const std::size_t complete = list_members(item, members, choice);
        const bool has_uncoloured = !choice.terms.empty();
        for (auto from = members.begin(); from != members.end();) {
            const auto to = std::find_if(from, members.end(), [&](Member next) { return next.colour != from->colour; });
            add_colour({from, to}, complete, choice);
            from = to;
        }
        std::ranges::sort(choice.terms, {}, &Term::index);
        // A complete group has one colour already.
        if (complete == 0 || has_uncoloured) rows_.push_back(std::move(choice));
    }

    /// Adds the rows of one colour, and to `choice` the terms that say whether the item has it.
    void add_colour(std::span<const Member> members, std::size_t complete, Row& choice) {
        std::vector<Row> groups;
        std::size_t complete_here = 0;
        for (std::size_t at = 0; at < members.size(); ++at) {
            if (at == 0 || members[at].group != members[at - 1].group) {
                groups.push_back({{}, {members[at].is_complete ? 0 : -1, 0}});
                complete_here += members[at].is_complete ? 1 : 0;
            }
            groups.back().terms.push_back({members[at].column, 1});
        }
        if (complete_here < complete) {
            // Some complete group never gives this colour.
            for (Row& group : groups) rows_.push_back({std::move(group.terms), {0, 0}});
            return;
        }
        // A group can stand in for the colour's column, where that makes the rows no longer.
        std::vector<Term> has_it;
        if (groups.size() == 1 || (complete > 0 && (groups.size() == 2 || groups[0].terms.size() == 1))) {
            has_it = std::move(groups[0].terms);
            groups.erase(groups.begin());
        } else {
            has_it.push_back({made_.program.add_column(0, 1), 1});
        }
        choice.terms.insert(choice.terms.end(), has_it.begin(), has_it.end());
        for (Row& group : groups) rows_.push_back({difference(group.terms, has_it), group.sum});
    }

    const Problem& problem_;
    FlatLists<Option> holders_;
    std::vector<Multiplicity> allowed_;
    /// By item with room for one: how many of its options colour the item at hand.
    std::vector<std::uint32_t> shared_;
    std::vector<Row> rows_;
    Formulation made_;
};

}  // namespace

Formulation formulate(const Problem& problem, const Objective& objective, const Residual& left) {
    return Formulator(problem, objective, left).finish();
}

}  // namespace dlx::detail::lp
