#include "techniques/arguments/narrow.hpp"

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "engine/residual.hpp"

namespace dlx::arguments {
namespace {

/// Adds an option of another problem, and the colours up to those that it gives.
class OptionCopier {
public:
    explicit OptionCopier(Problem& target) : target_(target) {}

    void add(std::span<const Use> uses) {
        for (const Use use : uses) {
            while (last_ < use.colour) last_ = target_.add_colour(std::to_string(static_cast<std::uint32_t>(last_)));
        }
        target_.add_option(uses);
    }

private:
    Problem& target_;
    Colour last_ = Colour::none;
};

/// What the forced options leave of an item.
struct Remainder {
    Multiplicity times;
    Colour colour = Colour::none;

    [[nodiscard]] bool admits(Use use) const {
        return times.high > 0 || (use.colour != Colour::none && use.colour == colour);
    }
    void take(Use use) {
        times = {std::max(times.low, 1U) - 1, std::max(times.high, 1U) - 1};
        colour = use.colour;
    }
};

}  // namespace

std::variant<Problem, Clash> narrowed(const Problem& problem, const Settings& settings) {
    std::vector<Remainder> left;
    for (std::uint32_t item = 0; item < problem.item_count(); ++item)
        left.push_back({problem.multiplicity(Item{item})});
    const auto fits = [&](Use use) { return left[index(use.item)].admits(use); };
    const auto is_primary = [&](Use use) { return problem.is_primary(use.item); };
    enum Standing : std::uint8_t { barred, open, forced };
    std::vector<Standing> standings(problem.option_count(), barred);
    for (const Option option : detail::whole(problem).options) standings[index(option)] = open;
    for (const Option option : settings.forbidden) standings[index(option)] = barred;
    for (const Option option : settings.forced) {
        if (standings[index(option)] == forced) continue;
        const std::span<const Use> uses = problem.uses(option);
        if (std::ranges::none_of(uses, is_primary)) return Clash{Clash::no_primary_item, option};
        if (const auto use = std::ranges::find_if_not(uses, fits); use != uses.end())
            return Clash{Clash::no_room, option, use->item};
        if (standings[index(option)] == barred) return Clash{Clash::forbidden, option};
        standings[index(option)] = forced;
        for (const Use use : uses) left[index(use.item)].take(use);
    }

    Problem rest;
    for (std::uint32_t item = 0; item < left.size(); ++item) {
        const Multiplicity times = left[item].times;
        problem.is_primary(Item{item}) && times.high > 0 ? rest.add_primary(times) : rest.add_secondary();
    }
    OptionCopier copier(rest);
    std::vector<Use> uses;
    for (std::uint32_t number = 0; number < standings.size(); ++number) {
        if (standings[number] != open || !std::ranges::all_of(problem.uses(Option{number}), fits)) continue;
        uses.clear();
        for (const Use use : problem.uses(Option{number})) {
            if (left[index(use.item)].times.high > 0) uses.push_back(use);
        }
        copier.add(uses);
    }
    return rest;
}

Problem relaxed(const Problem& problem, std::span<const Item> required) {
    std::vector<bool> is_required(problem.item_count());
    for (const Item item : required) is_required[index(item)] = true;
    Problem rest;
    for (std::uint32_t item = 0; item < is_required.size(); ++item) {
        const auto [low, high] = problem.multiplicity(Item{item});
        const Multiplicity times{is_required[item] ? low : 0, high};
        times == Multiplicity{0, 1} ? rest.add_secondary() : rest.add_primary(times);
    }
    OptionCopier copier(rest);
    for (std::uint32_t number = 0; number < problem.option_count(); ++number) {
        const std::span<const Use> uses = problem.uses(Option{number});
        if (std::ranges::any_of(uses, [&](Use use) { return is_required[index(use.item)]; })) copier.add(uses);
    }
    return rest;
}

}  // namespace dlx::arguments
