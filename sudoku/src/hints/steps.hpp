#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dlx/sudoku/hints.hpp"
#include "hints/matrix.hpp"
#include "hints/pattern.hpp"
#include "hints/rule_check.hpp"

namespace dlx::sudoku::hinting {

/// A name for the pattern, by its size and the kinds of its items.
struct Technique {
    enum Items { none, cells, digits, digits_in_lines };

    std::string_view name;
    Grade grade;
    Items bases = none;
    /// A single has none, and neither has a step by a rule.
    Items covers = none;
    std::size_t size = 1;
};

struct Step {
    /// Of two techniques, the one with the higher address is the harder.
    const Technique* technique;
    /// That of a rule has only what is removed.
    Pattern pattern;
    const Rule* rule = nullptr;
};

/// Takes the steps of one puzzle after another. Whatever takes a budget throws
/// `Budget::Expired`.
class Stepper {
public:
    Stepper(const Rulebook& rulebook, const Budget& budget);

    void start(const Grid& puzzle);
    /// Takes the easiest step up to that grade, unless there is none, the grid is full or a contradiction has shown.
    std::optional<Step> step(Grade hardest = Grade::beyond);
    /// Starts, and takes all such steps. Returns the hardest technique, if there was any.
    const Technique* run(const Grid& puzzle, Grade hardest = Grade::beyond);

    [[nodiscard]] const Matrix& matrix() const { return matrix_; }
    /// Why there is no solution, once that has shown.
    [[nodiscard]] const std::optional<std::string>& contradiction() const { return contradiction_; }
    [[nodiscard]] bool is_solved() const { return !contradiction_ && matrix_.grid().empty_count() == 0; }

private:
    [[nodiscard]] std::optional<Pattern> find(const Technique& technique) const;
    std::optional<Step> find_by_rule(const Technique& technique);
    void look_for_contradiction();

    Rulebook rulebook_;
    Budget budget_;
    Matrix matrix_;
    std::vector<RuleCheck> checks_;
    std::optional<std::string> contradiction_;
};

}  // namespace dlx::sudoku::hinting
