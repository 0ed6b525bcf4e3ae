#include "rules/automaton.hpp"

#include <algorithm>
#include <bit>
#include <climits>
#include <map>
#include <utility>

#include "common/text.hpp"

namespace dlx::sudoku::rules {
namespace {

constexpr std::string_view pattern_figures = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// Glushkov's construction: there is a state for each place in the pattern that takes a digit.
class RegexReader {
public:
    RegexReader(std::string_view pattern, Shape shape) : text_(pattern), shape_(shape) {}

    Automaton read() {
        const Piece whole = followed({{}, {0}, false}, choice(0));
        if (!is_at_end()) fail("has a stray " + quote(text_.substr(at_, 1)));
        Automaton automaton{std::move(arcs_), std::vector<bool>(digits_.size())};
        for (const int state : whole.lasts) automaton.is_accepting[state] = true;
        return automaton;
    }

    /// The whole text is one digit, a dot or a class.
    DigitSet read_digits() {
        const DigitSet found = digits();
        if (!is_at_end()) fail("is not one digit or one class of them");
        return found;
    }

private:
    static constexpr int deepest = 50;
    static constexpr std::size_t most_work = 200'000;

    /// The states in which some of the pattern may begin and end.
    struct Piece {
        std::vector<int> firsts = {};
        std::vector<int> lasts = {};
        bool may_be_empty = true;
    };

    [[noreturn]] void fail(const std::string& fault) const { throw Error("the pattern " + quote(text_) + ' ' + fault); }

    void spend(std::size_t work) {
        if ((work_ += work) > most_work) fail("is too large");
    }

    bool is_at_end() {
        while (at_ < text_.size() && is_space(text_[at_])) ++at_;
        return at_ == text_.size();
    }
    bool is_at(std::string_view signs) { return !is_at_end() && signs.find(text_[at_]) != std::string_view::npos; }
    bool take(std::string_view sign) { return is_at(sign) && (++at_, true); }
    void expect(std::string_view sign) {
        if (!take(sign)) fail("lacks a " + quote(sign));
    }

    void link(const Piece& before, const Piece& after) {
        spend(before.lasts.size() * after.firsts.size());
        for (const int from : before.lasts) {
            for (const int to : after.firsts) arcs_.push_back({from, digits_[to], to});
        }
    }

    Piece followed(Piece before, Piece after) {
        link(before, after);
        if (before.may_be_empty) before.firsts.insert(before.firsts.end(), after.firsts.begin(), after.firsts.end());
        if (after.may_be_empty) after.lasts.insert(after.lasts.end(), before.lasts.begin(), before.lasts.end());
        spend(after.lasts.size() + 1);
        return {std::move(before.firsts), std::move(after.lasts), before.may_be_empty && after.may_be_empty};
    }

    Piece choice(int depth) {
        if (depth > deepest) fail("is nested too deeply");
        Piece all{.may_be_empty = false};
        do {
            Piece one;
            while (!is_at_end() && !is_at("|)")) one = followed(std::move(one), repeated(depth, text_.size()));
            all.firsts.insert(all.firsts.end(), one.firsts.begin(), one.firsts.end());
            all.lasts.insert(all.lasts.end(), one.lasts.begin(), one.lasts.end());
            all.may_be_empty = all.may_be_empty || one.may_be_empty;
        } while (take("|"));
        return all;
    }

    /// An atom with its counts, as far as `end`. Each copy of it is read anew.
    Piece repeated(int depth, std::size_t end) {
        const std::size_t start = at_;
        Piece piece = atom(depth);
        while (is_at("*+?{") && at_ < end) {
            if (++depth > deepest) fail("is nested too deeply");
            const std::size_t sign = at_;
            const auto [least, most] = count();
            const std::size_t after = at_;
            Piece copy = std::exchange(piece, {});
            const int copies = most == INT_MAX ? std::max(least, 1) : most;
            for (int made = 1; made <= copies; ++made) {
                if (made > 1) copy = (at_ = start, repeated(depth, sign));
                if (made == copies && most == INT_MAX) link(copy, copy);
                copy.may_be_empty = copy.may_be_empty || made > least;
                piece = followed(std::move(piece), copy);
            }
            at_ = after;
        }
        spend(at_ - start);
        return piece;
    }

    std::pair<int, int> count() {
        if (take("*")) return {0, INT_MAX};
        if (take("+")) return {1, INT_MAX};
        if (take("?")) return {0, 1};
        expect("{");
        const int least = number();
        int most = least;
        if (take(",")) most = is_at("}") ? INT_MAX : number();
        expect("}");
        if (most < least) fail("has a count that runs backwards");
        return {least, most};
    }

    int number() {
        std::string figures;
        while (is_at("0123456789")) figures += text_[at_++];
        const std::optional<std::int16_t> read = to_number<std::int16_t>(figures);
        if (!read) fail("has a bad count");
        return *read;
    }

    Piece atom(int depth) {
        if (take("(")) {
            Piece inner = choice(depth + 1);
            expect(")");
            return inner;
        }
        const int state = static_cast<int>(digits_.size());
        digits_.push_back(digits());
        return {{state}, {state}, false};
    }

    DigitSet digits() {
        const DigitSet all = digits_from(shape_.lowest(), shape_.highest());
        if (take(".")) return all;
        if (!take("[")) return just(digit());
        const bool is_negated = take("^");
        DigitSet found = 0;
        do {
            const int low = digit();
            const int high = take("-") ? digit() : low;
            if (high < low) fail("has a range that runs backwards");
            found |= digits_from(low, high);
        } while (!take("]"));
        return is_negated ? all & ~found : found;
    }

    int digit() {
        if (is_at_end()) fail("ends too soon");
        const char sign = text_[at_++];
        const std::size_t value =
            pattern_figures.find(sign >= 'a' && sign <= 'z' ? static_cast<char>(sign - 'a' + 'A') : sign);
        if (std::cmp_less(value, shape_.lowest()) || std::cmp_greater(value, shape_.highest()))
            fail("has " + quote({&sign, 1}) + " where a digit of the grid should be");
        return static_cast<int>(value);
    }

    std::string_view text_;
    Shape shape_;
    std::size_t at_ = 0;
    std::size_t work_ = 0;
    std::vector<DigitSet> digits_{0};  // Those that lead into each state.
    std::vector<Automaton::Arc> arcs_;
};

}  // namespace

bool Automaton::accepts(std::span<const int> digits) const {
    std::vector<bool> is_reached(is_accepting.size());
    is_reached[0] = true;
    for (const int digit : digits) {
        const std::vector<bool> before = std::exchange(is_reached, std::vector<bool>(is_accepting.size()));
        for (const Arc& arc : arcs) {
            if (before[arc.from] && has_digit(arc.digits, digit)) is_reached[arc.to] = true;
        }
    }
    for (std::size_t state = 0; state < is_reached.size(); ++state) {
        if (is_reached[state] && is_accepting[state]) return true;
    }
    return false;
}

Automaton read_regex(std::string_view pattern, Shape shape) { return RegexReader(pattern, shape).read(); }

// State 0 is one more, which does what all the starts do.
Automaton read_automaton(std::string_view pattern, Shape shape) {
    std::map<std::string_view, int> numbers;
    const auto number_of = [&](std::string_view name) {
        return numbers.try_emplace(name, numbers.size() + 1).first->second;
    };
    std::vector<Automaton::Arc> arcs;
    std::vector<int> starts, ends;
    for (const std::string_view clause : split(pattern, ";")) {
        const std::vector<std::string_view> words = split(clause);
        if (words.empty()) continue;
        if (words[0] == "start" || words[0] == "accept") {
            for (const std::string_view name : std::span(words).subspan(1))
                (words[0] == "start" ? starts : ends).push_back(number_of(name));
        } else if (words.size() == 3) {
            arcs.push_back({number_of(words[0]), RegexReader(words[1], shape).read_digits(), number_of(words[2])});
        } else {
            throw Error(quote(trim(clause)) + " is not a step such as 'a [12] b', nor 'start' or 'accept' with states");
        }
    }
    if (starts.empty()) throw Error("an automaton needs a 'start'");
    Automaton automaton{arcs, std::vector<bool>(numbers.size() + 1)};
    std::vector<bool> is_start(numbers.size() + 1);
    for (const int state : starts) is_start[state] = true;
    for (const int state : ends) automaton.is_accepting[state] = true;
    for (const Automaton::Arc& arc : arcs) {
        if (is_start[arc.from]) automaton.arcs.push_back({0, arc.digits, arc.to});
    }
    return automaton;
}

std::string write_digits(DigitSet digits) {
    std::string text;
    for (std::size_t value = 0; value < pattern_figures.size(); ++value) {
        if (has_digit(digits, static_cast<int>(value))) text += pattern_figures[value];
    }
    return std::has_single_bit(digits) ? text : '[' + text + ']';
}

}  // namespace dlx::sudoku::rules
