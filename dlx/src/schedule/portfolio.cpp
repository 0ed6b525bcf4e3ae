#include "schedule/portfolio.hpp"

#include <algorithm>
#include <cassert>
#include <new>

#include "common/random.hpp"
#include "dlx/verify.hpp"
#include "techniques/arguments/counting_arguments.hpp"
#include "techniques/learning/clause_learning.hpp"
#include "techniques/local_search/local_search.hpp"
#include "techniques/restarts/restarts.hpp"

namespace dlx::detail {

std::span<const TechniqueKind> technique_kinds() {
    static constexpr TechniqueKind kinds[] = {
        {"counting arguments", [](auto& all, auto, auto&) { return counting_arguments(all); }, 6, 6, false},
        {"local search", [](auto& all, auto seed, auto&) { return local_search(all, seed); }, 3, 1, true},
        {"clause learning", [](auto& all, auto seed, auto&) { return clause_learning(all, seed); }, 5, 1, false},
        {"random restarts", random_restarts, 0.5, 6, true},
        {"weighted restarts", weighted_restarts, 0.5, 1, true},
    };
    return kinds;
}

void Portfolio::set_up() {
    constexpr unsigned threads_per_copy = 4;
    constexpr std::size_t wide_item = 200;
    // If memory runs out here, there are no members.
    rest_.emplace();
    std::vector<std::uint32_t> scratch(root_.problem.item_count());
    rest_ = extract(root_.problem, root_.residual, scratch);

    std::size_t uses = 0;
    for (const Option option : root_.residual.options) {
        uses += std::ranges::count_if(root_.problem.uses(option),
                                      [&](Use use) { return root_.problem.is_primary(use.item); });
    }
    const bool is_wide = uses >= wide_item * root_.residual.items.size();
    Random random(seed_);
    for (const TechniqueKind& kind : technique_kinds()) {
        for (unsigned copies = kind.is_lottery ? 1 + (threads_ - 1) / threads_per_copy : 1; copies > 0; --copies) {
            members_.push_back({&kind, random.next(), is_wide ? kind.wide_quota : kind.narrow_quota});
        }
    }
}

Portfolio::Member* Portfolio::claim(Ticks ticks) {
    const std::lock_guard lock(mutex_);
    if (!is_wanted_) return nullptr;
    if (!rest_) set_up();
    const auto next = std::ranges::min_element(
        members_, {}, [](const Member& member) { return std::pair(!member.is_free, member.served); });
    if (next == members_.end() || !next->is_free) return nullptr;
    next->is_free = false;
    next->served += static_cast<double>(ticks) / next->quota;
    return &*next;
}

void Portfolio::dismiss() {
    const std::lock_guard lock(mutex_);
    is_wanted_ = false;
    for (Member& member : members_) {
        if (member.is_free) member.technique.reset();
    }
}

Outcome Portfolio::give_turn(Ticks ticks) try {
    Member* const member = claim(ticks);
    if (member == nullptr) return {};
    // One that ends, or throws, is never free again.
    std::unique_ptr<Technique> technique = std::move(member->technique);
    if (!technique) technique = member->kind->make(*rest_, member->seed, root_.tuning);
    Outcome outcome = technique->advance(ticks);
    if (outcome.kind == Outcome::refuted) return outcome;
    if (outcome.kind == Outcome::solved) {
        for (Option& option : outcome.solution) option = root_.residual.options[index(option)];
        outcome.solution.insert(outcome.solution.end(), root_.chosen.begin(), root_.chosen.end());
        std::ranges::sort(outcome.solution);
        if (!verify(root_.problem, outcome.solution)) return outcome;
        assert(false && "a technique gave a wrong solution");
    }
    if (const std::lock_guard lock(mutex_); outcome.kind == Outcome::not_yet && is_wanted_) {
        member->technique = std::move(technique);
        member->is_free = true;
    }
    return {};
} catch (const std::bad_alloc&) {
    return {};  // The search may well have room to finish without it.
}

}  // namespace dlx::detail
