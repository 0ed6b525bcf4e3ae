#include "arguments/system.hpp"

#include <algorithm>
#include <unordered_map>

#include "common/random.hpp"
#include "engine/residual.hpp"

namespace dlx::arguments {
namespace {

/// Finds the colours of items that at most one option of a solution can give, which are as good as no colour.
class LoneColours {
public:
    LoneColours(const Problem& problem, std::span<const Option> options) : problem_(problem) {
        for (const Option option : options) {
            for (const Use use : problem.uses(option)) {
                // Colours that go unnoted are only taken to be shared, which is safe.
                if (use.colour != Colour::none && (givers_.size() < most_noted || givers_.contains(key(use)))) {
                    note(use, option);
                }
            }
        }
    }

    [[nodiscard]] bool contains(Use use) const {
        const auto place = givers_.find(key(use));
        return place != givers_.end() && place->second.rivalries != 0;
    }

private:
    static constexpr std::size_t most_noted = 1 << 18;

    /// The options that give an item one colour.
    struct Givers {
        Option first;
        /// A bit for each early use of the first that all the others have too, and that only one can hold.
        std::uint32_t rivalries = ~0U;
    };

    static std::uint64_t key(Use use) {
        return std::uint64_t{index(use.item)} << 32 | static_cast<std::uint32_t>(use.colour);
    }

    void note(Use use, Option option) {
        const auto [place, is_first] = givers_.try_emplace(key(use), Givers{option});
        Givers& givers = place->second;
        if (is_first || givers.rivalries == 0) return;
        const std::span<const Use> firsts = problem_.uses(givers.first);
        const std::span<const Use> uses = problem_.uses(option);
        std::uint32_t common = 0;
        for (std::size_t at = 0; at < std::min<std::size_t>(firsts.size(), 32); ++at) {
            const bool for_one = firsts[at].colour == Colour::none && problem_.multiplicity(firsts[at].item).high == 1;
            if (for_one && std::ranges::count(uses, firsts[at]) != 0) common |= 1U << at;
        }
        givers.rivalries &= common;
    }

    const Problem& problem_;
    std::unordered_map<std::uint64_t, Givers> givers_;
};

}  // namespace

System::System(const Problem& problem) {
    rows_.reserve(problem.item_count());
    for (std::uint32_t number = 0; number < problem.item_count(); ++number) {
        const auto [low, high] = problem.multiplicity(Item{number});
        rows_.push_back({Item{number}, low, high});
    }
    std::vector<Option> options = detail::whole(problem).options;
    const LoneColours lone(problem, options);
    std::size_t uses = 0;
    for (const Option option : options) uses += problem.uses(option).size();
    entries_.reserve(uses);
    starts_.reserve(options.size() + 1);

    // In blocks, which stay in the cache.
    constexpr std::size_t block = 1 << 16;
    Random random(0);
    for (std::size_t start = 0; start < options.size(); start += block) {
        random.shuffle(std::span(options).subspan(start, std::min(block, options.size() - start)));
    }
    for (const Option option : options) {
        for (const Use use : problem.uses(option)) {
            if (use.colour == Colour::none || lone.contains(use)) entries_.push_back(index(use.item));
        }
        end_column();
    }
}

System::System(const System& whole, std::span<const Item> items) {
    constexpr std::uint32_t dropped = ~0U;
    std::vector<std::uint32_t> places(whole.rows_.size(), dropped);
    for (std::size_t row = 0; row < places.size() && rows_.size() < items.size(); ++row) {
        if (whole.rows_[row].item != items[rows_.size()]) continue;
        places[row] = rows_.size();
        rows_.push_back(whole.rows_[row]);
    }
    for (std::uint32_t number = 0; number < whole.column_count(); ++number) {
        for (const std::uint32_t row : whole.column(number)) {
            if (places[row] != dropped) entries_.push_back(places[row]);
        }
        end_column();
    }
}

void System::end_column() {
    if (entries_.size() > starts_.back()) starts_.push_back(entries_.size());
}

Argument System::argument(const Numbers& numbers, std::uint32_t modulus) const {
    Argument result{{}, modulus};
    for (std::size_t row = 0; row < rows_.size(); ++row) {
        if (numbers[row] != 0) result.terms.push_back({rows_[row].item, numbers[row]});
    }
    return result;
}

}  // namespace dlx::arguments
