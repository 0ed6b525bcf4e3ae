#pragma once

/// Steps and contradictions in a solver's words.

#include <string>
#include <string_view>
#include <vector>

#include "hints/step.hpp"

namespace dlx::sudoku::hinting {

/// Names and lists of them, such as "r1c1, r1c2 and r2c2". A list is put in order.
class Words {
public:
    explicit Words(const Matrix& matrix) : matrix_(matrix) {}

    [[nodiscard]] std::string cell(Cell cell) const;
    [[nodiscard]] std::string digit(int digit) const;
    [[nodiscard]] std::string cells(const Cells& cells, std::string_view conjunction = "and") const;
    [[nodiscard]] std::string cells_of(const std::vector<Option>& options, std::string_view conjunction = "and") const;
    [[nodiscard]] std::string digits(DigitSet digits, std::string_view conjunction = "and") const;
    [[nodiscard]] std::string groups(const std::vector<Item>& items) const;
    /// That one of them is true, such as "r1c1 or r1c2 is 5".
    [[nodiscard]] std::string one_of(const std::vector<Option>& options) const;
    /// That all are false, such as "r1c1 and r1c2 are not 5".
    [[nodiscard]] std::string none_of(const std::vector<Option>& options) const;

private:
    const Matrix& matrix_;
};

std::string describe(const Step& step, const Matrix& matrix);

/// A primary item with no option, a given that is no candidate, and a rule that cannot be obeyed.
std::string describe_empty(Item item, const Matrix& matrix);
std::string describe_barred(Placement given, Shape shape);
std::string describe_broken(const Rule& rule, Shape shape);

}  // namespace dlx::sudoku::hinting
