#pragma once

/// A problem's symmetries, the solutions that differ by more than one of them, and the solutions that they keep.
///
/// These questions behave as those of `dlx/search.hpp` do. A plain `count` uses symmetry by itself.

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "dlx/search.hpp"

namespace dlx {

/// A permutation that keeps a problem as it is: its items' multiplicities, and its options' items, colours and costs.
/// Each member gives the images, by number.
///
/// In one that is handed in, `items` and `colours` may end early: the rest stay where they are. `options` may be empty,
/// and then follows from them. Functions throw `Error` for one that is no symmetry.
struct Symmetry {
    std::vector<Item> items = {};
    /// From `Colour::none`, which stays.
    std::vector<Colour> colours = {};
    std::vector<Option> options = {};
};

/// The answer of `symmetry_group`.
struct GroupResult {
    /// Solved or stopped. If it is stopped, the generators give a part of the group, and the order is 1.
    Status status = Status::solved;
    /// Symmetries that move the options alike count as one.
    Count order = 1;
    std::vector<Symmetry> generators;
    Statistics statistics;
};

/// Finds the symmetries that keep the forced options among themselves, and likewise the forbidden ones. Of the other
/// settings it heeds only the time limit and the stop token.
[[nodiscard]] GroupResult symmetry_group(const Problem& problem, const Settings& settings = {});

/// The items that lie in some option, in an order that does not depend on how the problem is written: problems that
/// differ only in the order and the names of things are the same once their items are put in it. The order may change
/// from one release to the next. Nothing if the time limit or the stop token ends it.
[[nodiscard]] std::optional<std::vector<Item>> canonical_order(const Problem& problem, const Limits& limits = {});

/// The group by which solutions are alike: that of the generators, or without any list, `symmetry_group`. Solutions
/// that it turns into each other form a class. The same one stands for a class in every run, and so in just one shard.
using Generators = std::optional<std::vector<Symmetry>>;

/// Receives a solution as a `Visitor` does, and how many of the group's symmetries keep it. Its class has as many
/// solutions as the group's order divided by that.
using ClassVisitor = std::function<Next(std::span<const Option>, const Count& symmetries)>;

/// The answer of `count_distinct` and `for_each_distinct`, whose `count` is of classes.
struct DistinctResult : CountResult {
    /// Of the group; 0 if it was stopped before that was known.
    Count order;
};

/// Counts the classes of solutions. Like the next, it takes no hooks.
[[nodiscard]] DistinctResult count_distinct(const Problem& problem, const Generators& generators = {},
                                            const Settings& settings = {});

/// Hands `visit` one solution of each class.
DistinctResult for_each_distinct(const Problem& problem, const ClassVisitor& visit, const Generators& generators = {},
                                 const Settings& settings = {});

/// The answer of `best_distinct`.
struct BestDistinctResult : BestResult {
    /// For each solution, how many symmetries keep it.
    std::vector<Count> symmetries;
    /// Of the group; 0 if it was stopped before that was known.
    Count order;
};

/// Finds one solution of each of the best classes. Takes no hooks, and no `start`.
[[nodiscard]] BestDistinctResult best_distinct(const Problem& problem, const Goal& goal = {},
                                               const Generators& generators = {}, const Settings& settings = {});

/// The solutions that a group keeps as they are, as a problem of their own, of which any question can be asked.
struct InvariantProblem {
    /// Its options stand for orbits, and cost what those do.
    Problem problem;
    /// By option of that problem: the original options, which are none for one that only helps.
    std::vector<std::vector<Option>> orbits;

    /// The original solution that one of `problem` stands for.
    [[nodiscard]] Solution expand(std::span<const Option> solution) const;
};

/// Builds Kramer and Mesner's problem of orbits. The forced and forbidden options of `settings` become a part of it.
/// The generators need not keep those, nor the costs.
[[nodiscard]] InvariantProblem invariant_problem(const Problem& problem, std::span<const Symmetry> generators,
                                                 const Settings& settings = {});

/// Reads symmetries, one a line, as cycles of items, of colours and of options: `(a b c) (:red :blue) (@1 @2)`. Throws
/// `ParseError`, also for a line that does not map the options onto each other.
[[nodiscard]] std::vector<Symmetry> read_symmetries(const Problem& problem, std::string_view text);
/// One such line, without its end. It names options only where the rest does not settle them.
[[nodiscard]] std::string write_symmetry(const Problem& problem, const Symmetry& symmetry);

}  // namespace dlx
