// The engines make forced moves in batches, which hides most of a small search. So this one works on plain lists.

#include "dlx/trace.hpp"

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>

#include "dlx/error.hpp"

namespace dlx {
namespace {

class Tracer {
public:
    Tracer(const Problem& problem, std::size_t most) : problem_(problem), most_(most), held_(problem.item_count()) {}

    Trace run() && {
        const auto is_primary = [&](Use use) { return problem_.is_primary(use.item); };
        std::vector<Option> live;
        for (std::uint32_t number = 0; number < problem_.option_count(); ++number) {
            const Option option{number};
            if (std::ranges::any_of(problem_.uses(option), is_primary) && fits(option)) live.push_back(option);
        }
        search(std::move(live));
        return std::move(trace_);
    }

private:
    using Kind = TraceStep::Kind;

    void search(std::vector<Option> live) {
        const std::vector<Item> open = open_items();
        // Items with room to spare let a solution grow into further ones.
        std::vector<Option> branches = live;
        if (open.empty()) {
            note({Kind::solution}, live);
        } else {
            const auto spare = [&](Item item) { return std::ssize(options_of(item, live)) - need(item); };
            const Item item = *std::ranges::min_element(open, {}, spare);
            if (spare(item) < 0) return note({Kind::dead_end, item}, live);
            note({Kind::choose, item}, live);
            branches = options_of(item, live);
            branches.resize(spare(item) + 1);
        }
        for (const Option option : branches) {
            if (!trace_.is_whole) return;
            std::erase(live, option);
            try_option(option, live);
        }
    }

    void try_option(Option option, const std::vector<Option>& others) {
        chosen_.push_back(option);
        for (const Use use : problem_.uses(option)) held_[index(use.item)].push_back(use.colour);
        std::vector<Option> live = others;
        std::erase_if(live, [&](Option other) { return !fits(other); });
        note({Kind::take, {}, option}, live);
        search(std::move(live));
        for (const Use use : problem_.uses(option)) held_[index(use.item)].pop_back();
        chosen_.pop_back();
        note({Kind::take_back, {}, option}, others);
    }

    [[nodiscard]] bool fits(Option option) const {
        return std::ranges::all_of(problem_.uses(option), [&](Use use) {
            const std::vector<Colour>& held = held_[index(use.item)];
            return held.size() < problem_.multiplicity(use.item).high ||
                   (use.colour != Colour::none && use.colour == held.front());
        });
    }

    [[nodiscard]] std::int64_t need(Item item) const {
        return std::int64_t{problem_.multiplicity(item).low} - std::ssize(held_[index(item)]);
    }

    [[nodiscard]] std::vector<Item> open_items() const {
        std::vector<Item> open;
        for (std::uint32_t number = 0; number < problem_.item_count(); ++number) {
            if (need(Item{number}) > 0) open.push_back(Item{number});
        }
        return open;
    }

    [[nodiscard]] std::vector<Option> options_of(Item item, std::vector<Option> live) const {
        std::erase_if(live, [&](Option option) { return std::ranges::count(problem_.uses(option), Use(item)) == 0; });
        return live;
    }

    void note(TraceStep step, const std::vector<Option>& live) {
        trace_.is_whole = trace_.steps.size() < most_;
        if (!trace_.is_whole) return;
        step.chosen = chosen_;
        step.live_options = live;
        step.open_items = open_items();
        trace_.steps.push_back(std::move(step));
    }

    const Problem& problem_;
    std::size_t most_;
    std::vector<std::vector<Colour>> held_;  // By item: the colour that each chosen option gives it.
    std::vector<Option> chosen_;
    Trace trace_;
};

}  // namespace

Trace trace(const Problem& problem, std::size_t most) {
    if (problem.option_count() > max_traced_options)
        throw Error("a trace is for up to " + std::to_string(max_traced_options) + " options");
    return Tracer(problem, most).run();
}

}  // namespace dlx
