#pragma once

/// Techniques, and the schedule by which they share work. One of your own joins a search through
/// `Settings::techniques`.

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "dlx/search.hpp"

namespace dlx {

/// In `Limits::work` and `Statistics::nodes`, a turn counts as the nodes that the search beside it would have tried.
/// Beside `best` it counts as none, and where there is no search a node is so many ticks.
inline constexpr Ticks ticks_per_node = 1000;

/// What a technique has to show for a turn.
struct Outcome {
    enum Kind {
        not_yet,
        solved,    ///< Here is a `solution`. It may have come before.
        bounded,   ///< No solution beats the `bound`, but for those that have been given. Only `best` heeds this.
        refuted,   ///< There is no solution but those that it has given.
        given_up,  ///< It does not apply, or has nothing left to try.
    };

    Kind kind = not_yet;
    /// The options, in any order.
    Solution solution = {};
    Cost bound = 0;
    /// The work that it did, if that is not what it was given.
    std::optional<Ticks> spent = {};
    /// Whether it deserves its full share, as it does after a solution.
    bool is_promising = false;
};

/// One way to find solutions of a problem, or to prove that there are none. It works in turns, each of which goes on
/// where the last ended. Turns may come from any thread, but never two at once.
class Technique {
public:
    virtual ~Technique() = default;

    /// Works for about so many ticks. Limits are looked at only between turns, so a long set-up is done in parts, or
    /// waits until enough ticks have been given. There is no turn after `refuted` or `given_up`.
    virtual Outcome advance(Ticks ticks) = 0;
};

/// The kind that stands for a technique which the caller keeps, and which must outlive whatever it is lent to.
[[nodiscard]] TechniqueKind lend(Technique& technique, Quota quota = {});

/// Shares work among techniques in proportion to their quotas, by stride scheduling. It goes by counted work alone, so
/// one thread repeats a run exactly. Any number of threads may give turns at once.
class Schedule {
public:
    /// Is told how a turn ended, before the technique can get another.
    using Receiver = std::function<void(Outcome&)>;

    /// Throws `Error` for an empty `make`, or a share that is not above 0.
    explicit Schedule(std::vector<TechniqueKind> kinds, std::uint64_t seed = 0);
    Schedule(const Schedule&) = delete;
    Schedule& operator=(const Schedule&) = delete;
    ~Schedule();

    /// Gives a turn to the technique that is furthest behind its quota, among those that no other thread has. Returns
    /// the work done, which is 0 only if there is no such technique. One that runs out of memory has given up.
    Ticks give_turn(Ticks ticks, const Receiver& receive);
    /// How much work a search with a share of 1 does before the next turn is due. Infinite while none can be given.
    [[nodiscard]] double next_due() const;
    /// Ends the work, and frees what the techniques hold.
    void dismiss();

private:
    struct Members;

    std::unique_ptr<Members> members_;
};

}  // namespace dlx
