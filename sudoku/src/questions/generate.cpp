#include "dlx/sudoku/generate.hpp"

#include <algorithm>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "common/budget.hpp"
#include "common/random.hpp"
#include "generating/cages.hpp"
#include "generating/judge.hpp"
#include "generating/pattern.hpp"
#include "grid/checks.hpp"
#include "questions/solve.hpp"

namespace dlx::sudoku {
namespace {

/// Cells that the symmetry maps onto each other, and so are given together or not at all.
using Orbit = std::vector<std::size_t>;

/// Enough random digits to leave a solver's own leanings little say in the full grid.
constexpr int random_digits = 24;
/// The nodes spent on a question that we can do without.
constexpr std::uint64_t patience = 2000;
/// On a larger grid, to prove that a given must stay would take for ever.
constexpr int largest_minimal_side = 16;
/// How long a wanted number of givens is sought.
constexpr int most_grids = 40;
constexpr int rounds_per_grid = 2000;
/// How many puzzles that are as wanted, but too easy, are passed over.
constexpr int most_too_easy = 3000;
/// A killer takes about so many times as long to make.
constexpr int cost_of_killer = 30;

std::size_t image_of(std::size_t cell, Shape shape, Symmetry symmetry) {
    const int row = static_cast<int>(cell) / shape.side();
    const int column = static_cast<int>(cell) % shape.side();
    const int last = shape.side() - 1;
    if (symmetry == Symmetry::half_turn) return shape.cell(last - row, last - column);
    if (symmetry == Symmetry::quarter_turn) return shape.cell(column, last - row);
    if (symmetry == Symmetry::mirror) return shape.cell(row, last - column);
    return symmetry == Symmetry::diagonal ? shape.cell(column, row) : cell;
}

std::vector<Orbit> orbits_of(Shape shape, Symmetry symmetry) {
    std::vector<Orbit> orbits;
    for (std::size_t cell = 0; cell < shape.cell_count(); ++cell) {
        Orbit orbit{cell};
        while (image_of(orbit.back(), shape, symmetry) != cell)
            orbit.push_back(image_of(orbit.back(), shape, symmetry));
        if (shape.is_hole(cell) != shape.is_hole(orbit.back())) throw Error("this layout lacks that symmetry");
        if (std::ranges::min(orbit) == cell && !shape.is_hole(cell)) orbits.push_back(std::move(orbit));
    }
    return orbits;
}

void check_givens(std::size_t givens, const Rulebook& rulebook, const std::vector<Orbit>& orbits) {
    // Two digits that are never given could change places. The 17 is McGuire, Tugemann and Civario's result.
    const Shape shape = rulebook.shape();
    std::size_t fewest = shape == Shape() && rulebook.has_usual_rules() ? 17 : shape.digit_count() - 1;
    if (!rulebook.rules().empty()) fewest = 0;
    const std::size_t most = Grid(shape).empty_count();
    if (givens < fewest || givens > most) {
        throw Error("such a puzzle has from " + std::to_string(fewest) + " to " + std::to_string(most) + " givens");
    }
    // An orbit is of the full size or a lone cell.
    const std::size_t full = std::ranges::max(orbits, {}, &Orbit::size).size();
    if (givens % full > static_cast<std::size_t>(std::ranges::count(orbits, 1, &Orbit::size))) {
        throw Error("no pattern of " + std::to_string(givens) + " givens has that symmetry");
    }
}

void check_recipe(const Recipe& recipe, const Rulebook& rulebook) {
    if (!rulebook.eliminated().empty()) throw Error("a generated puzzle has no pencil marks");
    if (recipe.is_killer && (recipe.givens || recipe.pattern)) throw Error("a generated killer has no givens");
    if (recipe.is_killer && recipe.shape.digit_count() > max_side_with_rules) {
        throw Error("a killer has up to " + std::to_string(max_side_with_rules) + " rows");
    }
    if (recipe.is_killer && std::ranges::count(rulebook.rules(), "cage", &Rule::name) != 0) {
        throw Error("the rules of a generated killer have no cages yet");
    }
    if ((recipe.grade == Grade::rules || recipe.grade == Grade::sums) && rulebook.rules().empty() &&
        !recipe.is_killer) {
        throw Error("only a puzzle with rules can have that grade");
    }
    if (recipe.givens) check_givens(*recipe.givens, rulebook, orbits_of(recipe.shape, recipe.symmetry));
    if (!recipe.pattern) return;
    if (recipe.givens || recipe.symmetry != Symmetry::none)
        throw Error("a pattern settles the number and the symmetry of the givens");
    check_digits(*recipe.pattern);
    if (recipe.pattern->side() != recipe.shape.side()) {
        throw Error("the pattern is for a grid of side " + std::to_string(recipe.pattern->side()) + ", not " +
                    std::to_string(recipe.shape.side()));
    }
    const Grid laid_out(recipe.shape, {recipe.pattern->cells().begin(), recipe.pattern->cells().end()});
    check_givens(laid_out.filled_count(), rulebook, orbits_of(recipe.shape, Symmetry::none));
}

/// Takes givens out of a random full grid, or joins its cells into cages, for as long as one solution remains.
class Generator {
public:
    Generator(const Recipe& recipe, const Settings& settings)
        : recipe_(recipe),
          rulebook_(recipe.shape, recipe.variant),
          settings_{.engine = settings.engine, .limits = settings.limits},
          orbits_(orbits_of(recipe.shape, recipe.symmetry)),
          random_(settings.seed) {
        check_recipe(recipe, rulebook_);
    }

    GenerateResult run() {
        GenerateResult result{Status::stopped, {}, {}};
        try {
            judge_.emplace(recipe_, rulebook_, budget_);
            seek(result);
        } catch (const Budget::Expired&) {
            result.status = Status::stopped;
        }
        result.statistics = budget_.statistics();
        return result;
    }

private:
    void seek(GenerateResult& result) {
        for (int too_full = 0, too_easy = 0; too_full < most_grids && too_easy < most_too_easy && !is_stopped_;) {
            const SolveResult full = full_grid();
            if (!full.solution) {
                result.status = full.status;
                return;
            }
            if (recipe_.is_killer) {
                if (make_killer(*full.solution, result)) return;
                too_easy += cost_of_killer;
            } else if (recipe_.pattern) {
                if (fit_pattern(*full.solution, result)) return;
                ++too_full;
            } else {
                Grid puzzle = puzzle_from(*full.solution);
                if (!result.puzzle || puzzle.filled_count() < result.puzzle->filled_count()) result.puzzle = puzzle;
                const bool is_too_full = recipe_.givens ? puzzle.filled_count() != recipe_.givens : is_stopped_;
                if (!is_too_full && judge_->is_as_wanted(puzzle)) {
                    result = {Status::solved, std::move(puzzle), {}};
                    return;
                }
                ++(is_too_full ? too_full : too_easy);
            }
        }
    }

    // These two leave in the result any proper puzzle that they find, and say whether it is as wanted.

    bool fit_pattern(const Grid& full, GenerateResult& result) {
        const auto count_up_to = [&](const Grid& puzzle, std::uint64_t most) {
            if (budget_.is_spent()) throw Budget::Expired();
            return count_within(rulebook_, puzzle, most, patience * most);
        };
        const auto accept = [&](const Grid& puzzle) {
            result.puzzle = puzzle;
            return judge_->is_easy_enough(puzzle) && judge_->is_as_wanted(puzzle);
        };
        if (!generating::anneal_givens(full, *recipe_.pattern, random_, count_up_to, accept)) return false;
        result.status = Status::solved;
        return true;
    }

    bool make_killer(const Grid& full, GenerateResult& result) {
        const Grid empty(recipe_.shape);
        const auto with = [&](const std::vector<Rule>& cages) {
            Variant variant = recipe_.variant;
            variant.rules.insert(variant.rules.end(), cages.begin(), cages.end());
            return variant;
        };
        const auto suit = [&](const std::vector<Rule>& cages) {
            if (budget_.is_spent()) throw Budget::Expired();
            const Variant variant = with(cages);
            const Rulebook rulebook(recipe_.shape, variant);
            return count_within(rulebook, empty, 2, patience) == 1 &&
                   generating::Judge(recipe_, rulebook, budget_).is_easy_enough(empty);
        };
        const auto image = [&](Cell cell) {
            return static_cast<Cell>(image_of(cell, recipe_.shape, recipe_.symmetry));
        };
        result.cages = generating::draw_cages(full, rulebook_.board(), image, random_, suit);
        result.puzzle = empty;
        const Variant variant = with(result.cages);
        if (!generating::Judge(recipe_, {recipe_.shape, variant}, budget_).is_as_wanted(empty)) return false;
        result.status = Status::solved;
        return true;
    }

    /// It is `most` if the work ran out.
    std::uint64_t count_within(const Rulebook& rulebook, const Grid& puzzle, std::uint64_t most, std::uint64_t work) {
        const CountResult result = count(CheckedPuzzle(rulebook, puzzle), most, budget_.limit(settings_, work));
        budget_.charge(result.statistics);
        is_stopped_ = budget_.is_spent();
        return result.status == Status::stopped ? most : result.count.to_uint64().value_or(most);
    }

    SolveResult complete(const Grid& grid, std::uint64_t work) {
        SolveResult result = solve(CheckedPuzzle(rulebook_, grid), budget_.limit(settings_, work));
        budget_.charge(result.statistics);
        return result;
    }

    SolveResult full_grid() {
        Grid seeds(recipe_.shape);
        SolveResult full = complete(seeds, unlimited_work);
        if (!full.solution) return full;
        Grid grid = *full.solution;
        for (int tries = 0; tries < random_digits * std::ssize(recipe_.shape.corners()) && !budget_.is_spent();
             ++tries) {
            const Cell place = random_.below(seeds.cells().size());
            if (recipe_.shape.is_hole(place)) continue;
            Digit& cell = seeds.cells()[place];
            const Digit old = std::exchange(cell, 1 + random_.below(recipe_.shape.digit_count()));
            if (SolveResult other = complete(seeds, patience + seeds.cells().size()); other.solution) {
                grid = std::move(*other.solution);
            } else {
                cell = old;
            }
        }
        std::vector<Digit> names(recipe_.shape.digit_count());
        std::iota(names.begin(), names.end(), 1);
        random_.shuffle(names);
        Grid renamed = grid;
        for (Digit& digit : renamed.cells()) digit = digit == 0 ? 0 : names[digit - 1];
        full.solution = find_broken_rule({rulebook_, renamed}) ? grid : renamed;
        return full;
    }

    /// A minimal puzzle seldom has very few givens, so to get lower it puts some back and takes others out.
    Grid puzzle_from(const Grid& full) {
        Grid puzzle = full;
        thin_out(puzzle, full);
        const std::size_t wanted = recipe_.givens.value_or(full.cells().size());
        for (int round = 0; round < rounds_per_grid && puzzle.filled_count() > wanted && !is_stopped_; ++round) {
            Grid other = puzzle;
            for (int added = 0; added < 3; ++added) give(other, orbits_[random_.below(orbits_.size())], full);
            thin_out(other, full);
            if (other.filled_count() <= puzzle.filled_count()) puzzle = std::move(other);
        }
        return puzzle;
    }

    static void give(Grid& puzzle, const Orbit& orbit, const Grid& full) {
        for (const std::size_t cell : orbit) puzzle.cells()[cell] = full.cells()[cell];
    }

    void thin_out(Grid& puzzle, const Grid& full) {
        random_.shuffle(orbits_);
        std::size_t givens = puzzle.filled_count();
        for (const Orbit& orbit : orbits_) {
            if (puzzle.cells()[orbit.front()] == 0 || givens - orbit.size() < recipe_.givens.value_or(0)) continue;
            for (const std::size_t cell : orbit) puzzle.cells()[cell] = 0;
            if (suits(puzzle)) {
                givens -= orbit.size();
            } else {
                give(puzzle, orbit, full);
            }
            if (is_stopped_) return;
        }
    }

    /// Easy steps that finish a puzzle prove it proper. Still, at 9×9 a count is the quicker way to refuse one.
    bool suits(const Grid& puzzle) {
        const bool is_classic = recipe_.shape == Shape() && rulebook_.rules().empty();
        const bool needs_count = is_classic || !recipe_.grade || recipe_.grade >= Grade::uniqueness;
        return (!needs_count || is_proper(puzzle)) && judge_->is_easy_enough(puzzle);
    }

    /// Only a minimal puzzle needs the proof that a given must stay.
    bool is_proper(const Grid& puzzle) {
        const bool is_minimal = !recipe_.givens && recipe_.shape.digit_count() <= largest_minimal_side;
        return count_within(rulebook_, puzzle, 2, is_minimal ? unlimited_work : patience) == 1;
    }

    const Recipe& recipe_;
    Rulebook rulebook_;
    Settings settings_;
    Budget budget_{settings_};
    std::vector<Orbit> orbits_;
    Random random_;
    std::optional<generating::Judge> judge_;
    bool is_stopped_ = false;
};

}  // namespace

GenerateResult generate(const Recipe& recipe, const Settings& settings) { return Generator(recipe, settings).run(); }

}  // namespace dlx::sudoku
