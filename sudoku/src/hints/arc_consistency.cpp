#include "hints/arc_consistency.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <utility>

namespace dlx::sudoku::hinting {
namespace {

/// The colours that each secondary item may still take.
class ColourDomains {
public:
    explicit ColourDomains(const Problem& problem) : problem_(problem), domains_(problem.item_count()) {}

    [[nodiscard]] bool allow(Option option) const {
        return std::ranges::all_of(problem_.uses(option), [&](Use use) {
            const Domain& domain = domains_[index(use.item)];
            return domain.empty() || (number_of(use) < domain.size() && domain[number_of(use)]);
        });
    }

    /// Heeds that one of these options, which are all allowed, must be chosen. Says whether that is news.
    bool revise(std::span<const Option> options) {
        bool has_changed = false;
        for (const Use use : problem_.uses(options.front())) {
            if (use.colour == Colour::none) continue;
            Domain supported = colours_of(use.item, options);
            if (supported.empty() || supported == domains_[index(use.item)]) continue;
            domains_[index(use.item)] = std::move(supported);
            has_changed = true;
        }
        return has_changed;
    }

private:
    /// By colour, up to the last that is in it. An empty one stands for every colour.
    using Domain = std::vector<bool>;

    static std::size_t number_of(Use use) { return static_cast<std::size_t>(use.colour); }

    [[nodiscard]] Domain colours_of(Item item, std::span<const Option> options) const {
        Domain domain;
        for (const Option option : options) {
            const std::span<const Use> uses = problem_.uses(option);
            const auto use = std::ranges::find(uses, item, &Use::item);
            if (use == uses.end()) return {};
            if (number_of(*use) >= domain.size()) domain.resize(number_of(*use) + 1);
            domain[number_of(*use)] = true;
        }
        return domain;
    }

    const Problem& problem_;
    std::vector<Domain> domains_;
};

/// The options of each item that must be covered.
std::vector<std::vector<Option>> choices_in(const Problem& problem) {
    std::vector<std::vector<Option>> options_of(problem.item_count());
    for (std::uint32_t option = 0; option < problem.option_count(); ++option) {
        for (const Use use : problem.uses(Option{option})) {
            if (problem.is_primary(use.item)) options_of[index(use.item)].push_back(Option{option});
        }
    }
    std::vector<std::vector<Option>> choices;
    for (std::uint32_t item = 0; item < problem.item_count(); ++item) {
        if (!problem.is_primary(Item{item}) || problem.multiplicity(Item{item}).low == 0) continue;
        choices.push_back(std::move(options_of[item]));
    }
    return choices;
}

}  // namespace

std::vector<Option> arc_consistent_among(const Problem& problem, std::span<const Option> options, Budget& budget) {
    ColourDomains domains(problem);
    const auto is_allowed = [&](Option option) { return domains.allow(option); };
    std::vector<std::vector<Option>> choices = choices_in(problem);
    // Passes go to and fro, so that news travels the length of a chain in one of them.
    for (bool has_changed = true; std::exchange(has_changed, false); std::ranges::reverse(choices)) {
        for (std::vector<Option>& choice : choices) {
            budget.poll(choice.size());
            std::erase_if(choice, std::not_fn(is_allowed));
            if (choice.empty()) return {};
            has_changed = domains.revise(choice) || has_changed;
        }
    }
    std::vector<Option> allowed;
    std::ranges::copy_if(options, std::back_inserter(allowed), is_allowed);
    return allowed;
}

}  // namespace dlx::sudoku::hinting
