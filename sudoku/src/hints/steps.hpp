#pragma once

#include <climits>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "dlx/sudoku/hints.hpp"
#include "hints/implications.hpp"
#include "hints/implied_sums.hpp"
#include "hints/matrix.hpp"
#include "hints/rule_check.hpp"
#include "hints/step.hpp"

namespace dlx::sudoku::hinting {

/// A search, and what it is to look for. Of two, the one with the higher address comes later in the order of grades.
struct Technique {
    enum Search {
        pattern,
        direct_pattern,
        rule,
        needed_digit,
        sum,
        finned_fish,
        wing,
        bivalue_wing,
        unique_loop,
        grave,
        alternating,
        forcing
    };
    enum Items { none, cells, digits, digits_in_lines };

    std::string_view name;
    Grade grade;
    Rating rating;
    Search search;
    /// Its bases, cells or strong links.
    std::size_t size = 0;
    /// Those of a pattern. A single has no covers.
    Items bases = none;
    Items covers = none;
    /// What it adds to the rating if the base is a house other than a box.
    Rating outside_box = 0;
    Reach reach = {};
};

/// The most that a run of steps needed. It has no name if there was no step.
struct Hardest {
    Grade grade = Grade::singles;
    std::string_view name = {};
    Rating rating = 0;
};

/// Takes the steps of one puzzle after another. Whatever takes a budget throws `Budget::Expired`.
class Stepper {
public:
    Stepper(const Rulebook& rulebook, const Budget& budget);

    void start(const Grid& puzzle);
    /// Allows the steps that need it, until the next start.
    void suppose_unique() { is_unique_ = true; }
    /// Takes the first step in the order of grades, up to that one, unless there is none, the grid is full or a
    /// contradiction has shown.
    std::optional<Step> step(Grade hardest = Grade::beyond);

    /// Takes all such steps, and says whether they solve it.
    bool finish(Grade hardest);

    // For a puzzle with just one solution.

    /// Starts again, and takes steps in the order of ratings, but none above `highest`.
    Hardest run_by_rating(const Grid& puzzle, Rating highest = INT_MAX);
    /// What `rate` says of the puzzle that was started, of which no step above `uniqueness` has been taken.
    Hardest assess(const Grid& puzzle);

    [[nodiscard]] const Matrix& matrix() const { return matrix_; }
    /// Why there is no solution, once that has shown.
    [[nodiscard]] const std::optional<std::string>& contradiction() const { return contradiction_; }
    [[nodiscard]] bool is_solved() const { return !contradiction_ && matrix_.grid().empty_count() == 0; }

private:
    /// A search need not look for an easier step than one that is rated `enough`.
    std::optional<Step> find(const Technique& technique, Rating enough);
    std::optional<Step> search(const Technique& technique, Rating enough);
    [[nodiscard]] std::optional<Step> find_by_pattern(const Technique& technique) const;
    std::optional<Step> find_by_rule();
    /// Those of the rules and sums that have few enough ways by now.
    Tables tables();
    std::span<const ImpliedSum> sums();
    void take(const Step& step);
    void look_for_contradiction();

    Rulebook rulebook_;
    Budget budget_;
    Matrix matrix_;
    std::vector<RuleCheck> checks_;
    std::optional<std::vector<ImpliedSum>> sums_;
    bool is_unique_ = false;
    /// The step so far that is last in the order of grades.
    const Technique* hardest_ = nullptr;
    std::string_view hardest_name_;
    std::optional<std::string> contradiction_;
};

}  // namespace dlx::sudoku::hinting
