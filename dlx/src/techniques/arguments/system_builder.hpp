#pragma once

#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <utility>
#include <vector>

#include "common/random.hpp"
#include "techniques/arguments/finder.hpp"
#include "techniques/arguments/system.hpp"

namespace dlx::arguments {

/// Writes a problem as a system, in short steps.
///
/// A use in a colour that several options may share is left out. The columns are shuffled: in the order in which
/// people list them, neighbours are so alike that each tells a sweep little that is new.
class SystemBuilder {
public:
    /// `options` are those that can be chosen. The problem must outlive it.
    SystemBuilder(const Problem& problem, std::vector<Option> options);

    Ticks step();
    [[nodiscard]] bool finished() const { return copied_ == options_.size(); }
    [[nodiscard]] System take() { return std::move(system_); }

private:
    /// The options that give an item one colour. If only one of them can be chosen, that is as good as no colour.
    struct Givers {
        Option first;
        /// A bit for each early use of the first that all the others have too, and that only one can hold.
        std::uint32_t rivalries = ~0U;
    };

    Ticks survey_next();
    Ticks note_colour(Use use, Option option);
    Ticks copy_next();

    const Problem& problem_;
    std::vector<Option> options_;
    System system_;
    std::unordered_map<std::uint64_t, Givers> givers_;
    Random random_{0};
    std::size_t uses_ = 0;      // In the options surveyed.
    std::size_t surveyed_ = 0;  // Options, as is the next.
    std::size_t copied_ = 0;
};

/// The same in one go.
System system_of(const Problem& problem);

}  // namespace dlx::arguments
