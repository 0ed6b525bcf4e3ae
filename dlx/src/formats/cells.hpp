#pragma once

/// What a cell of a matrix, or of a table of prices, says.

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "common/csv.hpp"
#include "formats/words.hpp"

namespace dlx::formats {

/// People and libraries write ones as 1.0, True or yes.
inline std::optional<bool> spelled_bit(std::string_view cell) {
    if (is_digits(cell)) return std::nullopt;  // 01 may be two cells.
    if (const auto value = to_number<double>(cell)) {
        return *value == 0 || *value == 1 ? std::optional(*value == 1) : std::nullopt;
    }
    if (cell.size() > std::string_view("false").size()) return std::nullopt;
    const std::string word = lower_case(cell);
    if (word == "true" || word == "yes") return true;
    return word == "false" || word == "no" ? std::optional(false) : std::nullopt;
}

/// Spreadsheets leave zeros empty.
inline std::optional<bool> bit(std::string_view cell) {
    if (cell.size() > 1) return spelled_bit(cell);
    if (cell.empty() || cell[0] == '0') return false;
    return cell[0] == '1' ? std::optional(true) : std::nullopt;
}

inline bool has_digit(std::string_view text) { return text.find_first_of("0123456789") != std::string_view::npos; }

/// The name of the item that a cell stands for.
inline std::string item_name(std::string_view cell) {
    std::string name = csv::unescape(cell);
    replace_all(name, "\r\n", "\n");
    std::ranges::replace_if(
        name, [](char letter) { return std::string_view(" \t\r\n:|").find(letter) != std::string_view::npos; }, '_');
    return name;
}

/// In any letter case, in the plural, or with a unit, as in "Costs ($)".
inline bool is_headed(std::string_view heading, std::string_view name) {
    const std::string wanted = lower_case(name);
    const std::string bare = lower_case(trim(heading.substr(0, heading.find_first_of("([$"))));
    return lower_case(heading) == wanted || bare == wanted || bare == wanted + "s";
}

/// Whether a cell could well stand for 0 or 1, or for one that is lost.
inline bool is_tick(std::string_view cell) {
    return (cell.starts_with('#') && cell.find_first_of("/!?") != std::string_view::npos) ||
           ignorable::is_among(
               cell,
               "x o l y n t f on off ja nein nee oui non si sí sim não tak nie да нет wahr falsch vrai "
               "faux verdadero falso vero waar onwaar - + * ✓ ✔ ✔️ ✅ ☑ ✗ × nan na n/a null none");
}

/// The figures of one column, in whichever way a spreadsheet shows them.
class Figures {
public:
    /// A cell's figure, with a decimal point and no other mark. Throws `Error` for one such as 1,400, unless all
    /// that is known shows its mark to be decimal.
    std::string plain(std::string_view cell, char separator) {
        std::string figure(cell);
        if (is_integer(cell)) return figure;
        replace_all(figure, "−", "-");
        for (const std::string_view blank : {no_break_space, std::string_view("\u202F")})
            replace_all(figure, blank, " ");
        drop_currency(figure);
        const std::size_t last = figure.find_last_of(".,");
        const char mark = last == std::string::npos ? ' ' : figure[last];
        const bool is_grouped = drop_grouping(figure, mark);
        if (mark == ' ' || std::ranges::count(figure, mark) != 1) return figure;
        // Where semicolons part the cells, the comma is the decimal mark.
        decimal_marks_.insert(separator == ';' ? ',' : '.');
        if (!is_grouped && has_groups(figure, mark)) {
            doubtful_.emplace(mark, cell);
        } else {
            decimal_marks_.insert(mark);
        }
        for (const auto& [sign, shown] : doubtful_) {
            if (!decimal_marks_.contains(sign == '.' ? ',' : '.')) continue;
            throw Error((sign == '.' ? "the point in " : "the comma in ") + quote(shown) +
                        " could mark thousands or decimals; leave it out, or write a " +
                        (sign == '.' ? "comma" : "point"));
        }
        figure[figure.find(mark)] = '.';
        return figure;
    }

private:
    /// Only the first currency is dropped, as another cannot be added to it.
    void drop_currency(std::string& figure) {
        for (const std::string_view sign : {"$", "€", "£", "¥"}) {
            const std::size_t at = figure.ends_with(sign) ? figure.size() - sign.size() : figure.starts_with('-');
            if (figure.compare(at, sign.size(), sign) != 0 || currency_.value_or(sign) != sign) continue;
            currency_ = sign;
            figure = std::string(trim(figure.erase(at, sign.size())));
        }
    }

    /// Whether `mark` parts a whole number into thousands.
    static bool has_groups(std::string_view number, char mark) {
        number.remove_prefix(number.starts_with('-') ? 1 : 0);
        const std::size_t first = number.find(mark);
        if (first < 1 || first > 3 || number[0] == '0' || (number.size() - first) % 4 != 0) return false;
        for (std::size_t at = first; at < number.size(); at += 4) {
            if (number[at] != mark || !is_digits(number.substr(at + 1, 3))) return false;
        }
        return true;
    }

    /// Removes what can only be marks of thousands: they come twice, or are not the `last` point or comma.
    static bool drop_grouping(std::string& figure, char last) {
        for (const char mark : {',', '.', ' ', '\''}) {
            const bool is_last = mark == last && mark != ' ';
            if (is_last && figure.find(mark) == figure.rfind(mark)) continue;
            if (has_groups(figure.substr(0, is_last || last == ' ' ? figure.size() : figure.rfind(last)), mark))
                return std::erase(figure, mark) > 0;
        }
        return false;
    }

    std::optional<std::string_view> currency_;
    std::set<char> decimal_marks_;
    std::map<char, std::string_view> doubtful_;
};

}  // namespace dlx::formats
