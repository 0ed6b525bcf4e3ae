#include "dlx/prices.hpp"

#include <algorithm>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>

#include "common/decimal.hpp"
#include "formats/cells.hpp"
#include "formats/table.hpp"

namespace dlx {
namespace {

class PriceReader {
public:
    explicit PriceReader(const Problem& problem) : problem_(problem) {}

    void add(TextLines& lines) {
        if (!ignorable::is_table_comment(lines.text()) && !find(split(lines.text())[0])) csv::complete_row(lines);
        const std::string_view line = lines.text();
        cut(line);
        const std::optional<Item> item = item_column_ < cells_.size() ? find(cells_[item_column_]) : std::nullopt;
        if (!item && (ignorable::is_table_comment(line) || ignorable::is_table_footer(line))) return;
        if (prices.empty() && !header_separator_ && take_header(line)) return;
        // A title or a heading names no item and no figure. pandas heads a series without a name so.
        const auto is_item = [&](std::string_view cell) { return find(cell) || find(lower_case(cell)); };
        const bool is_heading = !formats::has_digit(line) && std::ranges::none_of(cells_, is_item);
        if (prices.empty() && (is_heading || line == ",0")) return;

        if (cells_.size() > width_)
            throw Error(quote(cells_[width_]) +
                        " follows the last column; to keep remarks, head the columns 'item', 'price' and 'note'");
        cells_.resize(width_);
        const std::string subject = "item " + quote(cells_[item_column_]);
        if (!item) throw Error("unknown " + subject + "; a line holds an item, then its price");
        if (!problem_.is_primary(*item)) throw Error(subject + " is secondary, so it has no price");
        const auto price = to_decimal(figures_.plain(cells_[price_column_], separator_));
        if (!price || price->units < 0 || price->units > max_total_cost) {
            throw Error("a price is a number from 0 to " + std::to_string(max_total_cost) + ", not " +
                        quote(cells_[price_column_]));
        }
        if (!prices.emplace(*item, *price).second) throw Error(subject + " has a price already");
    }

    std::map<Item, Decimal> prices;

private:
    [[nodiscard]] std::optional<Item> find(std::string_view cell) const {
        const std::optional<Item> item = problem_.find_item(cell);
        return item ? item : problem_.find_item(formats::item_name(cell));
    }

    /// Names may hold commas and quotes, so a line of an item, a blank and one more word is taken as just that.
    void cut(std::string_view line) {
        cells_ = split(line);
        separator_ = csv::blanks;
        if (cells_.size() == 2 && problem_.find_item(cells_[0]) && cells_[1].find_first_of(",;\"") != 0) return;
        separator_ = width_ > 2 ? header_separator_.value_or(csv::blanks) : csv::separator_of(line);
        if (separator_ == '\t' && width_ == 2) separator_ = cells_.size() > 2 ? '\t' : csv::blanks;
        if (!csv::split(line, separator_, cells_)) throw Error("a quote on this line is not closed");
        while (cells_.size() > 1 && cells_.back().empty()) cells_.pop_back();
        while (width_ == 2 && cells_.size() > 2 && cells_.front().empty()) cells_.erase(cells_.begin());
    }

    /// A header that names a column of prices may have them anywhere, among remarks.
    bool take_header(std::string_view line) {
        csv::Fields names;
        csv::split(line, separator_, names);
        while (!names.empty() && names.back().empty()) names.pop_back();
        const auto column = [&](std::initializer_list<std::string_view> headings) -> std::size_t {
            for (const std::string_view heading : headings) {
                const auto found =
                    std::ranges::find_if(names, [&](auto name) { return formats::is_headed(name, heading); });
                if (found != names.end()) return found - names.begin();
            }
            return names.size();
        };
        const std::size_t price = column({"price", "penalty", "cost"});
        const std::size_t named = column({"item", "name"});
        const std::size_t item = named < names.size() ? named : price == 0 ? 1 : 0;
        if (std::max(price, item) >= names.size() || std::ranges::any_of(names, formats::is_figure)) return false;
        if (separator_ == csv::blanks && named == names.size()) return false;
        item_column_ = item;
        price_column_ = price;
        width_ = names.size();
        header_separator_ = separator_;
        return true;
    }

    const Problem& problem_;
    csv::Fields cells_;
    formats::Figures figures_;
    char separator_ = csv::blanks;
    std::optional<char> header_separator_;
    std::size_t item_column_ = 0;
    std::size_t price_column_ = 1;
    std::size_t width_ = 2;
};

}  // namespace

std::vector<Waiver> read_prices(std::string_view text, Problem& problem) {
    PriceReader reader(problem);
    formats::read_blaming_line(text, [&](TextLines& lines) {
        while (lines.next_but(ignorable::is_empty_row)) reader.add(lines);
    });
    if (reader.prices.empty()) throw ParseError(1, "there is no line of an item and its price");
    for (const auto& [item, price] : reader.prices) {
        if (price.decimals > problem.cost_decimals()) problem.set_cost_decimals(price.decimals);
    }
    std::vector<Waiver> waivers;
    waivers.reserve(reader.prices.size());
    for (const auto& [item, price] : reader.prices) {
        // `partial` refuses a price past the limit.
        waivers.push_back({item, price.with_decimals(problem.cost_decimals()).value_or(max_total_cost + 1)});
    }
    return waivers;
}

}  // namespace dlx
