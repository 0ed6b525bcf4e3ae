#pragma once

#include <algorithm>
#include <vector>

#include "model/network.hpp"

namespace dlx::modelling {

/// A value that some direct variables need is in no other variable that differs from all its places among them.
class LockedCandidates {
public:
    LockedCandidates(const Vars& vars, const Groups& groups) : seen_by_(vars.size()) {
        // Only a variable that differs from two of them can tell more than a single does. Variables that share a
        // bucket may hide one, which only weakens it.
        constexpr std::size_t buckets = 256;
        std::vector<std::uint8_t> sightings(buckets);
        for (const Var var : vars) {
            for (const Var peer : groups.peers(var)) {
                std::uint8_t& seen = sightings[peer % buckets];
                if (seen < 2 && ++seen == 2 && neighbours_.size() < word_size && std::ranges::count(vars, peer) == 0)
                    neighbours_.push_back(peer);
            }
        }
        for (std::size_t at = 0; at < neighbours_.size(); ++at) sightings[neighbours_[at] % buckets] = word_size + at;
        for (std::size_t at = 0; at < vars.size(); ++at) {
            for (const Var peer : groups.peers(vars[at])) {
                const std::size_t place = sightings[peer % buckets] - word_size;
                if (place < neighbours_.size() && neighbours_[place] == peer) seen_by_[at] |= only(place);
            }
        }
    }

    /// `vars` are those that it was made for.
    bool lock(const Vars& vars, Word needed, Network& network) const {
        for (; needed != 0; needed &= needed - 1) {
            const int value = std::countr_zero(needed);
            Word seeing = ~Word{0}, anywhere = 0;
            for (std::size_t at = 0; at < vars.size(); ++at) {
                const Word is_here = network.bits(vars[at]) >> value & 1;
                seeing &= seen_by_[at] | (is_here - 1);
                anywhere |= is_here;
            }
            if (anywhere == 0) return false;
            for (; seeing != 0; seeing &= seeing - 1) {
                if (!network.narrow(neighbours_[std::countr_zero(seeing)], ~only(value))) return false;
            }
        }
        return true;
    }

private:
    Vars neighbours_;
    std::vector<Word> seen_by_;  // Of each variable: the neighbours that differ from it.
};

}  // namespace dlx::modelling
