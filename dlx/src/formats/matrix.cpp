// Each column of a table is an item, the costs, a margin, or labels or remarks at one side. Any other is refused.

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "formats/builder.hpp"
#include "formats/cells.hpp"
#include "formats/readers.hpp"
#include "formats/table.hpp"

namespace dlx::formats {
namespace {

using ignorable::is_among;
using ignorable::is_label_heading;

constexpr std::string_view words_for_sums = "total totals subtotal sum summe gesamt";

/// What the cells of one column hold.
struct Column {
    void add(std::string_view cell, std::size_t row) {
        if (cell.empty()) {
            ++empty;
            return;
        }
        const std::optional<bool> held = bit(cell);
        is_index = is_index && (row == 0 || (row == 1 && ones == 0 && held == true));
        if (held) {
            ++(*held ? ones : zeros);
            return;
        }
        ++(is_figure(cell) ? figures : words);
        has_digits = has_digits || has_digit(cell);
        if (values.size() <= 2) values.insert(cell);
    }

    /// Whether its words could well stand for 0 and 1.
    [[nodiscard]] bool may_be_ticks() const {
        const std::size_t kinds = values.size() + (empty > 0 ? 1 : 0);
        return std::ranges::all_of(values, is_tick) || (kinds <= 2 && words > values.size());
    }

    std::string_view heading;
    std::size_t empty = 0;
    std::size_t zeros = 0;
    std::size_t ones = 0;
    std::size_t figures = 0;
    std::size_t words = 0;
    bool has_digits = false;
    /// Whether it holds no more than 0 and then 1, as the numbers of so few rows do.
    bool is_index = true;
    /// A few of those that are no bits.
    std::set<std::string_view> values;
};

class MatrixReader {
public:
    MatrixReader(TextLines& lines, std::string_view cost_column) : lines_(lines), table_(lines), top_(lines) {
        for (const std::size_t title : table_.titles) builder_.warn(title, "this line is taken as a title");
        survey();
        for (std::size_t place = 0; place < columns_.size() && !cost_column.empty(); ++place) {
            if (!is_headed(columns_[place].heading, cost_column)) continue;
            if (costs_) throw Error("two columns are headed " + quote(cost_column));
            costs_ = place;
        }
    }

    [[nodiscard]] bool has_costs() const { return costs_.has_value(); }

    /// Unless the user `has_chosen` the column of costs, one that may be meant so is refused.
    ReadResult read(bool has_chosen) {
        find_items();
        check_headings(has_chosen || costs_);
        for (const std::size_t place : items_) {
            const std::string_view heading = columns_[place].heading;
            builder_.problem().add_primary(table_.header.empty() ? std::to_string(place - items_[0] + 1)
                                                                 : item_name(heading));
        }
        // A label may start like a comment.
        const auto means_nothing = [&](std::string_view line) {
            return is_no_row(line) && !(ignorable::is_table_comment(line) && could_be_row(line));
        };
        for (lines_ = table_.above_rows; lines_.next_but(means_nothing);) add_row();
        return builder_.finish();
    }

private:
    /// Checks the width of each row, and notes what each column holds.
    void survey() {
        csv::split(lines_.text(), table_.separator, cells_);
        csv::Fields model = table_.header.empty() ? cells_ : table_.header;
        while (!table_.header.empty() && model.size() > 1 && model.back().empty()) model.pop_back();
        columns_.resize(model.size());
        for (std::size_t place = 0; place < model.size() && !table_.header.empty(); ++place) {
            // So pandas names a column that had no name.
            if (!model[place].starts_with("Unnamed: ")) columns_[place].heading = model[place];
        }
        do {
            if (!csv::split(lines_.text(), table_.separator, cells_)) throw Error("a quote on this line is not closed");
            while (cells_.size() > columns_.size() && cells_.back().empty()) cells_.pop_back();
            if (cells_.size() != columns_.size()) {
                throw Error("this row has " + std::to_string(cells_.size()) + " cells, but the " +
                            (table_.header.empty() ? "first" : "header") + " has " + std::to_string(columns_.size()));
            }
            for (std::size_t place = 0; place < cells_.size(); ++place) columns_[place].add(cells_[place], rows_);
            ++rows_;
        } while (next_row(lines_));
        lines_ = top_;
    }

    /// Whether a column at the `left` or right of the items is none itself.
    [[nodiscard]] bool is_aside(const Column& column, bool left) const {
        const bool is_unnamed = !table_.header.empty() && column.heading.empty();
        const bool has_bits = column.zeros + column.ones > 0;
        if (is_unnamed || is_label_heading(column.heading)) {
            const bool is_key = is_among(column.heading, "id index") && column.zeros <= 1 && column.ones <= 1;
            return !has_bits || !column.values.empty() ||
                   (left && (is_key || (column.is_index && (is_unnamed || rows_ > 1))));
        }
        if (column.empty == rows_) return table_.header.empty();
        if (has_bits || column.figures > 0 || column.may_be_ticks()) return false;
        return left || (!table_.header.empty() && !column.has_digits);
    }

    void find_items() {
        for (std::size_t place = 0; place < columns_.size(); ++place) {
            if (place != costs_) items_.push_back(place);
        }
        const auto is_item = [&](std::size_t place) { return !is_aside(columns_[place], true); };
        items_.erase(items_.begin(), std::ranges::find_if(items_, is_item));
        for (; !items_.empty() && is_aside(columns_[items_.back()], false); items_.pop_back()) {
            const Column& column = columns_[items_.back()];
            if (column.empty == rows_ || is_label_heading(column.heading)) continue;
            builder_.warn(lines_.number(), "the column " + quote(column.heading) + " holds words, so it is no item");
        }
        if (items_.size() > 1 && items_[0] == 0 && columns_[0].empty == rows_) drop_empty_labels();
        if (!table_.header.empty()) drop_margins();
        if (items_.empty()) throw Error("there is no column of zeros and ones");
    }

    /// Where a table writes its zeros, a first column that is wholly empty is one of labels.
    void drop_empty_labels() {
        items_.erase(items_.begin());
        const std::string subject = "the column " + quote(columns_[0].heading) + " is empty, so it ";
        if (std::ranges::any_of(items_, [&](std::size_t place) { return columns_[place].empty > 0; })) {
            throw Error(subject + "could be labels or an item; remove it, or write a 0 in it");
        }
        builder_.warn(lines_.number(), subject + "is no item");
    }

    void drop_margins() {
        std::erase_if(items_, [&](std::size_t place) {
            if (!columns_[place].heading.empty()) return false;
            if (columns_[place].empty == rows_) return true;
            throw Error("column " + std::to_string(place + 1) + " has no heading; name it, or remove it");
        });
    }

    void check_headings(bool knows_costs) const {
        std::size_t ones = 0;
        for (const std::size_t place : items_) {
            const Column& column = columns_[place];
            const std::string subject = "the column " + quote(column.heading) + " could be an item or ";
            if (column.heading == "|") throw Error("a matrix has no secondary items; use Knuth's format");
            if (ones > 0 && column.ones == ones && is_among(column.heading, words_for_sums))
                throw Error(subject + "the rows' totals; remove or rename it");
            if (!knows_costs && column.values.empty() && ignorable::mentions(column.heading, "cost costs price prices"))
                throw Error(subject + "the costs; head it 'cost', or rename it");
            ones += column.ones;
        }
    }

    bool could_be_row(std::string_view line) {
        if (items_[0] == 0 || costs_ == 0U) return false;
        csv::split(line, table_.separator, cells_);
        return cells_.size() == columns_.size() &&
               std::ranges::all_of(items_, [&](std::size_t place) { return bit(cells_[place]).has_value(); });
    }

    void add_row() {
        if (ignorable::is_table_comment(lines_.text())) {
            throw Error("this could be a comment or a row; put its label in quotes, or remove the line");
        }
        csv::complete_row(lines_);
        csv::split(lines_.text(), table_.separator, cells_);
        for (std::size_t place = 0; place < items_[0]; ++place) {
            const std::string_view label = cells_[place].substr(0, cells_[place].find(':'));
            if (has_digit(label) || !(is_among(label.substr(label.rfind(' ') + 1), words_for_sums) ||
                                      is_among(label, "cost required need needed demand")))
                continue;
            throw Error("the row " + quote(label) +
                        " could be an option or tell about the columns; remove or rename it");
        }
        for (std::size_t item = 0; item < items_.size(); ++item) {
            const std::optional<bool> held = bit(cells_[items_[item]]);
            if (!held) refuse_cell(items_[item]);
            if (*held) builder_.add_use(static_cast<Item>(item));
        }
        if (costs_) {
            const std::string_view cell = cells_[*costs_];
            if (cell.empty()) throw Error("this row has no cost; write 0 if it is free");
            builder_.add_cost(read_cost(figures_.plain(cell, table_.separator), cell));
        }
        builder_.end_option(lines_.number());
    }

    [[noreturn]] void refuse_cell(std::size_t place) const {
        const Column& column = columns_[place];
        const bool is_all_other = column.zeros + column.ones < column.figures + column.words;
        throw Error(quote(cells_[place]) + " in column " + std::to_string(place + 1) + " is not 0 or 1" +
                    (is_all_other ? "; head a column 'cost' for costs, or one at the side 'name' for labels" : ""));
    }

    TextLines& lines_;
    Table table_;
    TextLines top_;  // At the first row.
    Builder builder_{Format::matrix};
    csv::Fields cells_;
    Figures figures_;
    std::size_t rows_ = 0;
    std::vector<Column> columns_;
    std::optional<std::size_t> costs_;
    std::vector<std::size_t> items_;  // Their columns.
};

}  // namespace

ReadResult read_matrix(TextLines& lines) { return MatrixReader(lines, "cost").read(false); }

ReadResult read_matrix_with_costs(TextLines& lines, std::string_view cost_column) {
    MatrixReader reader(lines, cost_column);
    if (reader.has_costs() || cost_column.empty()) return reader.read(true);
    throw Error("there is no header with a column " + quote(cost_column) + " above rows of zeros and ones");
}

}  // namespace dlx::formats
