#include "formats/builder.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "common/text.hpp"

namespace dlx::formats {
namespace {

[[noreturn]] void refuse(Decimal cost, unsigned decimals) {
    throw Error("the cost " + quote(cost.text()) + " would overflow the limit of " +
                Decimal{max_total_cost, decimals}.text() +
                (decimals > 0 ? " for costs with " + std::to_string(decimals) + " decimals; round them" : ""));
}

Cost scaled(Decimal cost, unsigned decimals) {
    const std::optional<Cost> units = cost.with_decimals(decimals);
    if (!units) refuse(cost, decimals);
    return *units;
}

}  // namespace

Decimal read_cost(std::string_view figure, std::string_view word, const char* examples) {
    if (const std::optional<Decimal> cost = to_decimal(figure)) return *cost;
    const double rough = to_number<double>(figure).value_or(NAN);
    if (!std::isfinite(rough) && !is_integer(figure)) throw Error(quote(word) + " is not a cost, such as " + examples);
    throw Error("the cost " + quote(word) +
                (std::abs(rough) < 1 ? " has more than " + std::to_string(max_cost_decimals) + " decimals"
                                     : " would overflow the limit of " + std::to_string(max_total_cost)));
}

void Builder::add_numbered_items(std::size_t count, Multiplicity times) {
    for (std::size_t item = 1; item <= count; ++item) problem().add_primary(std::to_string(item), times);
}

void Builder::add_use(std::string_view name, std::optional<std::string_view> colour) {
    const std::optional<Item> item = problem().find_item(name);
    if (!item) {
        const bool has_hash =
            name.starts_with('#') || (problem().item_count() > 0 && problem().name(Item{0}).starts_with('#'));
        throw Error("unknown item " + quote(name) +
                    (has_hash ? "; a comment starts with | or //, and not with #" : ""));
    }
    uses_.emplace_back(*item, colour ? problem().add_colour(*colour) : Colour::none);
}

void Builder::add_cost(Decimal cost) {
    const unsigned decimals = std::max(cost_.decimals, cost.decimals);
    Cost sum = 0;
    if (__builtin_add_overflow(scaled(cost_, decimals), scaled(cost, decimals), &sum)) refuse(cost, decimals);
    cost_ = Decimal{sum, decimals}.shortest();
    result_.gives_costs = true;
}

void Builder::end_option(std::size_t line) {
    if (cost_.decimals > problem().cost_decimals()) problem().set_cost_decimals(cost_.decimals);
    problem().add_option(uses_, scaled(std::exchange(cost_, {}), problem().cost_decimals()));
    // Every format declares its primary items first. Asking the problem about each item would cost a cache miss.
    while (primaries_ < problem().item_count() && problem().is_primary(static_cast<Item>(primaries_))) ++primaries_;
    if (std::ranges::none_of(uses_, [&](Use use) { return index(use.item) < primaries_; })) {
        warn(line,
             "option " + std::to_string(problem().option_count()) + " has no primary item, so it is never chosen");
    }
    uses_.clear();
}

}  // namespace dlx::formats

std::vector<std::string> dlx::find_warnings(const Problem& problem) {
    std::vector<std::string> warnings;
    for (std::uint32_t option = 0; option < problem.option_count(); ++option) {
        if (std::ranges::any_of(problem.uses(Option{option}), [&](Use use) { return problem.is_primary(use.item); })) {
            continue;
        }
        warnings.push_back("option number " + std::to_string(option) + ", " +
                           quote(write_option(problem, Option{option})) +
                           ", has no primary item, so it is never chosen; to pack options, give their items the "
                           "multiplicity {0, 1} as primary ones");
    }
    return warnings;
}
