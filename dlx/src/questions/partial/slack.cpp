#include "questions/partial/slack.hpp"

#include <algorithm>
#include <string>

#include "problem/describe.hpp"

namespace dlx::detail {
namespace {

std::vector<std::uint32_t> options_by_item(const Problem& problem) {
    std::vector<std::uint32_t> holders(problem.item_count());
    for (std::size_t option = 0; option < problem.option_count(); ++option) {
        for (const Use use : problem.uses(static_cast<Option>(option))) ++holders[index(use.item)];
    }
    return holders;
}

void copy_options(const Problem& from, Problem& to, Budget& budget) {
    Colour last = Colour::none;
    for (std::size_t number = 0; number < from.option_count(); ++number) {
        const auto option = static_cast<Option>(number);
        for (const Use use : from.uses(option)) {
            while (last < use.colour) last = to.add_colour(std::to_string(static_cast<std::uint32_t>(last)));
        }
        budget.poll(from.uses(option).size());
        to.add_option(from.uses(option), from.cost(option));
    }
}

}  // namespace

std::vector<ItemTerms> terms_of(const Problem& problem, std::span<const Waiver> waivers) {
    std::vector<ItemTerms> terms = terms_of(problem);
    for (const Waiver& waiver : waivers) {
        if (index(waiver.item) >= terms.size()) {
            throw Error("there is no item number " + std::to_string(index(waiver.item)) + " to waive");
        }
        const auto refuse = [&](const char* cause) { throw Error(describe(problem, waiver.item) + cause); };
        ItemTerms& asked = terms[index(waiver.item)];
        if (!problem.is_primary(waiver.item)) refuse(" is secondary, so it cannot be waived");
        if (waiver.price < 0) refuse(" has a negative price");
        if (!asked.is_required) refuse(" is waived twice");
        asked.is_required = false;
        asked.price = waiver.price;
        if (waiver.price == 0) asked.times.low = 0;
        if (waiver.overlap) asked.times.high = ItemTerms::any;
    }
    return terms;
}

Slackened::Slackened(const Problem& original, std::span<const ItemTerms> terms, Budget& budget) : original_(original) {
    const std::vector<std::uint32_t> holders = options_by_item(original);
    for (std::uint32_t item = 0; item < terms.size(); ++item) {
        budget.poll();
        Multiplicity times = terms[item].times;
        if (!terms[item].is_required) {
            times.low = std::min(times.low, holders[item]);
            times.high =
                std::min(times.high, std::max(original.multiplicity(Item{item}).high, holders[item] + times.low));
        }
        original.is_primary(Item{item}) ? problem_.add_primary(times) : problem_.add_secondary();
    }
    copy_options(original, problem_, budget);
    for (std::uint32_t item = 0; item < terms.size(); ++item) {
        if (terms[item].is_required) continue;
        const std::uint32_t possible = problem_.multiplicity(Item{item}).low;
        const std::uint32_t impossible = terms[item].times.low - possible;
        if (possible > 0) add_slack(Item{item}, terms[item].price, possible, budget);
        if (impossible > 0) add_fixed_charge(terms[item].price, impossible);
    }
}

/// Each may be taken only with the one before it, or the search would try every subset of them.
void Slackened::add_slack(Item item, Cost price, std::uint32_t count, Budget& budget) {
    budget.poll();
    slacks_.push_back({item, static_cast<std::uint32_t>(problem_.option_count()), count});
    if (count == 1) {
        problem_.add_option({item}, price);
        return;
    }
    // The relaxation ignores colours, and so is spared a long chain of rows that tell it nothing.
    const Colour taken = problem_.add_colour("taken");
    Item previous = problem_.add_secondary();
    for (std::uint32_t made = 0; made < count; ++made) {
        budget.poll();
        const Item decided = problem_.add_primary();
        const Item outcome = problem_.add_secondary();
        problem_.add_option({item, decided, {previous, taken}}, price);
        problem_.add_option({decided, outcome});
        previous = outcome;
    }
}

/// Charges for the times that an item is missing whatever is chosen.
void Slackened::add_fixed_charge(Cost price, std::uint32_t times) {
    const bool fits = price <= max_total_cost / times;
    fixed_charges_.push_back(problem_.add_option({problem_.add_primary()}, fits ? price * times : max_total_cost + 1));
}

Solution Slackened::complete(Solution choice) const {
    std::vector<std::uint32_t> held(original_.item_count());
    for (const Option option : choice) {
        for (const Use use : original_.uses(option)) ++held[index(use.item)];
    }
    for (const auto [item, first, count] : slacks_) {
        const std::uint32_t missing = count - std::min(count, held[index(item)]);
        for (std::uint32_t made = 0; made < (count == 1 ? missing : count); ++made) {
            choice.push_back(Option{first + 2 * made + (made < missing ? 0 : 1)});
        }
    }
    choice.insert(choice.end(), fixed_charges_.begin(), fixed_charges_.end());
    return choice;
}

}  // namespace dlx::detail
