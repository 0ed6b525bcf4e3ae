#pragma once

/// What a cell of a matrix, or of a table of prices, says.

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include "common/csv.hpp"
#include "formats/words.hpp"

namespace dlx::formats {

/// Spreadsheets leave zeros empty, and people and libraries write ones as 1.0, True or yes.
inline std::optional<bool> bit(std::string_view cell) {
    if (cell == "1") return true;
    if (cell.empty() || cell == "0") return false;
    if (const auto value = to_number<double>(cell)) {
        return *value == 0 || *value == 1 ? std::optional(*value == 1) : std::nullopt;
    }
    if (cell.size() > std::string_view("false").size()) return std::nullopt;
    const std::string word = in_lower_case(cell);
    if (word == "true" || word == "yes") return true;
    return word == "false" || word == "no" ? std::optional(false) : std::nullopt;
}

inline bool has_digit(std::string_view text) { return text.find_first_of("0123456789") != std::string_view::npos; }

/// The name of the item that a cell stands for.
inline std::string item_name(std::string_view cell) {
    std::string name = csv::unescape(cell);
    std::ranges::replace_if(
        name, [](char letter) { return is_space(letter) || letter == ':' || letter == '|'; }, '_');
    return name;
}

/// A cell's figure, with a point for a decimal comma. Much of the world writes 1,400 for 1400, and where semicolons
/// part the cells, 1.400.
inline std::string plain_figure(std::string_view cell, char separator) {
    const std::string_view digits = cell.substr(cell.starts_with('-') ? 1 : 0);
    const std::size_t mark = digits.find(separator == ';' ? '.' : ',');
    if (mark == 0 && separator != ';') return std::string(cell);
    if (mark >= 1 && mark <= 3 && digits.size() == mark + 4 && digits[0] != '0' && is_digits(digits.substr(mark + 1))) {
        throw Error((separator == ';' ? "the point in " : "the comma in ") + quote(cell) +
                    " could mark thousands or decimals; leave it out, or write a " +
                    (separator == ';' ? "comma" : "point"));
    }
    std::string figure(cell);
    std::ranges::replace(figure, ',', '.');
    return figure;
}

}  // namespace dlx::formats
