#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "schedule/technique.hpp"
#include "search/root.hpp"

namespace dlx::detail {

/// A row of the table of techniques.
struct TechniqueKind {
    const char* name;
    std::unique_ptr<Technique> (*make)(const Problem& problem, std::uint64_t seed, const Tuning& tuning);
    /// Its part of the work beside the others', where items have few options and where they have hundreds. There
    /// a learned clause or an ejection says little, and the engines' speed counts most.
    double narrow_quota, wide_quota;
    /// Whether a copy with another seed adds a chance, where there are threads to spare.
    bool is_lottery;
};

std::span<const TechniqueKind> technique_kinds();

/// All techniques, at work on what is left of a problem at its root. Any threads may give them turns at once.
class Portfolio {
public:
    Portfolio(const Root& root, std::uint64_t seed, unsigned threads) : root_(root), seed_(seed), threads_(threads) {}

    /// Gives a turn to the technique that is furthest behind its quota, among those that no other thread has.
    /// A solution is one of the root's whole problem, and has been verified.
    Outcome give_turn(Ticks ticks);
    /// Ends its work, and frees what the techniques hold.
    void dismiss();
    [[nodiscard]] bool is_wanted() const { return is_wanted_; }

private:
    struct Member {
        const TechniqueKind* kind;
        std::uint64_t seed;
        double quota;
        std::unique_ptr<Technique> technique = {};
        double served = 0;  // Ticks, over its quota.
        bool is_free = true;
    };

    void set_up();
    Member* claim(Ticks ticks);

    const Root& root_;
    std::uint64_t seed_;
    unsigned threads_;
    std::atomic<bool> is_wanted_ = true;
    std::mutex mutex_;
    std::optional<Problem> rest_;  // From the first turn on.
    std::vector<Member> members_;
};

}  // namespace dlx::detail
