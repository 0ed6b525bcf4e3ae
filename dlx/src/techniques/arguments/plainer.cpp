#include "techniques/arguments/plainer.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <utility>
#include <vector>

#include "techniques/arguments/elimination.hpp"
#include "techniques/arguments/least_squares.hpp"
#include "techniques/arguments/system_builder.hpp"

namespace dlx::arguments {
namespace {

std::int32_t size_of(Argument::Term term) { return std::abs(term.value); }
std::int32_t largest(const Argument& argument) { return size_of(std::ranges::max(argument.terms, {}, size_of)); }

std::vector<Item> items_of(const Argument& argument) {
    std::vector<Item> items;
    for (const Argument::Term& term : argument.terms) items.push_back(term.item);
    return items;
}

/// An argument of ones is a sentence. To lose a few of its items would only make an odd list of a natural one.
bool is_plainer(const Argument& one, const Argument& other) {
    if (largest(one) != largest(other)) return largest(one) < largest(other);
    return one.terms.size() * (largest(one) == 1 ? 2 : 1) <= other.terms.size();
}

class Rewriter {
public:
    Rewriter(const Problem& problem, const Budget& budget)
        : system_(system_of(problem)), budget_(budget), left_(200'000'000 + 100 * system_.entry_count()) {}

    Argument with_least_modulus(Argument argument) {
        Peeling peeling(system_);
        for (std::uint32_t modulus = 2; modulus <= 64 && !is_tired(); ++modulus) {
            if (common_modulus % modulus != 0) continue;
            if (auto found = run(Elimination(peeling, modulus))) return *found;
        }
        return argument;
    }

    std::optional<Argument> without_modulus() {
        const auto found = run(LeastSquares(system_));
        return found && largest(*found) == 1 ? found : std::nullopt;
    }

    /// Least squares spreads over every item that could help. With no item to spare, the numbers are usually small.
    Argument on_fewer_items(Argument best) {
        Argument latest = best;
        System support(system_, items_of(latest));
        for (std::size_t batch = latest.terms.size() / 2; batch > 0; batch = std::min(batch, latest.terms.size()) / 2) {
            std::vector<Argument::Term> order = latest.terms;
            std::ranges::stable_sort(order, {}, size_of);
            for (std::size_t start = 0; start < order.size(); start += batch) {
                if (is_tired() || (largest(best) == 1 && 8 * batch < order.size())) return best;
                auto found = without(support, std::span(order).subspan(start, std::min(batch, order.size() - start)));
                if (!found) continue;
                latest = std::move(*found);
                support = System(support, items_of(latest));
                if (is_plainer(latest, best)) best = latest;
            }
        }
        return best;
    }

private:
    [[nodiscard]] bool is_tired() const { return left_ == 0 || budget_.is_spent(); }

    std::optional<Argument> without(const System& support, std::span<Argument::Term> dropped) {
        std::ranges::sort(dropped, {}, &Argument::Term::item);
        std::vector<Item> kept;
        for (const System::Row& row : support.rows()) {
            if (!std::ranges::binary_search(dropped, row.item, {}, &Argument::Term::item)) kept.push_back(row.item);
        }
        left_ -= std::min<Ticks>(left_, 4 * support.entry_count() + 20 * support.rows().size());
        if (kept.size() == support.rows().size()) return std::nullopt;
        const System smaller(support, kept);
        return run(LeastSquares(smaller));
    }

    /// No one attempt may take all that is left.
    std::optional<Argument> run(Finder&& finder) {
        while (!finder.ended() && finder.spent() <= left_ / 2 && !budget_.is_spent()) finder.step();
        left_ -= std::min(left_, finder.spent());
        return finder.found();
    }

    System system_;
    const Budget& budget_;
    Ticks left_;
};

}  // namespace

Argument plainer(const Problem& problem, Argument argument, const Budget& budget) {
    if (budget.is_spent()) return argument;
    Rewriter rewriter(problem, budget);
    if (argument.modulus == 0) return rewriter.on_fewer_items(std::move(argument));
    if (argument.modulus == common_modulus) argument = rewriter.with_least_modulus(std::move(argument));
    // "Too few" is easier to believe than a remainder.
    const std::optional<Argument> shortage = rewriter.without_modulus();
    return shortage ? rewriter.on_fewer_items(*shortage) : argument;
}

}  // namespace dlx::arguments
