// Links, in each of which the puzzle is one parameter among others.

#include <algorithm>
#include <charconv>
#include <iterator>

#include "common/ignorable.hpp"
#include "text/forms.hpp"

namespace dlx::sudoku::text {
namespace {

std::string percent_decoded(std::string_view text) {
    std::string decoded;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::string_view figures = text.substr(at + 1, 2);
        const char* const end = figures.data() + figures.size();
        unsigned code = 0;
        if (text[at] == '%' && figures.size() == 2 && std::from_chars(figures.data(), end, code, 16).ptr == end) {
            decoded += code < ' ' ? ' ' : static_cast<char>(code);
            at += 2;
        } else {
            decoded += text[at] == '+' ? ' ' : text[at];
        }
    }
    return decoded;
}

/// What has no name, such as a step of the path, is the puzzle or a note that may say what the page is for.
Member members_of_link(std::string_view link, std::size_t line) {
    Member all{.line = line, .kind = Member::Kind::object};
    const std::size_t query = std::min(link.find_first_of("?#"), link.size());
    Words steps = split(link.substr(0, query), "/");
    for (const std::string_view parameter : split(link.substr(query), "?&#;")) steps.push_back(parameter);
    for (const std::string_view step : steps) {
        const std::size_t sign = step.find('=');
        const std::string value = percent_decoded(step.substr(sign + 1));
        if (sign != std::string_view::npos) {
            all.members.push_back({percent_decoded(step.substr(0, sign)), line, value});
        } else {
            const bool is_puzzle = looks_like_puzzle(value) || starts_as_iss(value) || value.starts_with("fpuzzles");
            const bool is_flag = step.data() > link.data() + query && step.data()[-1] != '#' && !is_puzzle;
            all.members.push_back(is_flag ? Member{value, line, "1"}
                                          : Member{is_puzzle ? "link" : "note", line, value});
        }
    }
    return all;
}

}  // namespace

bool is_link(std::string_view word) {
    const std::size_t query = word.find('?');
    return word.find("://") != std::string_view::npos || word.starts_with("www.") ||
           (query != std::string_view::npos && query + 1 < word.size() && is_letter(word[query + 1]) &&
            word.find('=', query) != std::string_view::npos);
}

Reading read_links(const Text& text) {
    const Line& line = text[0];
    if (line.text.find_first_of("/?w") == std::string::npos || line.is(Line::Kind::overlong)) return {};
    const std::string_view body = before_comment(line.text);
    std::vector<Part> parts;
    std::string rest;
    for (const std::string_view word : split(body, " \t\"<>()[],|")) {
        if (is_link(word)) {
            std::ranges::move(read_members(members_of_link(word, line.number), text.settings),
                              std::back_inserter(parts));
        } else if (looks_like_puzzle(word) || starts_as_iss(word)) {
            return {};  // Beside a puzzle, a link is a remark.
        } else {
            rest.append(word) += ' ';
        }
    }
    const bool has_puzzle = std::ranges::any_of(parts, [](const Part& part) { return !part.error; });
    const bool is_document =
        trim(body).starts_with('{') || trim(body).starts_with("<?") ||
        (body.find("=\"") != std::string_view::npos && body.find("href=") == std::string_view::npos);
    const std::vector<std::string> terms = terms_of(rest);
    const bool is_credit = !terms.empty() && ignorable::is_credit(terms.front());
    if (parts.empty() || is_document || (!has_puzzle && is_credit)) return {};
    for (Part& part : parts) {
        if (part.grid)
            part = part_of([&] { return puzzle_of(read_remark(rest, line.number), part.grid, text.settings); });
    }
    return {has_puzzle ? Reading::Fit::yes : Reading::Fit::damaged, 1, std::move(parts)};
}

}  // namespace dlx::sudoku::text
