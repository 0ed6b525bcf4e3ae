#include <algorithm>
#include <cctype>
#include <vector>

#include "formats/builder.hpp"
#include "formats/readers.hpp"

namespace dlx::formats {
namespace {

using Cells = std::vector<std::string_view>;

/// Stands for any run of blanks.
constexpr char blanks = ' ';
/// The titles and the header that may come before the first row of a text that is to be recognised.
constexpr int most_above = 5;
constexpr const char* taken_as_title = "this line is taken as a title";

Cells cells_of(std::string_view line, char separator) {
    Cells cells;
    const auto add = [&](std::string_view cell) {
        cell = trim(cell);
        const bool in_quotes = cell.size() >= 2 && cell.front() == '"' && cell.back() == '"';
        if (in_quotes || !cell.empty() || separator != blanks) {
            cells.push_back(in_quotes ? trim(cell.substr(1, cell.size() - 2)) : cell);
        }
    };
    bool quoted = false;
    std::size_t start = 0;
    for (std::size_t end = 0; end < line.size(); ++end) {
        if (line[end] == '"') quoted = !quoted;
        if (quoted || (separator == blanks ? !is_space(line[end]) : line[end] != separator)) continue;
        add(line.substr(start, end - start));
        start = end + 1;
    }
    add(line.substr(start));
    return cells;
}

bool is_bit(std::string_view cell) { return !cell.empty() && bit(cell); }

std::size_t filled(const Cells& cells) { return cells.size() - std::ranges::count(cells, ""); }

/// The number of cells up to the last that is not empty.
std::size_t extent(const Cells& cells) {
    std::size_t size = cells.size();
    while (size > 0 && cells[size - 1].empty()) --size;
    return size;
}

bool is_label(std::string_view cell) { return !bit(cell) && !to_number<double>(cell); }

bool is_empty_row(std::string_view line) { return line.find_first_not_of(",;\t \"") == std::string_view::npos; }

/// Whether a line is meant as a row, perhaps a damaged one, and not as a title or header.
bool is_row(const Cells& cells) {
    const auto bits = static_cast<std::size_t>(std::ranges::count_if(cells, is_bit));
    const bool numbers_columns =
        filled(cells) == 3 && bits == 2 && cells[extent(cells) - 1] == "2" && cells[extent(cells) - 2] == "1";
    const bool labelled = cells.size() > 2 && is_label(cells.front()) && bits > 0 && bits + 1 == filled(cells);
    return labelled || (2 * bits > filled(cells) && !numbers_columns);
}

/// The separator that makes a row of this line, if one does.
std::optional<char> row_separator(std::string_view line) {
    for (const char separator : {',', ';', '\t'}) {
        if (line.find(separator) != std::string_view::npos && is_row(cells_of(line, separator))) return separator;
    }
    return is_row(cells_of(line, blanks)) ? std::optional(blanks) : std::nullopt;
}

/// Where the matrix lies among the cells of a file.
struct Layout {
    char separator = blanks;
    Cells header;
    /// Columns before `first` hold labels or nothing, and those from `last` on hold nothing.
    std::size_t first = 0;
    std::size_t last = 0;
    /// Whether one more column follows those, with words in every row.
    bool has_remarks = false;
    /// The column of costs, which all the above leave out.
    std::optional<std::size_t> costs;

    [[nodiscard]] Cells cells(std::string_view line) const {
        Cells all = cells_of(line, separator);
        if (costs && *costs < all.size()) all.erase(all.begin() + static_cast<std::ptrdiff_t>(*costs));
        return all;
    }
    /// Where cells are parted by semicolons, a comma is the decimal point.
    [[nodiscard]] std::string cost(std::string_view line) const {
        const Cells all = cells_of(line, separator);
        std::string figure(*costs < all.size() ? all[*costs] : "");
        if (separator == ';') std::ranges::replace(figure, ',', '.');
        return figure;
    }
};

/// Tabs mark empty cells in a file from a spreadsheet. Among spaces, or in rows of uneven length, they only align.
bool tabs_separate(Lines rows) {
    const std::size_t width = cells_of(rows.text(), '\t').size();
    do {
        const bool spaced = trim(rows.text()).find(' ') != std::string_view::npos;
        const Cells cells = cells_of(rows.text(), '\t');
        if (cells.size() != width || (spaced && !is_label(cells.front()))) return false;
    } while (rows.next_uncommented());
    return true;
}

void find_columns(Lines rows, Layout& layout) {
    const Cells top = layout.cells(rows.text());
    std::size_t margin = top.size();
    std::size_t reach = 0;
    bool labelled = true;
    const std::size_t named = extent(layout.header);
    layout.has_remarks = layout.separator != blanks && named > 2;
    do {
        const Cells cells = layout.cells(rows.text());
        if (filled(cells) == 0) continue;
        const auto start = std::ranges::find_if_not(cells, &std::string_view::empty);
        margin = std::min<std::size_t>(margin, start - cells.begin());
        reach = std::max(reach, extent(cells));
        labelled = labelled && is_label(cells.front());
        // A single letter, such as x, may well be meant as a 1.
        layout.has_remarks =
            layout.has_remarks && cells.size() >= named && is_label(cells[named - 1]) && cells[named - 1].size() > 1;
    } while (rows.next_uncommented());

    if (layout.header.empty()) {
        layout.first = labelled ? 1 : margin;
        layout.last = std::min(top.size(), reach);
    } else {
        // A column that the header does not name is no item: it is a margin, or numbers the rows.
        const auto start = std::ranges::find_if_not(layout.header, &std::string_view::empty);
        layout.first = std::max<std::size_t>(labelled ? 1 : 0, start - layout.header.begin());
        layout.last = named - (layout.has_remarks ? 1 : 0);
    }
}

/// Leaves `lines` at the first row.
Layout find_layout(Lines& lines, Builder& builder) {
    std::vector<Lines> above;
    std::optional<char> separator;
    while (!separator) {
        if (!lines.next_uncommented()) throw Error("there is no row of zeros and ones");
        separator = row_separator(lines.text());
        if (!separator && !is_empty_row(lines.text())) above.push_back(lines);
    }
    Layout layout;
    layout.separator = *separator == '\t' && !tabs_separate(lines) ? blanks : *separator;
    if (!above.empty()) {
        // A header of the wrong width is an error to report, unless it could as well be a title.
        Cells cells = cells_of(above.back().text(), layout.separator);
        const std::size_t width = cells_of(lines.text(), layout.separator).size();
        if (layout.separator == blanks ? cells.size() == width : filled(cells) > 1) {
            layout.header = std::move(cells);
            above.pop_back();
        }
    }
    for (const Lines& title : above) {
        const bool full =
            layout.separator != blanks && filled(cells_of(title.text(), layout.separator)) == filled(layout.header);
        if (full && !layout.header.empty()) {
            throw Error("two lines above this row could be the header; only one may hold anything but zeros and ones");
        }
        builder.warn(title.number(), taken_as_title);
    }
    return layout;
}

bool is_named(std::string_view cell, std::string_view name) {
    return std::ranges::equal(
        cell, name, [](unsigned char one, unsigned char other) { return std::tolower(one) == std::tolower(other); });
}

/// Moves to the next line that has a cell.
bool next_row(Lines& lines) {
    while (lines.next_uncommented()) {
        if (!is_empty_row(lines.text())) return true;
    }
    return false;
}

/// The layout, if this line is a header that names the column, with a row below it.
std::optional<Layout> as_costed_header(Lines line, std::string_view name) {
    const std::string_view header = line.text();
    // Knuth's line of items may be a third of its file, and is too long to cut up in vain.
    const auto may_match = [](char one, char other) { return (one | ('a' ^ 'A')) == (other | ('a' ^ 'A')); };
    if (std::search(header.begin(), header.end(), name.begin(), name.end(), may_match) == header.end() ||
        !next_row(line)) {
        return std::nullopt;
    }
    for (const char separator : {',', ';', '\t', blanks}) {
        const Cells cells = cells_of(header, separator);
        const auto column = std::ranges::find_if(cells, [&](std::string_view cell) { return is_named(cell, name); });
        if (column == cells.end() || cells.size() < 2) continue;
        if (is_space(separator) && cells_of(line.text(), separator).size() != cells.size()) continue;
        Layout layout{.separator = separator, .header = {}, .costs = column - cells.begin()};
        layout.header = layout.cells(header);
        if (std::ranges::any_of(layout.cells(line.text()), is_bit)) return layout;
    }
    return std::nullopt;
}

/// Costs can make a row look like none, so a matrix that has them is found by its header.
struct CostedMatrix {
    Layout layout;
    Lines first_row;
    std::vector<std::size_t> titles;
};

std::optional<CostedMatrix> find_costed(Lines lines, std::string_view name) {
    for (std::vector<Lines> above; above.size() < most_above && next_row(lines); above.push_back(lines)) {
        std::optional<Layout> layout = as_costed_header(lines, name);
        if (!layout) continue;
        std::vector<std::size_t> titles;
        for (const Lines& title : above) {
            if (row_separator(title.text())) return std::nullopt;
            titles.push_back(title.number());
        }
        next_row(lines);
        return CostedMatrix{std::move(*layout), lines, std::move(titles)};
    }
    return std::nullopt;
}

/// The same for a column named "cost", if it has a number that no item's column could.
std::optional<CostedMatrix> find_evidently_costed(Lines lines) {
    std::optional<CostedMatrix> matrix = find_costed(lines, "cost");
    if (!matrix) return std::nullopt;
    lines = matrix->first_row;
    do {
        const std::string figure = matrix->layout.cost(lines.text());
        if (!bit(figure) && to_number<double>(figure)) return matrix;
    } while (lines.next_uncommented());
    return std::nullopt;
}

void add_items(const Layout& layout, Problem& problem) {
    for (std::size_t column = layout.first; column < layout.last; ++column) {
        std::string name(layout.header.empty() ? "" : layout.header[column]);
        std::ranges::replace_if(
            name, [](char letter) { return is_space(letter) || letter == ':' || letter == '|'; }, '_');
        problem.add_primary(name.empty() ? std::to_string(column - layout.first + 1) : name);
    }
}

/// As in 1.400, which much of the world writes for 1400.
bool may_group_thousands(std::string_view cell) {
    cell.remove_prefix(cell.starts_with('-') ? 1 : 0);
    const std::size_t point = cell.find('.');
    return point >= 1 && point <= 3 && cell.size() == point + 4 && cell.front() != '0' &&
           is_digits(cell.substr(point + 1));
}

void add_cost(const Lines& lines, const Layout& layout, Builder& builder) {
    const Cells cells = cells_of(lines.text(), layout.separator);
    const std::string_view cell = *layout.costs < cells.size() ? cells[*layout.costs] : "";
    if (cell.empty()) return builder.warn(lines.number(), "this row has no cost, so it costs 0");
    if (layout.separator == ';' && may_group_thousands(cell)) {
        throw Error("the point in " + quote(cell) +
                    " could mark thousands or decimals; leave it out, or write a comma");
    }
    builder.add_cost(read_cost(layout.cost(lines.text()), cell));
}

void add_row(const Lines& lines, const Layout& layout, Builder& builder) {
    const Cells cells = layout.cells(lines.text());
    if (filled(cells) == 0 && (!layout.costs || layout.cost(lines.text()).empty())) return;
    const auto as_written = [&](std::size_t count) {
        return std::to_string(count + (layout.costs && count > *layout.costs ? 1 : 0));
    };
    const std::size_t width = layout.last + (layout.has_remarks ? 1 : 0);
    const std::size_t apart = layout.costs ? 1 : 0;
    const std::size_t written = layout.costs ? cells_of(lines.text(), layout.separator).size() : cells.size();
    if (written < width + apart || extent(cells) > width) {
        throw Error("this row has " + std::to_string(written) + " cells, but the " +
                    (layout.header.empty() ? "first" : "header") + " has " + std::to_string(width + apart));
    }
    for (std::size_t column = layout.first; column < layout.last; ++column) {
        const std::optional<bool> held = bit(cells[column]);
        if (!held) throw Error(quote(cells[column]) + " in column " + as_written(column + 1) + " is not 0 or 1");
        if (*held) builder.add_use(static_cast<Item>(column - layout.first));
    }
    if (layout.costs) add_cost(lines, layout, builder);
    builder.end_option(lines.number());
}

/// `lines` is at the first row.
ReadResult read_rows(Lines& lines, Layout layout, Builder& builder) {
    find_columns(lines, layout);
    if (layout.has_remarks) {
        // Costs with a unit look like words.
        if (is_named(layout.header[layout.last], "cost")) {
            throw Error(quote(layout.cells(lines.text())[layout.last]) + " is not a cost, such as 5 or 2.75");
        }
        builder.warn(lines.number(),
                     "the column " + quote(layout.header[layout.last]) + " holds words, so it is no item");
    }
    for (std::size_t column = layout.first; column < std::min(layout.last, layout.header.size()); ++column) {
        if (layout.costs || !is_named(layout.header[column], "cost")) continue;
        builder.warn(lines.number(),
                     "the column " + quote(layout.header[column]) + " holds only 0 and 1, so it is an item",
                     Warning::Kind::cost_column_is_item);
    }
    add_items(layout, builder.problem());
    do {
        add_row(lines, layout, builder);
    } while (lines.next_uncommented());
    return builder.finish();
}

ReadResult read_costed(Lines& lines, const CostedMatrix& matrix) {
    Builder builder(Format::matrix);
    for (const std::size_t title : matrix.titles) builder.warn(title, taken_as_title);
    lines = matrix.first_row;
    return read_rows(lines, matrix.layout, builder);
}

}  // namespace

std::optional<bool> bit(std::string_view cell) {
    if (cell == "1") return true;
    if (cell.empty() || cell == "0") return false;
    if (cell == "TRUE" || cell == "True") return true;
    if (cell == "FALSE" || cell == "False") return false;
    const double value = to_number<double>(cell).value_or(-1);
    return value == 0 || value == 1 ? std::optional(value == 1) : std::nullopt;
}

bool may_be_matrix(Lines lines) {
    if (find_evidently_costed(lines)) return true;
    // Titles and a header may come first. From there on, rows must be the rule.
    int above = 0;
    int rows = 0;
    int strays = 0;
    while (above <= most_above && rows + strays < 20 && lines.next_uncommented()) {
        const std::optional<char> separator = row_separator(lines.text());
        if (separator && (rows > 0 || above < 2 || cells_of(lines.text(), *separator).size() > 1)) {
            ++rows;
        } else if (!is_empty_row(lines.text())) {
            ++(rows == 0 ? above : strays);
        }
    }
    return rows > strays;
}

ReadResult read_matrix(Lines& lines) {
    if (const auto matrix = find_evidently_costed(lines)) return read_costed(lines, *matrix);
    Builder builder(Format::matrix);
    const Layout layout = find_layout(lines, builder);
    return read_rows(lines, layout, builder);
}

ReadResult read_matrix_with_costs(Lines& lines, std::string_view cost_column) {
    if (const auto matrix = find_costed(lines, cost_column)) return read_costed(lines, *matrix);
    throw Error("there is no header with a column " + quote(cost_column) + " above rows of zeros and ones");
}

}  // namespace dlx::formats
