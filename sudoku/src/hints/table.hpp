#pragma once

#include <boost/dynamic_bitset.hpp>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "hints/step.hpp"

namespace dlx::sudoku::hinting {

/// All the *ways* to fill some cells so that a rule or a sum holds. It stays true while the matrix only loses options.
class Table {
public:
    static constexpr std::size_t most_ways = 1024;
    using Ways = boost::dynamic_bitset<>;

    struct Entry {
        Option option;
        /// Those that use it.
        Ways ways;
    };

    /// It has no way yet, and an entry for each live option of the cells, which are in order and each have one.
    Table(std::string name, Cells cells, const Matrix& matrix);

    /// Takes an option for each cell. False if the table is full.
    bool add(std::span<const Option> way);
    /// Forgets the ways that are closed, if they are many.
    void narrow(const Matrix& matrix);

    /// Such as "cage 15 r1c3 r1c4".
    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const Cells& cells() const { return cells_; }
    [[nodiscard]] std::span<const Entry> entries() const { return entries_; }
    [[nodiscard]] const Ways& ways_with(Option option) const { return entries_[place_of(option)].ways; }

    /// The ways whose options are all live, and the live options that none of those uses.
    [[nodiscard]] Ways open_ways(const Matrix& matrix) const;
    [[nodiscard]] std::vector<Option> unsupported(const Matrix& matrix) const;

private:
    [[nodiscard]] std::size_t place_of(Option option) const;

    std::string name_;
    Cells cells_;
    std::vector<Entry> entries_;
};

using Tables = std::vector<const Table*>;

/// Finds a digit that every open way uses, and removes it from the cells that see all of its places.
std::optional<Step> find_needed_digit(const Matrix& matrix, const Tables& tables);

}  // namespace dlx::sudoku::hinting
