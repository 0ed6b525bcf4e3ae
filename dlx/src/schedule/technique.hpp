#pragma once

#include <cstdint>

#include "dlx/search.hpp"

namespace dlx::detail {

/// What a technique has to show for a turn.
struct Outcome {
    enum Kind {
        not_yet,
        solved,
        refuted,
        given_up,  ///< It does not apply, or has nothing left to try.
    };

    Kind kind = not_yet;
    /// If solved: the options, in any order.
    Solution solution = {};
};

/// One way to find a solution of a problem, or to prove that there is none. The problem must outlive it.
class Technique {
public:
    virtual ~Technique() = default;

    /// Goes on for about so many ticks. Limits are looked at only between calls, so setting up is sliced like the rest,
    /// but for a few passes over the problem. It is not called again after any outcome but `not_yet`.
    virtual Outcome advance(Ticks ticks) = 0;
};

}  // namespace dlx::detail
