#include "techniques/learning/tables.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>

namespace dlx::detail::learning {
namespace {

bool has_twins(std::vector<std::uint64_t> keys) {
    if (!std::ranges::is_sorted(keys)) std::ranges::sort(keys);
    return std::ranges::adjacent_find(keys) != keys.end();
}

// Whether two rows agree in their first two columns.
bool has_twin_starts(std::span<const Rank> rows, std::size_t width) {
    std::vector<std::uint64_t> keys(rows.size() / width);
    for (std::size_t row = 0; row < keys.size(); ++row) {
        keys[row] = std::uint64_t{rows[row * width]} << 32 | rows[row * width + 1];
    }
    return has_twins(std::move(keys));
}

std::vector<Cube> prime_nogoods(std::span<const std::uint64_t> rows, unsigned width) {
    const unsigned size = 1U << width;
    std::vector<bool> matched(std::size_t{size} * size);
    std::vector<Cube> nogoods;
    for (unsigned mask = 0; mask < size; ++mask) {
        for (const std::uint64_t row : rows) matched[mask * size + (row & mask)] = true;
        for (unsigned bits = 0; bits <= mask; ++bits) {
            bool prime = (bits & ~mask) == 0 && !matched[mask * size + bits];
            for (unsigned rest = mask; prime && rest != 0; rest &= rest - 1) {
                const unsigned fewer = mask ^ (1U << std::countr_zero(rest));
                prime = matched[fewer * size + (bits & fewer)];
            }
            if (prime) nogoods.push_back({mask, bits});
        }
    }
    return nogoods;
}

Table as_boolean(std::span<const Rank> rows, std::size_t width) {
    constexpr std::size_t widest = 8;
    // The work grows as 4 to the width, which only a table with many rows repays.
    if (width > widest || (std::size_t{1} << 2 * width) > 64 * rows.size()) return {};
    std::vector<std::uint64_t> bits(rows.size() / width);
    for (std::size_t at = 0; at < rows.size(); ++at) bits[at / width] |= rows[at] << at % width;
    if (has_twins(bits)) return {};
    std::vector<Cube> nogoods = prime_nogoods(bits, width);
    return nogoods.size() > rows.size() ? Table() : Table{Table::boolean, std::move(nogoods)};
}

Table as_addition(Item item, const Columns& columns) {
    const std::span<const Rank> rows = columns.rows(item);
    const auto number = [&](std::size_t column, Rank rank) {
        return static_cast<std::int64_t>(columns.colours(columns.of(item)[column])[rank]);
    };
    const auto offset_at = [&](std::size_t at) {
        return number(2, rows[at + 2]) - number(0, rows[at]) - number(1, rows[at + 1]);
    };
    const std::int64_t offset = offset_at(0);
    for (std::size_t at = 0; at < rows.size(); at += 3) {
        if (offset_at(at) != offset) return {};
    }
    if (has_twin_starts(rows, 3)) return {};

    // No row may be missing among the colours that the table uses.
    std::array<std::vector<std::int64_t>, 3> used;
    for (std::size_t column = 0; column < used.size(); ++column) {
        const std::vector<bool> is_used = ranks_in_rows(item, column, columns);
        for (Rank rank = 0; rank < is_used.size(); ++rank) {
            if (is_used[rank]) used[column].push_back(number(column, rank));
        }
    }
    if (used[0].size() * used[1].size() > 16 * rows.size()) return {};
    std::size_t sums = 0;
    for (const std::int64_t one : used[0]) {
        for (const std::int64_t other : used[1])
            sums += std::ranges::binary_search(used[2], one + other + offset) ? 1 : 0;
    }
    return 3 * sums == rows.size() ? Table{Table::addition, {}, offset} : Table();
}

}  // namespace

Table table_of(Item item, const Problem& problem, const Columns& columns) {
    const std::size_t width = columns.of(item).size();
    const auto is_row = [&](Option option) { return problem.uses(option).size() == width + 1; };
    if (width == 0 || problem.multiplicity(item).low != 1 || !std::ranges::all_of(columns.holders(item), is_row))
        return {};
    if (width == 2) return {has_twin_starts(columns.rows(item), width) ? Table::none : Table::pair};
    if (std::ranges::all_of(columns.of(item), [&](Item column) { return columns.colours(column).size() <= 2; })) {
        return as_boolean(columns.rows(item), width);
    }
    return width == 3 ? as_addition(item, columns) : Table();
}

std::vector<bool> ranks_in_rows(Item item, std::size_t column, const Columns& columns) {
    const std::span<const Rank> rows = columns.rows(item);
    std::vector<bool> is_used(columns.colours(columns.of(item)[column]).size());
    for (std::size_t at = column; at < rows.size(); at += columns.of(item).size()) is_used[rows[at]] = true;
    return is_used;
}

}  // namespace dlx::detail::learning
