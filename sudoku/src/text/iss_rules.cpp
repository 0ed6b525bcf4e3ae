#include "text/iss_rules.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <utility>

#include "common/text.hpp"
#include "rules/automaton.hpp"
#include "text/base64.hpp"

namespace dlx::sudoku::text {
namespace {

using Order = Bits::Order;
using IssWords = std::vector<std::string>;

constexpr std::string_view link_figures = "-_";
constexpr int byte_width = 8, key_figure_width = 6;

/// A key has a bit for each first digit with each second, six to a figure from the lowest. Final zeros are left out.
std::string pairs_in(std::string_view key, Shape shape) {
    Bits bits(Order::lowest_first, key);
    Bits table(Order::highest_first);
    while (bits.left() > 0) table.put(bits.take(key_figure_width), key_figure_width);
    std::string pattern;
    for (int first = shape.lowest(); first <= shape.highest(); ++first) {
        DigitSet seconds = 0;
        for (int second = shape.lowest(); second <= shape.highest() && table.left() > 0; ++second)
            seconds |= table.take(1) == 0 ? 0 : just(second);
        if (seconds != 0)
            pattern.append(pattern.empty() ? "" : "|").append(rules::write_digits(just(first))) +=
                rules::write_digits(seconds);
    }
    while (table.left() > 0) {
        if (table.take(1) != 0) throw Error("this table of pairs is for a larger grid");
    }
    return pattern.empty() ? "()" : pattern;
}

std::string regex_in(std::string_view key) {
    std::string pattern;
    if (key.find('%') != std::string_view::npos) {
        replace_all(pattern = key, "+", "%2B");
        return percent_decoded(pattern);
    }
    for (Bits bits(Order::highest_first, key); bits.left() >= byte_width;)
        pattern += static_cast<char>(bits.take(byte_width));
    std::erase_if(pattern, [](char sign) { return sign == '\n' || sign == '\r'; });
    return pattern;
}

// An automaton's key has its form; the width of a state and the number of digits, each less 1; how many states start,
// and how many of the next accept; and a bit for each start that accepts. Then each state has its steps: in the listed
// form their number, whose width ends the header, and a digit and a state for each; else a mask and a state a digit.
constexpr int form_width = 2, field_width = 4;
constexpr std::uint32_t listed_form = 0, masked_form = 1;
constexpr int most_in_field = 1 << field_width;

int width_of(std::size_t highest) { return static_cast<int>(std::bit_width(highest)); }

std::string steps_in(Bits& bits, bool is_listed, int state_width, int symbols, Shape shape) {
    const int head_width = is_listed ? static_cast<int>(bits.take(field_width)) : symbols;
    std::string text;
    for (int state = 0; head_width > 0 && std::cmp_greater_equal(bits.left(), head_width); ++state) {
        std::map<std::uint32_t, DigitSet> targets;
        const std::uint32_t head = bits.take(head_width);
        for (std::uint32_t at = 0; at < (is_listed ? head : static_cast<std::uint32_t>(symbols)); ++at) {
            if (!is_listed && (head >> at & 1) == 0) continue;
            const int digit = 1 + static_cast<int>(is_listed ? bits.take(width_of(symbols - 1)) : at);
            targets[bits.take(state_width)] |= digit <= shape.digit_count() ? just(shape.value(digit)) : 0;
        }
        for (const auto& [to, digits] : targets) {
            if (digits == 0) continue;
            text.append("; ")
                .append(std::to_string(state))
                .append(" ")
                .append(rules::write_digits(digits))
                .append(" ") += std::to_string(to);
        }
    }
    return text;
}

std::string automaton_in(std::string_view key, Shape shape) {
    if (key.empty()) return "start 0";
    Bits figures(Order::highest_first, key), bits(Order::highest_first);
    while (figures.left() >= byte_width) bits.put(figures.take(byte_width), byte_width);
    const std::uint32_t form = bits.take(form_width);
    if (form > masked_form) throw Error("this automaton is in an unknown form");
    const int state_width = 1 + static_cast<int>(bits.take(field_width));
    const int symbols = 1 + static_cast<int>(bits.take(field_width));
    const std::uint32_t starts = bits.take(state_width), ends = bits.take(state_width);
    std::string start = "start", accept = "; accept";
    for (std::uint32_t state = 0; state < starts + ends; ++state) {
        if (state < starts) start.append(" ") += std::to_string(state);
        if (state >= starts) accept.append(" ") += std::to_string(state);
        if (state < starts && bits.take(1) != 0) accept.append(" ") += std::to_string(starts - 1 - state);
    }
    return start + steps_in(bits, form == listed_form, state_width, symbols, shape) + accept;
}

std::string automaton_key(const rules::Automaton& automaton, Shape shape) {
    std::vector<std::size_t> numbers(automaton.is_accepting.size());
    const auto ends =
        static_cast<std::size_t>(std::count(automaton.is_accepting.begin() + 1, automaton.is_accepting.end(), true));
    for (std::size_t state = 1, end = 1, other = ends + 1; state < numbers.size(); ++state)
        numbers[state] = automaton.is_accepting[state] ? end++ : other++;
    std::vector<std::vector<std::pair<int, std::size_t>>> steps(numbers.size());
    std::size_t most = 0;
    for (const auto& [from, digits, to] : automaton.arcs) {
        for (int symbol = 0; symbol < shape.digit_count(); ++symbol) {
            if (has_digit(digits, shape.value(symbol + 1))) steps[numbers[from]].emplace_back(symbol, numbers[to]);
        }
        most = std::max(most, steps[numbers[from]].size());
    }
    const int state_width = std::max(width_of(numbers.size() - 1), 1);
    if (std::max({state_width, shape.digit_count(), width_of(most) + 1}) > most_in_field)
        throw Error("ISS's text cannot hold an automaton with so many digits or states");
    Bits bits(Order::highest_first);
    bits.put(listed_form, form_width);
    bits.put(state_width - 1, field_width);
    bits.put(shape.digit_count() - 1, field_width);
    bits.put(1, state_width);
    bits.put(ends, state_width);
    bits.put(automaton.is_accepting[0] ? 1 : 0, 1);
    bits.put(width_of(most), field_width);
    for (const auto& own : steps) {
        bits.put(own.size(), width_of(most));
        for (const auto& [symbol, to] : own) {
            bits.put(symbol, width_of(shape.digit_count() - 1));
            bits.put(to, state_width);
        }
    }
    bits.pad(byte_width);
    return bits.base64(link_figures);
}

/// The cells after the key make a rule up to each empty argument, or each title, which starts with `_`.
Statements each_line(const Statement& iss, const std::string& name, const std::string& pattern) {
    Statements all;
    bool is_open = false;
    for (const std::string& word : std::span(iss.arguments).subspan(1)) {
        if (word == "-") throw Error("an automaton that reads several segments is not supported");
        const bool was_open = std::exchange(is_open, !word.empty() && word.front() != '_');
        if (is_open && !was_open) all.push_back({iss.line, name, {std::string("/").append(pattern) += '/'}, true});
        if (is_open) all.back().arguments.push_back(word);
        if (all.size() * pattern.size() > 16 * max_line_length) throw Error(iss.name + " has too many lines");
    }
    if (all.empty()) throw Error(iss.name + " has no cells");
    return all;
}

/// The first argument is the number of sets.
IssWords in_sets(const IssWords& words) {
    const std::size_t sets = to_number<std::size_t>(words[0]).value_or(0), cells = words.size() - 1;
    if (sets == 0 || cells % sets != 0) throw Error("SameValues takes a number of sets, and as many cells for each");
    IssWords parted;
    for (std::size_t at = 0; at < cells; ++at) {
        if (at != 0 && at % (cells / sets) == 0) parted.emplace_back("|");
        parted.push_back(words[at + 1]);
    }
    return parted;
}

}  // namespace

Statements as_typed(const Statement& iss, Shape shape) {
    if (iss.arguments.empty()) return {iss};
    Statement typed = iss;
    IssWords& words = typed.arguments;
    const std::string name = folded(iss.name);
    std::string first = words[0];
    // The older name of a table has two figures the other way round.
    for (char& sign : first) {
        if (name.starts_with("binary") && (sign == '-' || sign == '_')) sign = sign == '-' ? '_' : '-';
    }
    if (name == "pair" || name == "binary") return each_line(iss, "pair", pairs_in(first, shape));
    if (name == "pairx" || name == "binaryx") return each_line(iss, "all-pairs", pairs_in(first, shape));
    if (name == "regex") return each_line(iss, "regex", regex_in(first));
    if (name == "nfa") return each_line(iss, "automaton", automaton_in(first, shape));
    if (name == "samevalues") words = in_sets(words);
    if (name == "equalsum") std::ranges::replace(words, std::string("-"), std::string("|"));
    if (name == "sumline" && words.back() == "LOOP") {
        typed.name = "sum-loop";
        words.pop_back();
    }
    if (name == "indexing") {
        if (first != "R" && first != "C") throw Error("Indexing takes R or C, and then its cells");
        typed.name = first == "R" ? "row-indexing" : "column-indexing";
        words.erase(words.begin());
    }
    if (name == "sum" || name.starts_with("contain")) {
        const Words numbers = split(first, name == "sum" && first.find("_=_") == std::string::npos ? "" : "_=");
        words.erase(words.begin());
        words.insert(words.begin(), numbers.begin(), numbers.end());
    }
    return {typed};
}

std::string pair_key(const Suit& suit, Shape shape) {
    Bits table(Order::highest_first), bits(Order::lowest_first);
    for (int first = 1; first <= shape.digit_count(); ++first) {
        for (int second = 1; second <= shape.digit_count(); ++second) table.put(suit(first, second) ? 1 : 0, 1);
    }
    table.pad(key_figure_width);
    while (table.left() > 0) bits.put(table.take(key_figure_width), key_figure_width);
    std::string key = bits.base64(link_figures);
    return key.erase(key.find_last_not_of('A') + 1);
}

std::string pattern_key(const Rule& rule, Shape shape) {
    if (rule.name == "automaton") return automaton_key(rules::read_automaton(rule.pattern, shape), shape);
    Bits bits(Order::highest_first);
    for (const char sign : rule.pattern) bits.put(static_cast<unsigned char>(sign), byte_width);
    return bits.base64(link_figures);
}

}  // namespace dlx::sudoku::text
