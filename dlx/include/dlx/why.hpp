#pragma once

/// Why a problem has no solution. As with the questions of search.hpp, any thread may call these functions.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "dlx/search.hpp"

namespace dlx {

/// A proof by counting that there is no solution. It gives some items a number, and the rest 0. Summing those numbers
/// over a solution item by item, and then option by option, would give two totals that cannot be equal.
struct Argument {
    /// An `item` and its number.
    struct Term {
        Item item{};
        std::int32_t value = 0;

        friend bool operator==(const Term&, const Term&) = default;
    };

    /// At most one for each item.
    std::vector<Term> terms;
    /// With 0, the positive items need more than the negative ones allow, even with every option that sums to more
    /// than 0. Otherwise each option sums to a multiple of this, and what the items need does not.
    std::uint32_t modulus = 0;
};

/// The answer of `check_argument`.
struct ArgumentCheck {
    /// Why the argument proves nothing. It is empty for a proof.
    std::optional<std::string> fault;
    /// The total that the positive items need; with a modulus, that all the items need.
    std::int64_t needed = 0;
    /// Without a modulus: the total that the negative items allow, and that of the options which sum to more than 0.
    std::int64_t allowed = 0;
    std::int64_t surplus = 0;
};

/// Checks an argument in exact integers, without searching, by code that has no part in finding one. Of the settings,
/// it heeds only the forced and forbidden options. Throws `Error` for an unknown option or item, or a repeated item.
[[nodiscard]] ArgumentCheck check_argument(const Problem& problem, const Argument& argument,
                                           const Settings& settings = {});

/// The answer of `why`.
struct WhyResult {
    /// It is `stopped` only if a limit came before it was known whether there is a solution.
    Status status = Status::no_solution;
    /// Meaningful only if solved.
    Solution solution;
    /// With no solution: a checked argument about the problem as given, if one was found. Its terms are in the order
    /// of the items.
    std::optional<Argument> argument;
    /// Failing that: primary items, in ascending order, that cannot all be covered, even if the others need not be and
    /// only keep their upper bounds. There are none if the forced options clash.
    std::vector<Item> conflict;
    /// Whether each item of the conflict is known to be needed in it. Only a limit leaves that open.
    bool minimal = false;
    /// With no solution: the reason, as lines for people, of which the first sums it up. Its wording may change.
    std::string explanation;
    Statistics statistics;
};

/// Finds a solution, or else the reason that there is none. A minimal conflict takes a search for each of its items,
/// and so may take far longer than `first`. Takes no hooks, shard or checkpoints, and reports no progress.
[[nodiscard]] WhyResult why(const Problem& problem, const Settings& settings = {});

}  // namespace dlx
