#pragma once

/// The questions that can be asked of a puzzle.
///
/// The time limit counts from the call, and it and the stop token cut short the placing of pieces. Each question throws
/// `Error` for settings with forced or forbidden options or hooks: use those on the puzzle's `to_problem`. Shards fit
/// together, and checkpoints resume, only for the same question and goal. For a puzzle with too many placements to
/// write out, `sample`, `estimate` and `to_problem` throw `Error`, as do shards, checkpoints, techniques and a choice
/// of open cells outside `count_each`.

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "dlx/search.hpp"
#include "dlx/tiling/tiling.hpp"

namespace dlx::tiling {
namespace detail {
class Solver;
}

/// Which tilings are wanted.
struct Goal {
    /// One of each class of tilings that a symmetry of the board maps onto each other, instead of all.
    bool distinct = false;
};

/// Why a puzzle has no tiling.
struct Reason {
    /// Later releases may add kinds.
    enum class Kind {
        board_too_small,
        board_too_large,
        sizes_do_not_add_up,
        piece_fits_nowhere,
        cell_out_of_reach,
        /// No pieces can cover the total of the colouring.
        counting_argument,
        /// The cells that the colouring numbers 1 cannot all be covered.
        conflict,
    };

    Kind kind{};
    /// One line for people. Its wording may change.
    std::string text;
    /// For the last two kinds: the numbers on the board, and any further lines of the argument.
    std::optional<Colouring> colouring = {};
    std::string details = {};
};

/// The answer of every question.
struct Result {
    Status status = Status::no_solution;
    /// The tilings found, visited or counted: a lower bound if stopped.
    Count count;
    /// What `first` or `hint` found.
    std::optional<Tiling> tiling;
    /// Set if there is no tiling and the reason shows without a search. `explain` looks further.
    std::optional<Reason> reason;
    Statistics statistics;
};

/// It may be called by any of the search's threads, but never by two at once. An empty one throws `Error`.
using Visitor = std::function<Next(const Tiling&)>;

/// Receives the names of the open cells, one of each group, and the number of tilings of that board.
using ChoiceVisitor = std::function<Next(std::span<const std::string> open, const Count& count)>;

/// Finds any one tiling. Takes no checkpoints.
[[nodiscard]] Result first(const Puzzle& puzzle, const Settings& settings = {});

/// Finds part of a tiling: the given tiles and, unless they are all of it, one more. Takes no checkpoints.
[[nodiscard]] Result hint(const Puzzle& puzzle, const Settings& settings = {});

/// Hands each tiling to `visit` as it is found. The count leaves out those visited before a resume.
Result for_each(const Puzzle& puzzle, const Visitor& visit, const Goal& goal = {}, const Settings& settings = {});

/// The tilings of `for_each`, as a search that the caller pulls, like `dlx::Solutions`. Takes no checkpoints.
class Tilings {
public:
    explicit Tilings(const Puzzle& puzzle, const Goal& goal = {}, const Settings& settings = {});
    Tilings(Tilings&& other) noexcept;
    Tilings& operator=(Tilings&& other) noexcept;
    ~Tilings();

    /// Searches on to the next tiling. Nothing once there are no more, or a limit is reached.
    std::optional<Tiling> next();
    /// The tilings given so far. The status is `stopped` until it is known that there are no more.
    [[nodiscard]] Result result() const;

private:
    std::unique_ptr<detail::Solver> solver_;
};

/// Hands `visit` tilings, or classes of them, drawn uniformly and independently, until it says stop or a limit is
/// reached. Takes no shard or checkpoints.
Result sample(const Puzzle& puzzle, const Visitor& visit, const Goal& goal = {}, const Settings& settings = {});

/// Counts the tilings, where possible without visiting them. For distinct ones it takes no checkpoints; `for_each`
/// does.
[[nodiscard]] Result count(const Puzzle& puzzle, const Goal& goal = {}, const Settings& settings = {});

/// Counts the tilings for each choice of open cells, in the order of the groups' lines and on the caller's thread. The
/// result has their total. Takes no shard or checkpoints, and throws `Error` for a puzzle without groups.
Result count_each(const Puzzle& puzzle, const ChoiceVisitor& visit, const Goal& goal = {},
                  const Settings& settings = {});

/// Predicts what `count` would take if it visited the tilings, as `dlx::estimate` does.
[[nodiscard]] Estimate estimate(const Puzzle& puzzle, const Goal& goal = {}, const Settings& settings = {});

/// Looks briefly for a reason that there is no tiling, such as a colouring. Silence proves nothing.
[[nodiscard]] std::optional<Reason> explain(const Puzzle& puzzle, const Limits& limits = {});

/// An exact-cover problem whose solutions are the tilings, one for one; or nothing, if a limit came first.
[[nodiscard]] std::optional<Problem> to_problem(const Puzzle& puzzle, const Limits& limits = {});

}  // namespace dlx::tiling
