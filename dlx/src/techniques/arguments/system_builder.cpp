#include "techniques/arguments/system_builder.hpp"

#include <algorithm>
#include <span>

#include "engine/residual.hpp"

namespace dlx::arguments {
namespace {

/// Colours that go unnoted are only taken to be shared, which is safe.
constexpr std::size_t most_colours_noted = 1 << 18;
/// Options are shuffled in blocks, which stay in the cache.
constexpr std::size_t shuffled_block = 1 << 16;

std::uint64_t key_of(Use use) { return std::uint64_t{index(use.item)} << 32 | static_cast<std::uint32_t>(use.colour); }

}  // namespace

SystemBuilder::SystemBuilder(const Problem& problem, std::vector<Option> options)
    : problem_(problem), options_(std::move(options)), system_(problem) {}

Ticks SystemBuilder::step() {
    Ticks ticks = 0;
    while (!finished() && ticks < step_length) ticks += surveyed_ < options_.size() ? survey_next() : copy_next();
    return ticks;
}

Ticks SystemBuilder::survey_next() {
    const Option option = options_[surveyed_++];
    Ticks ticks = 5;
    for (const Use use : problem_.uses(option)) ticks += use.colour == Colour::none ? 2 : note_colour(use, option);
    uses_ += problem_.uses(option).size();
    if (surveyed_ == options_.size()) system_.reserve(surveyed_, uses_);
    return ticks;
}

Ticks SystemBuilder::note_colour(Use use, Option option) {
    const auto place = givers_.find(key_of(use));
    if (place == givers_.end()) {
        if (givers_.size() < most_colours_noted) givers_.emplace(key_of(use), Givers{option});
        return 150;
    }
    Givers& givers = place->second;
    if (givers.rivalries == 0) return 30;
    const std::span<const Use> firsts = problem_.uses(givers.first);
    const std::span<const Use> uses = problem_.uses(option);
    std::uint32_t common = 0;
    for (std::size_t at = 0; at < std::min<std::size_t>(firsts.size(), 32); ++at) {
        const bool for_one = firsts[at].colour == Colour::none && problem_.multiplicity(firsts[at].item).high == 1;
        if (for_one && std::ranges::find(uses, firsts[at]) != uses.end()) common |= 1U << at;
    }
    givers.rivalries &= common;
    return 60 + 2 * uses.size();
}

Ticks SystemBuilder::copy_next() {
    const std::size_t left_in_block = std::min(shuffled_block - copied_ % shuffled_block, options_.size() - copied_);
    std::swap(options_[copied_], options_[copied_ + random_.below(left_in_block)]);
    Ticks ticks = 80;
    for (const Use use : problem_.uses(options_[copied_++])) {
        ticks += use.colour == Colour::none ? 10 : 30;
        if (use.colour != Colour::none) {
            const auto place = givers_.find(key_of(use));
            if (place == givers_.end() || place->second.rivalries == 0) continue;
        }
        system_.add_entry(index(use.item));
    }
    system_.end_column();
    return ticks;
}

System system_of(const Problem& problem) {
    SystemBuilder builder(problem, detail::whole(problem).options);
    while (!builder.finished()) builder.step();
    return builder.take();
}

}  // namespace dlx::arguments
