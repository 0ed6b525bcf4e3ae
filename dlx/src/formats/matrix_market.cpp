#include <algorithm>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "formats/builder.hpp"
#include "formats/cells.hpp"
#include "formats/readers.hpp"
#include "formats/words.hpp"

namespace dlx::formats {
namespace {

struct Banner {
    bool is_dense;
    bool has_values;
    /// SciPy writes only the lower triangle of any matrix that happens to be symmetric.
    bool is_symmetric;
};

struct Entry {
    std::int64_t row;
    std::int64_t column;
    std::size_t line;
};

std::string next_lower_case(TextLines& lines) {
    next_uncommented(lines, '#');
    // A banner is short, and the first line of another format may be huge.
    constexpr std::size_t longest = 1024;
    return lower_case(trim(lines.text()).substr(0, longest));
}

Banner read_banner(TextLines& lines) {
    const std::string line = next_lower_case(lines);
    std::vector<std::string_view> words = split(line);
    words.resize(6);
    const Banner banner{words[2] == "array", words[3] != "pattern", words[4] == "symmetric"};
    const bool is_real = words[3] == "real" || words[3].ends_with("integer");
    if (!words[5].empty() || !words[0].ends_with("%matrixmarket") || words[1] != "matrix" ||
        (!banner.is_dense && words[2] != "coordinate") || (!is_real && (banner.has_values || banner.is_dense)) ||
        (!banner.is_symmetric && words[4] != "general")) {
        throw Error("expected '%%MatrixMarket matrix coordinate|array pattern|integer|real general|symmetric', not " +
                    quote(lines.text()));
    }
    return banner;
}

bool read_value(Words& words) {
    const std::string_view value = words.name("a value");
    const std::optional<bool> held = bit(value);
    if (!held) throw Error("the value " + quote(value) + " is not 0 or 1");
    return *held;
}

/// The entries that are 1, row by row.
std::vector<Entry> read_entries(Words& words, const TextLines& lines, Banner banner, std::int64_t rows,
                                std::int64_t columns) {
    const std::int64_t cells = banner.is_symmetric ? rows * (rows + 1) / 2 : rows * columns;
    const std::int64_t promised = banner.is_dense ? cells : words.number("the number of entries", 0, max_uses);
    std::vector<Entry> ones;
    Entry entry{0, 1, 0};
    for (std::int64_t found = 0; found < promised; ++found) {
        words.expect_more(found, promised, "entries");
        if (!banner.is_dense) {
            entry.row = words.number("a row", 1, rows);
            entry.column = words.number("a column", 1, columns);
        } else if (++entry.row > rows) {
            ++entry.column;
            entry.row = banner.is_symmetric ? entry.column : 1;
        }
        entry.line = lines.number();
        if (banner.has_values && !read_value(words)) continue;
        ones.push_back(entry);
        if (banner.is_symmetric && entry.row != entry.column) ones.push_back({entry.column, entry.row, entry.line});
    }
    words.expect_end(promised, "entries");
    std::ranges::sort(ones, {}, [](const Entry& one) { return std::tie(one.row, one.column, one.line); });
    const auto twice =
        std::ranges::adjacent_find(ones, {}, [](const Entry& one) { return std::pair(one.row, one.column); });
    if (twice != ones.end()) throw ParseError(twice[1].line, "this repeats line " + std::to_string(twice->line));
    return ones;
}

}  // namespace

bool may_be_matrix_market(TextLines lines) {
    const std::string line = next_lower_case(lines);
    return line.starts_with("%%matrixmarket") || line.starts_with("%matrixmarket");
}

ReadResult read_matrix_market(TextLines& lines) {
    const TextLines whole = lines;
    const Banner banner = read_banner(lines);
    Words words(lines, "#%");
    const std::int64_t rows = words.number("the number of rows", 0, max_options);
    const std::int64_t columns = words.number("the number of columns", 1, max_items);
    const std::size_t line_of_sizes = lines.number();
    if (banner.is_symmetric && rows != columns) throw Error("a symmetric matrix has as many rows as columns");
    check_plausible(rows, "rows", whole);
    check_plausible(columns, "columns", whole);
    const std::vector<Entry> ones = read_entries(words, lines, banner, rows, columns);

    Builder builder(Format::matrix_market);
    builder.add_numbered_items(columns);
    auto entry = ones.begin();
    for (std::int64_t row = 1; row <= rows; ++row) {
        for (; entry != ones.end() && entry->row == row; ++entry) builder.add_use(static_cast<Item>(entry->column - 1));
        builder.end_option(line_of_sizes);
    }
    return builder.finish();
}

}  // namespace dlx::formats
