#include "dlx/verify.hpp"

#include <algorithm>
#include <vector>

#include "dlx/formats.hpp"
#include "problem/describe.hpp"

namespace dlx {
namespace {

std::string quote(const Problem& problem, Option option) { return "'" + write_option(problem, option) + "'"; }

std::string times(std::size_t number) {
    if (number == 1) return "once";
    return number == 2 ? "twice" : std::to_string(number) + " times";
}

std::optional<std::string> verify_options(const Problem& problem, std::span<const Option> options) {
    std::vector<bool> chosen(problem.option_count());
    for (const Option option : options) {
        if (index(option) >= chosen.size()) return "there is no option number " + std::to_string(index(option));
        if (chosen[index(option)]) return "the option " + quote(problem, option) + " is chosen twice";
        chosen[index(option)] = true;
        if (std::ranges::none_of(problem.uses(option), [&](Use use) { return problem.is_primary(use.item); })) {
            return "the option " + quote(problem, option) + " has no primary item";
        }
    }
    return std::nullopt;
}

std::optional<std::string> verify_times(const Problem& problem, Item item, std::size_t held) {
    const auto [low, high] = problem.multiplicity(item);
    if (!problem.is_primary(item) || (low <= held && held <= high)) return std::nullopt;
    if (held == 0) return detail::describe(problem, item) + " is not covered";
    return detail::describe(problem, item) + " is covered " + times(held) + ", but needs to be covered " +
           (low == high                 ? times(low)
            : high == Multiplicity::any ? "at least " + times(low)
                                        : std::to_string(low) + " to " + std::to_string(high) + " times");
}

}  // namespace

std::optional<std::string> verify(const Problem& problem, std::span<const Option> options) {
    if (auto fault = verify_options(problem, options)) return fault;

    struct Holding {
        std::size_t times = 0;
        Option last{};
        Colour colour{};
    };
    std::vector<Holding> holdings(problem.item_count());
    for (const Option option : options) {
        for (const auto [item, colour] : problem.uses(option)) {
            Holding& holding = holdings[index(item)];
            const bool shared = colour != Colour::none && colour == holding.colour;
            if (holding.times > 0 && problem.multiplicity(item).high == 1 && !shared) {
                return "the options " + quote(problem, holding.last) + " and " + quote(problem, option) + " clash on " +
                       detail::describe(problem, item);
            }
            holding = {holding.times + 1, option, colour};
        }
    }
    for (std::size_t number = 0; number < holdings.size(); ++number) {
        if (auto fault = verify_times(problem, static_cast<Item>(number), holdings[number].times)) return fault;
    }
    return std::nullopt;
}

}  // namespace dlx
