// Links, in each of which the puzzle is one parameter among others.

#include <algorithm>
#include <iterator>
#include <utility>

#include "common/ignorable.hpp"
#include "text/forms.hpp"

namespace dlx::sudoku::text {
namespace {

/// What has no name, such as a step of the path, is the puzzle or a note that may say what the page is for.
Member members_of_link(std::string_view link, std::size_t line) {
    Member all{.line = line, .kind = Member::Kind::object};
    const std::size_t query = std::min(link.find_first_of("?#"), link.size());
    // A puzzle of f-puzzles is the rest of the path, whatever signs it holds.
    const std::size_t packed =
        is_packed_fpuzzles(link) ? 0 : std::min({link.find("fpuzzlesN4Ig"), link.find("fpuzN4Ig"), query});
    if (packed < query) all.members.push_back({"link", line, percent_decoded(link.substr(packed, query - packed))});
    Words steps = split(link.substr(0, packed), "/");
    for (const std::string_view parameter : split(link.substr(query), "?&#;")) steps.push_back(parameter);
    for (const std::string_view step : steps) {
        // These only set up SudokuPad's page.
        if (step.starts_with("setting-") && link.find(packed_start) != std::string_view::npos) continue;
        const std::size_t sign = step.find('=');
        const std::string value = percent_decoded(step.substr(sign + 1));
        if (sign != std::string_view::npos) {
            all.members.push_back({percent_decoded(step.substr(0, sign)), line, value});
        } else {
            const bool is_puzzle = looks_like_puzzle(value) || starts_as_iss(value) || value.starts_with("fpuz");
            const bool is_flag = step.data() > link.data() + query && step.data()[-1] != '#' && !is_puzzle;
            all.members.push_back(is_flag ? Member{value, line, "1"}
                                          : Member{is_puzzle ? "link" : "note", line, value});
        }
    }
    return all;
}

/// The sites that hold f-puzzles' text also have short links, and SudokuPad has a form of its own.
std::vector<Part> read_link(std::string_view link, std::size_t line, const ReadSettings& settings) {
    std::vector<Part> parts = read_members(members_of_link(link, line), settings);
    const auto has = [&](std::string_view word) { return link.find(word) != std::string_view::npos; };
    const bool is_known = has("sudokupad.") || has("f-puzzles.") || has("crackingthecryptic.") || has("tinyurl.");
    if (!is_known || !parts.front().error || (has(packed_start) && !has("/scl") && !has("/ctc"))) return parts;
    const char* const cause = has(packed_start)
                                  ? "this link is in SudokuPad's own form, which is not read; export one for f-puzzles"
                                  : "this is a short link, which holds no puzzle; open it, and export the full link";
    return {{.line = line, .error = ReadError(line, cause)}};
}

/// Mends the text of f-puzzles in `body` if it breaks off at a blank, which was a plus sign, or at the end of the line.
/// Returns how many lines it takes.
std::size_t join_pieces(const Text& text, std::string& body) {
    const std::size_t start = body.find(packed_start);
    if (start == std::string::npos) return 1;
    if (is_whole_fpuzzles(body.substr(start, body.find_first_of(" \t\"<>()[],|?&#;", start) - start))) return 1;
    const auto is_sign = [](char sign) {
        return is_letter(sign) || is_figure(sign) ||
               std::string_view(" +/=%?&-_>)").find(sign) != std::string_view::npos;
    };
    std::size_t height = 1;
    for (std::size_t width = 0; !body.ends_with('=') && body.size() < max_line_length && !text.is_silent(height);) {
        const std::string_view piece = trim(text[height].text);
        if (piece.empty() || text[height].after_gap || is_packed_fpuzzles(piece) ||
            !std::ranges::all_of(piece, is_sign))
            break;
        body += piece;
        ++height;
        if (std::exchange(width, piece.size()) > piece.size()) break;
    }
    std::replace(body.begin() + static_cast<std::ptrdiff_t>(start), body.end(), ' ', '+');
    return height;
}

}  // namespace

bool is_link(std::string_view word) {
    const std::size_t query = word.find('?');
    return word.find("://") != std::string_view::npos || word.starts_with("www.") ||
           word.starts_with("sudokupad.app/") || is_packed_fpuzzles(word) ||
           (query != std::string_view::npos && query + 1 < word.size() && is_letter(word[query + 1]) &&
            word.find('=', query) != std::string_view::npos);
}

Reading read_links(const Text& text) {
    const Line& line = text[0];
    if (line.text.find_first_of("/?wN") == std::string::npos || line.is(Line::Kind::overlong)) return {};
    std::string body(trim(before_comment(line.text)));
    const bool is_document = body.starts_with('{') || body.starts_with("<?") ||
                             (body.find("=\"") != std::string::npos && body.find("href=") == std::string::npos);
    if (is_document) return {};
    const std::size_t height = join_pieces(text, body);
    std::vector<Part> parts;
    std::string rest;
    for (const std::string_view word : split(body, " \t\"<>()[],|")) {
        if (is_link(word)) {
            std::ranges::move(read_link(word, line.number, text.settings), std::back_inserter(parts));
        } else if (looks_like_puzzle(word) || starts_as_iss(word)) {
            return {};  // Beside a puzzle, a link is a remark.
        } else {
            rest.append(word) += ' ';
        }
    }
    const bool has_puzzle = std::ranges::any_of(parts, [](const Part& part) { return !part.error; });
    const std::vector<std::string> terms = terms_of(rest);
    const bool is_credit = !terms.empty() && ignorable::is_credit(terms.front());
    if (parts.empty() || (!has_puzzle && is_credit)) return {};
    for (Part& part : parts) {
        if (part.grid)
            part = part_of([&] { return puzzle_of(read_remark(rest, line.number), part.grid, text.settings); });
    }
    return {has_puzzle ? Reading::Fit::yes : Reading::Fit::damaged, height, std::move(parts)};
}

}  // namespace dlx::sudoku::text
