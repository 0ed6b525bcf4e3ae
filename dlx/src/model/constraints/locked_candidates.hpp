#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "model/constraints/lanes.hpp"
#include "model/network.hpp"

namespace dlx::modelling {

/// A value that some direct variables need is in no other variable that differs from all its places among them.
/// Neighbours that differ from the same ones of them are a *party*, and share a lane.
template <class Lanes>
class LockedCandidates {
public:
    using Sets = typename Lanes::Sets;

    LockedCandidates(const Vars& vars, Network& network) {
        std::vector<Party> parties = parties_of(vars, network.groups());
        std::ranges::stable_sort(parties, std::greater(),
                                 [](const Party& party) { return std::popcount(party.seen) * party.members.size(); });
        parties.resize(std::min(parties.size(), most_parties));
        vectors_ = (parties.size() + Lanes::count - 1) / Lanes::count;
        unseen_.resize(vectors_ * vars.size(), ~Sets{});
        for (Party& party : parties) {
            const std::size_t vector = members_.size() / Lanes::count, lane = members_.size() % Lanes::count;
            for_each_bit({&party.seen, 1}, [&](std::size_t at) { unseen_[vector * vars.size() + at][lane] = 0; });
            members_.push_back(std::move(party.members));
        }
        members_.resize(vectors_ * Lanes::count);
        done_ = add_lanes(network, vectors_);
    }

    /// `values` are what each of the variables can be.
    [[gnu::always_inline]] bool lock(std::span<const Word> values, Word needed, Network& network) const {
        const std::size_t size = values.size();
        for (std::size_t vector = 0; vector < vectors_; ++vector) {
            Sets elsewhere{};
            for (std::size_t at = 0; at < size; ++at)
                elsewhere |= in_each_lane<Lanes>(values[at]) & unseen_[vector * size + at];
            const Sets done = load_lanes<Lanes>(network, done_ + 2 * vector);
            const Sets fresh = in_each_lane<Lanes>(needed) & ~elsewhere & ~done;
            const auto halves = std::bit_cast<Halves>(fresh);
            if ((halves[0] | halves[1]) != 0 && !clear(vector, fresh, done, network)) return false;
        }
        return true;
    }

private:
    static constexpr std::size_t most_parties = 16;

    struct Party {
        Word seen;
        Vars members = {};
    };

    // Only a variable that differs from two of them can tell more than a single does. Variables that share a bucket
    // hide each other, which only weakens it.
    static std::vector<Party> parties_of(const Vars& vars, const Groups& groups) {
        constexpr std::size_t buckets = 256;
        std::array<Word, buckets> seen{};
        std::array<Var, buckets> owners{};
        for (std::size_t at = 0; at < vars.size(); ++at) {
            for (const Var peer : groups.peers(vars[at])) {
                if (seen[peer % buckets] == 0) owners[peer % buckets] = peer;
                if (owners[peer % buckets] == peer) seen[peer % buckets] |= only(at);
            }
        }
        std::vector<Party> parties;
        for (std::size_t bucket = 0; bucket < buckets; ++bucket) {
            if (is_single(seen[bucket]) || std::ranges::count(vars, owners[bucket]) > 0) continue;
            const auto known = std::ranges::find(parties, seen[bucket], &Party::seen);
            (known != parties.end() ? *known : parties.emplace_back(Party{seen[bucket]}))
                .members.push_back(owners[bucket]);
        }
        return parties;
    }

    [[gnu::noinline]] bool clear(std::size_t vector, Sets fresh, Sets done, Network& network) const {
        store_lanes(network, done_ + 2 * vector, fresh | done);
        for (Word lanes = filled_lanes<Lanes>(fresh); lanes != 0; lanes &= lanes - 1) {
            const int lane = std::countr_zero(lanes);
            if (!network.remove_from(members_[vector * Lanes::count + lane], fresh[lane])) return false;
        }
        return true;
    }

    std::size_t vectors_;
    std::vector<Sets> unseen_;  // By vector and variable: all ones for each party that may have the same value as it.
    std::vector<Vars> members_;
    std::size_t done_;  // The values that each party has lost already.
};

}  // namespace dlx::modelling
