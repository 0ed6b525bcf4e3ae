// The LP format of CPLEX, as the solvers and the modelling tools write it.

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <utility>

#include "formats/program.hpp"
#include "formats/readers.hpp"
#include "formats/words.hpp"

namespace dlx::formats {
namespace {

enum class LpSection { minimize, maximize, rows, bounds, binary, general, semi_continuous, unread, end };

/// The section whose keyword starts a line, which is then left with what follows.
std::optional<LpSection> take_lp_keyword(std::string_view& line) {
    static constexpr std::array<std::pair<LpSection, std::string_view>, 9> keywords{
        {{LpSection::minimize, "min minimize minimise minimum"},
         {LpSection::maximize, "max maximize maximise maximum"},
         {LpSection::rows, "st st. s.t. subject_to such_that lazy_constraints"},
         {LpSection::bounds, "bound bounds"},
         {LpSection::binary, "bin binary binaries"},
         {LpSection::general, "gen general generals int integer integers"},
         {LpSection::semi_continuous, "semi semis semi-continuous"},
         {LpSection::unread, "sos pwl pwlobj general_constraints user_cuts"},
         {LpSection::end, "end"}}};
    const auto word_after = [](std::string_view& text) {
        text = trim(text);
        const std::string_view word = text.substr(0, text.find_first_of(" \t:"));
        text.remove_prefix(word.size());
        return word;
    };
    std::string_view after_one = line;
    const std::string one(word_after(after_one));
    if (one.find_first_of("0123456789_") != std::string::npos) return std::nullopt;
    std::string_view after_two = after_one;
    const std::string two = one + "_" + std::string(word_after(after_two));
    for (const bool has_two : {true, false}) {
        for (const auto& [section, words] : keywords) {
            if (!ignorable::is_among(has_two ? two : one, words)) continue;
            line = trim(has_two ? after_two : after_one);
            return section;
        }
    }
    return std::nullopt;
}

/// The pieces of the text, whatever lines they are on. A copy is a bookmark.
class LpScanner {
public:
    explicit LpScanner(TextLines lines) : lines_(lines) {}

    [[nodiscard]] std::size_t line() const { return lines_.number(); }
    /// The rest of the current line, without its comment.
    [[nodiscard]] std::string_view here() const { return rest_; }
    /// The same, of the next line if this one is used up. It is empty at the end.
    std::string_view ahead() {
        while (rest_.empty() && lines_.next_but(ignorable::is_blank)) {
            rest_ = trim(ignorable::without_lp_comment(lines_.text()));
            starts_line_ = true;
        }
        return rest_;
    }
    bool starts_line() { return !ahead().empty() && starts_line_; }

    std::string_view take(std::size_t size) {
        const std::string_view taken = ahead().substr(0, size);
        rest_ = trim(rest_.substr(taken.size()));
        starts_line_ = starts_line_ && taken.empty();
        return taken;
    }

    // Each of these takes nothing, and returns an empty text, if something else comes next.
    std::string_view sign() { return take(ahead().starts_with('+') || ahead().starts_with('-') ? 1 : 0); }
    std::string_view relation() { return take(ahead().find_first_not_of("<=>")); }

    std::string_view number() {
        const std::string_view text = ahead();
        const std::size_t end = std::min(text.find_first_not_of("0123456789."), text.size());
        if (end == 0 || end == text.size() || (text[end] != 'e' && text[end] != 'E')) return take(end);
        const std::size_t digits = end + (text.substr(end + 1, 1) == "+" || text.substr(end + 1, 1) == "-" ? 2 : 1);
        return take(is_digits(text.substr(digits, 1)) ? text.find_first_not_of("0123456789", digits) : end);
    }

    /// A subscript in brackets may hold signs.
    std::string_view name() {
        const std::string_view text = ahead();
        if (text.substr(0, 1).find_first_of("0123456789.[]") == 0) return {};
        std::size_t end = 0;
        for (int depth = 0; end < text.size() && !is_space(text[end]); ++end) {
            if (depth <= 0 && std::string_view("+-<=>:*^").find(text[end]) != std::string_view::npos) break;
            depth += (text[end] == '[' ? 1 : 0) - (text[end] == ']' ? 1 : 0);
        }
        return take(end);
    }

    std::string_view label() {
        const std::string_view word = ahead().substr(0, ahead().find_first_of(" \t:<=>"));
        if (word.empty() || !trim(rest_.substr(word.size())).starts_with(':')) return {};
        take(rest_.find(':') + 1);
        return word;
    }

private:
    TextLines lines_;
    std::string_view rest_;
    bool starts_line_ = false;
};

class LpReader {
public:
    explicit LpReader(TextLines lines) : text_(lines) {}

    StatedProgram read() && try {
        read_objective();
        if (!is_at_section()) expected("+, - or 'Subject To'");
        LpSection section = LpSection::rows;
        while (!text_.ahead().empty()) {
            const std::string_view line = text_.here();
            if (section == LpSection::end) expected("nothing after 'End'");
            if (const std::optional<LpSection> next = take_section()) {
                if (*next == LpSection::minimize || *next == LpSection::maximize)
                    throw Error("there is a second objective");
                section = *next;
                heading_ = line;
            } else {
                read_entry(section);
            }
        }
        return std::move(program_);
    } catch (const Error& error) {
        throw ParseError(text_.line(), error.what());
    }

private:
    [[noreturn]] void expected(const std::string& what) {
        const std::string_view found = text_.ahead();
        if (found.empty()) throw Error("the file ends where " + what + " should be");
        if (found.starts_with('[')) throw Error("this term is quadratic; dlx solves programs of plain linear rows");
        if (found.starts_with("->")) throw Error("this is an indicator; dlx solves programs of plain linear rows");
        throw Error("expected " + what + ", not " + quote(found));
    }

    /// A keyword starts its line, and is neither a variable that is known nor the label of a row.
    std::optional<LpSection> take_section() {
        if (!text_.starts_line()) return std::nullopt;
        std::string_view rest = text_.here();
        const std::optional<LpSection> section = take_lp_keyword(rest);
        const std::string_view keyword = text_.here().substr(0, text_.here().size() - rest.size());
        if (!section || program_.has_variable(trim(keyword)) || (rest.starts_with(':') && rest != ":"))
            return std::nullopt;
        text_.take(keyword.size() + (rest == ":" ? 1 : 0));
        return section;
    }

    void read_objective() {
        std::string_view rest = text_.ahead();
        const std::optional<LpSection> sense = take_lp_keyword(rest);
        if (sense != LpSection::minimize && sense != LpSection::maximize) expected("'Minimize' or 'Maximize'");
        program_.maximize = sense == LpSection::maximize;
        text_.take(text_.here().size() - rest.size() + (rest.starts_with(':') ? 1 : 0));
        if (!is_at_section()) text_.label();
        program_.objective.line = text_.line();
        read_sum(program_.objective);
    }

    bool is_at_section() {
        if (!text_.starts_line()) return false;
        const LpScanner bookmark = text_;
        const bool found = take_section().has_value();
        text_ = bookmark;
        return found;
    }

    void read_entry(LpSection section) {
        if (section == LpSection::rows) return read_row();
        if (section == LpSection::bounds) return read_bound();
        if (section == LpSection::unread)
            throw Error("the section " + quote(heading_) + " is not read; dlx solves programs of plain linear rows");
        const std::string_view name = text_.name();
        if (name.empty()) expected("a variable");
        if (section == LpSection::semi_continuous)
            throw Error("the variable " + quote(name) + " is semi-continuous, not 0 or 1");
        StatedProgram::Variable& variable = program_.declare(name, text_.line());
        (section == LpSection::binary ? variable.is_binary : variable.is_integer) = true;
    }

    /// Returns -1 or 1, or 0 if there is no sign.
    int read_signs() {
        int sign = 0;
        for (std::string_view mark; !text_.ahead().starts_with("->") && !(mark = text_.sign()).empty();) {
            sign = (sign < 0) != (mark == "-") ? -1 : 1;
        }
        return sign;
    }

    /// It may be empty.
    void read_sum(StatedProgram::Row& row) {
        for (int sign = read_signs(); sign != 0 || row.terms.empty(); sign = read_signs()) {
            const std::string_view number = text_.number();
            const Decimal factor = number.empty() ? Decimal{1} : read_figure(number);
            const bool may_end = sign == 0 || !number.empty();
            const std::string_view name = may_end && is_at_section() ? "" : text_.name();
            if (name.empty() && number.empty()) return sign == 0 ? void() : expected("a number or a variable");
            row.terms.push_back({name.empty() ? StatedProgram::constant : program_.number_of(name, text_.line()),
                                 sign < 0 ? negated(factor) : factor});
        }
    }

    /// A number with its sign, or an infinity. If there is none, nothing is taken.
    std::optional<Decimal> take_limit() {
        const LpScanner bookmark = text_;
        const int sign = read_signs();
        std::string_view word = text_.number();
        if (word.empty()) {
            word = text_.name();
            if (!ignorable::is_among(word, "inf infinity") || (sign == 0 && program_.has_variable(word))) {
                text_ = bookmark;
                return std::nullopt;
            }
        }
        return sign < 0 ? negated(read_limit(word)) : read_limit(word);
    }

    /// One of '<', '=' and '>', or 0 if there is none.
    char take_relation() {
        const std::string_view marks = text_.relation();
        if (marks.empty()) return 0;
        if (!ignorable::is_among(marks, "< <= =< > >= => = ==")) throw Error(quote(marks) + " is no relation");
        return marks.front() == '=' ? marks.back() : marks.front();
    }

    static void set_limit(char relation, Decimal limit, Decimal& low, Decimal& high) {
        if (relation != '<') low = limit;
        if (relation != '>') high = limit;
    }

    /// The "2 <=" of "2 <= x". Without one, the relation is 0.
    std::pair<Decimal, char> take_left_limit() {
        const LpScanner bookmark = text_;
        const std::optional<Decimal> limit = take_limit();
        const char relation = limit ? take_relation() : '\0';
        // A row may be a constant alone, as in "0 >= -1".
        if (const LpScanner after = text_; relation != 0 && !(take_limit() && text_.here().empty())) {
            text_ = after;
            return {*limit, relation};
        }
        text_ = bookmark;
        return {};
    }

    /// After a limit on the left, the relation must point the same way.
    void read_right_limit(char left, Decimal& low, Decimal& high) {
        const char relation = take_relation();
        if (relation == 0) expected("+, -, <=, >= or =");
        if (left != 0 && (left != relation || left == '=')) throw Error("two relations must both be <=, or both >=");
        const std::optional<Decimal> limit = take_limit();
        if (!limit) expected("a number, which stands alone on the right of a relation");
        set_limit(relation, *limit, low, high);
    }

    void read_row() {
        const std::string_view label = text_.label();
        StatedProgram::Row row{label.empty() ? "R" + std::to_string(program_.rows.size() + 1) : std::string(label),
                               text_.line()};
        const auto [limit, left] = take_left_limit();
        if (left != 0) set_limit(left, limit, row.high, row.low);
        read_sum(row);
        read_right_limit(left, row.low, row.high);
        if (!text_.here().empty() && LpScanner(text_).label().empty())
            expected("the end of the row, since a number stands alone on the right of a relation");
        program_.rows.push_back(std::move(row));
    }

    void read_bound() {
        const auto [limit, left] = take_left_limit();
        const std::string_view name = text_.name();
        if (name.empty()) expected("a bound, such as '0 <= x <= 1'");
        StatedProgram::Variable& variable = program_.declare(name, text_.line());
        if (left != 0) set_limit(left, limit, variable.high, variable.low);
        if (left == 0 && ignorable::is_among(text_.here().substr(0, 5), "free")) {
            text_.name();
            variable.low = negated(variable.high = no_limit);
        } else if (left == 0 || !text_.here().empty()) {
            read_right_limit(left, variable.low, variable.high);
        }
    }

    LpScanner text_;
    StatedProgram program_;
    std::string_view heading_;
};

}  // namespace

bool may_be_lp(TextLines lines) {
    // A few lines are looked at, so that a stray one above the objective is blamed for what it is.
    constexpr int most_lines = 4;
    LpScanner text(lines);
    for (int passed = 0; passed < most_lines; ++passed) {
        std::string_view line = text.take(std::string_view::npos);
        const std::optional<LpSection> section = take_lp_keyword(line);
        if (section == LpSection::minimize || section == LpSection::maximize) return true;
    }
    return false;
}

ReadResult read_lp(TextLines& lines) { return LpReader(lines).read().as_problem(Format::lp); }

}  // namespace dlx::formats
