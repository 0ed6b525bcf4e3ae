#pragma once

/// Solving as a person does, and how hard that is. The functions may be called from any thread. Of the settings they
/// heed only the limits, and they throw `Error` as `solve` does and beyond `max_side_with_rules`.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dlx/search.hpp"
#include "dlx/sudoku/grid.hpp"
#include "dlx/sudoku/rules.hpp"
#include "dlx/sudoku/why.hpp"

namespace dlx::sudoku {

/// The kinds of step, from the easiest. A puzzle has the grade of the hardest that it needs.
enum class Grade {
    singles,            ///< A digit has one place in a house, or a cell has one digit.
    rules,              ///< One of the variant's rules leaves no way to use a candidate.
    locked_candidates,  ///< A digit's places in one house all lie in another.
    subsets,            ///< Naked and hidden pairs, triples and quads.
    fish,               ///< X-wings, swordfish and jellyfish.
    sums,               ///< A digit that a rule needs somewhere, and the sums that a killer's houses imply.
    wings,              ///< Skyscrapers, kites and their kin, finned x-wings, and xy- and xyz-wings.
    uniqueness,         ///< Unique rectangles and loops, and graves. They are taken only if there is one solution.
    chains,             ///< Colouring, alternating chains, and the larger wings and finned fish.
    forcing_chains,     ///< Several chains from one cell or house, and suppositions that end in a contradiction.
    beyond,             ///< No step has this grade: it is that of a puzzle which they do not finish.
};

/// As the command spells it, such as `locked-candidates`.
[[nodiscard]] std::string_view name_of(Grade grade);

/// A step that holds in every solution.
struct Hint {
    /// If `from` is false then `to` is true, or for a weak link the other way round. In a dynamic chain, several links
    /// may be needed together.
    struct Link {
        Placement from;
        Placement to;
        bool is_strong = false;
    };

    Grade grade = Grade::singles;
    /// Such as `hidden pair`.
    std::string technique;
    /// A single places a digit, and any other step removes candidates.
    std::optional<Placement> placed = {};
    std::vector<Placement> removed = {};
    /// The reason and what follows from it, as a sentence. Its wording may change.
    std::string description = {};
    /// On the scale of `RateResult::rating`.
    double rating = 0;
    /// What the reason speaks of: the cells of its houses or pattern, the candidates, and the links between those.
    std::vector<std::uint32_t> cells = {};
    std::vector<Placement> premises = {};
    std::vector<Link> links = {};
};

/// The answer of `hints`.
struct HintsResult {
    /// Why there are no more steps.
    enum class End {
        enough,         ///< There are as many as were asked for.
        full,           ///< The grid is solved, which also proves that its solution is unique.
        stuck,          ///< No step is left.
        contradiction,  ///< There is no solution, and so no step is given.
        stopped,        ///< A limit was reached.
    };

    End end = End::stuck;
    std::vector<Hint> steps = {};
    /// What is left after them, by cell and then by digit, with the filled cells. After a contradiction, none.
    std::vector<Placement> candidates = {};
    /// That contradiction and the entries at fault, in words.
    std::string contradiction = {};
    Statistics statistics = {};
    /// Whether the puzzle was seen to have a solution.
    bool is_solvable = false;
    /// After a contradiction: a part of the puzzle that has no solution either, and so holds a mistake.
    std::optional<Conflict> conflict = {};
    /// The likeliest mistakes: givens of that conflict without any one of which there is exactly one solution.
    std::vector<Placement> suspects = {};
    /// Whether it was seen to have a second solution. That is looked for once the steps up to `wings` run out.
    bool has_several = false;
};

/// Takes the easiest step again and again, but no more than `most` times, if that is given. It supposes that the
/// solution is unique only after a short search has proved that.
///
/// Unless the steps fill the grid, a search of up to half a second looks whether there is a solution at all. If there
/// is none, up to a second more goes to finding the entries at fault.
[[nodiscard]] HintsResult hints(const Grid& puzzle, std::optional<std::size_t> most = {}, const Variant& variant = {},
                                const Settings& settings = {});

/// The answer of `rate`.
struct RateResult {
    Status status = Status::no_solution;
    /// Set only for a puzzle with exactly one solution.
    std::optional<Grade> grade = {};
    /// The hardest technique that it needs. It is empty for a full grid, and for the grade `beyond`.
    std::string technique = {};
    Statistics statistics = {};
    /// The same on Sukaku Explainer's scale, from 1.2 to about 10.5 in tenths. It is set if there is a technique.
    std::optional<double> rating = {};
};

[[nodiscard]] RateResult rate(const Grid& puzzle, const Variant& variant = {}, const Settings& settings = {});

}  // namespace dlx::sudoku
