#include <algorithm>
#include <map>

#include "model/clauses.hpp"
#include "model/constraints/constraints.hpp"
#include "model/network.hpp"
#include "model/options.hpp"

namespace dlx::modelling {
namespace {

bool may_share(const std::vector<Colour>& colours, std::size_t one, std::size_t other) {
    return one == other || (colours[one] != Colour::none && colours[one] == colours[other]);
}

class ColourFilter final : public Propagator {
public:
    ColourFilter(const Vars& vars, const std::vector<Colour>& colours)
        : Propagator(vars, 10 + vars.size()), colours_(colours) {
        is_idempotent = true;
    }

    bool propagate(Network& network) override {
        const std::size_t chosen =
            std::ranges::find_if(scope, [&](Var var) { return network.bits(var) == only(1); }) - scope.begin();
        for (std::size_t at = 0; chosen < scope.size() && at < scope.size(); ++at) {
            if (!may_share(colours_, chosen, at) && !network.narrow(scope[at], only(0))) return false;
        }
        return true;
    }

private:
    const std::vector<Colour>& colours_;
};

class SecondaryItem final : public Condition {
public:
    SecondaryItem(Vars options, std::vector<Colour> colours)
        : Condition(std::move(options)), colours_(std::move(colours)) {}

    [[nodiscard]] bool holds(Values values) const override {
        const std::size_t chosen =
            std::ranges::find_if(scope, [&](Var var) { return values[var] == 1; }) - scope.begin();
        for (std::size_t at = chosen; at < scope.size(); ++at) {
            if (values[scope[at]] == 1 && !may_share(colours_, chosen, at)) return false;
        }
        return true;
    }

    void add_propagators(Network& network) const override {
        network.add(std::make_unique<ColourFilter>(scope, colours_));
    }

    void add_clauses(Clauses& clauses) const override {
        std::vector<Literal> rivals;
        std::map<Colour, Literal> has_colour;
        for (std::size_t at = 0; at < scope.size(); ++at) {
            const Literal is_chosen = clauses.equals(scope[at], 1);
            if (colours_[at] == Colour::none) {
                rivals.push_back(is_chosen);
                continue;
            }
            if (!has_colour.contains(colours_[at]))
                has_colour[colours_[at]] = rivals.emplace_back(clauses.add_literal());
            clauses.add({negation(is_chosen), has_colour[colours_[at]]});
        }
        clauses.add_count(std::move(rivals), 0, 1);
    }

    void add_options(Options& options) const override {
        const Item item = options.add_secondary();
        for (std::size_t at = 0; at < scope.size(); ++at) {
            const Colour colour = colours_[at];
            options.add_use(scope[at], 1,
                            {item, colour == Colour::none ? colour : options.colour_of(static_cast<Value>(colour))});
        }
    }

private:
    std::vector<Colour> colours_;
};

}  // namespace

SharedCondition secondary_item(Vars options, std::vector<Colour> colours) {
    return std::make_shared<SecondaryItem>(std::move(options), std::move(colours));
}

}  // namespace dlx::modelling
