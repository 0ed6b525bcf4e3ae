#include "dlx/answers.hpp"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <unordered_map>
#include <utility>

#include "common/decimal.hpp"
#include "common/text.hpp"
#include "dlx/formats.hpp"
#include "dlx/search.hpp"
#include "dlx/verify.hpp"
#include "formats/words.hpp"

namespace dlx {
namespace {

/// An option's text, taken apart. It points into that text.
struct Spelling {
    Spelling(std::string_view text, const Problem& problem) {
        for (const std::string_view word : split(text)) {
            const auto figure =
                word.starts_with('|') ? to_decimal(word.substr(1), problem.cost_decimals()) : std::nullopt;
            const auto added = figure ? figure->with_decimals(problem.cost_decimals()) : std::nullopt;
            if (Cost sum = 0; added && !__builtin_add_overflow(cost.value_or(0), *added, &sum)) {
                cost = sum;
            } else {
                uses.push_back(word);
            }
        }
        std::ranges::sort(uses);
    }

    [[nodiscard]] std::size_t hash() const {
        std::size_t sum = 0;
        for (const std::string_view use : uses) sum += std::hash<std::string_view>()(use);
        return sum;
    }

    std::vector<std::string_view> uses;
    std::optional<Cost> cost;
};

/// The problem, and the texts that it is given, must outlive it.
class OptionFinder {
public:
    OptionFinder(const Problem& problem, const ZeroOneProgram& program) : problem_(problem) {
        for (const std::string& name : program.variables) {
            found_.emplace(name, std::vector{static_cast<Option>(found_.size())});
        }
        if (!program.variables.empty()) return;
        by_items_.reserve(problem.option_count());
        for (std::uint32_t option = 0; option < problem.option_count(); ++option) {
            by_items_.emplace(Spelling(write_option(problem, Option{option}), problem).hash(), Option{option});
        }
    }

    const std::vector<Option>& find(std::string_view text) {
        const auto [known, is_new] = found_.try_emplace(trim(text));
        std::vector<Option>& found = known->second;
        if (!is_new) return found;
        const Spelling wanted(text, problem_);
        for (auto [entry, end] = by_items_.equal_range(wanted.hash()); entry != end; ++entry) {
            const Option option = entry->second;
            if (wanted.cost && *wanted.cost != problem_.cost(option)) continue;
            if (Spelling(write_option(problem_, option), problem_).uses == wanted.uses) found.push_back(option);
        }
        // A text without a cost is first of all the option that is printed without one.
        std::ranges::sort(found, {}, [&](Option option) { return std::pair(problem_.cost(option) != 0, option); });
        return found;
    }

private:
    const Problem& problem_;
    std::unordered_multimap<std::size_t, Option> by_items_;
    std::unordered_map<std::string_view, std::vector<Option>> found_;  // A list of solutions repeats its lines.
};

struct Line {
    std::size_t number;
    std::string_view text;
};

/// What is put forward as one solution.
struct Claim {
    std::size_t line = 1;
    std::vector<Line> options = {};
    std::optional<Decimal> cost = {};
};

/// What came of a claim. The `line` is the one to blame.
struct Finding {
    Judgement judgement;
    std::size_t line;
    std::vector<Option> options = {};
};

/// What follows the bar, if a line starts with one and is meant to give a cost. It may be malformed.
std::optional<std::string_view> claimed_cost(std::string_view line) {
    line = trim(line).substr(1);
    if (to_decimal(line)) return "";  // That of an option, which has strayed from its line.
    const std::string first = lower_case(formats::take_word(line));
    line = trim(line);
    const bool has_figure = line.find_first_of("0123456789+-.") == 0;
    return has_figure && (first == "cost" || first == "cost:") ? std::optional(line) : std::nullopt;
}

std::vector<Claim> read_claims(std::string_view answer, unsigned decimals, bool one_only) {
    std::vector<Claim> claims;
    bool after_gap = true;
    for (TextLines lines(answer); lines.next();) {
        if (ignorable::is_blank(lines.text())) {
            after_gap = after_gap || !one_only;
            continue;
        }
        const bool has_bar = ignorable::is_comment(lines.text(), '|');
        const std::optional<std::string_view> figure = has_bar ? claimed_cost(lines.text()) : std::nullopt;
        if (has_bar && !figure) continue;
        if (std::exchange(after_gap, false)) claims.push_back({lines.number()});
        // A cost that cannot be read, or a second one, is judged as an option, and so found at fault.
        const std::optional<Decimal> cost = figure ? to_decimal(*figure, decimals) : std::nullopt;
        if (cost && !claims.back().cost) {
            claims.back().cost = cost;
        } else {
            claims.back().options.push_back({lines.number(), lines.text()});
        }
    }
    if (claims.empty()) claims.emplace_back();
    return claims;
}

/// Adds the helper options that go with the `chosen` variables, or says why there are none.
std::optional<std::string> add_helpers(const Problem& problem, const ZeroOneProgram& program, Solution& chosen) {
    if (program.variables.empty()) return std::nullopt;
    std::vector<bool> is_chosen(program.variables.size());
    for (const Option option : chosen) is_chosen[index(option)] = true;
    for (const auto& [name, terms, low, high] : program.rows) {
        std::int64_t sum = 0;
        for (const auto [option, weight] : terms) sum += is_chosen[index(option)] ? weight : 0;
        if (sum < low || sum > high) return "the row " + quote(name) + " does not hold";
    }
    Settings settings;
    for (std::uint32_t option = 0; option < is_chosen.size(); ++option) {
        (is_chosen[option] ? settings.forced : settings.forbidden).push_back(Option{option});
    }
    FirstResult whole = first(problem, settings);
    chosen = std::move(whole.solution);
    if (whole.status == Status::solved) return std::nullopt;
    return "a variable is outside its bounds";
}

Finding judge_claim(const Problem& problem, const ZeroOneProgram& program, OptionFinder& finder, const Claim& claim) {
    std::vector<Option> chosen;
    std::unordered_map<Option, bool> taken;
    for (const auto& [number, text] : claim.options) {
        // A line that is repeated stands for one identical option after another.
        const std::vector<Option>& fitting = finder.find(text);
        const auto unused = std::ranges::find_if(fitting, [&](Option option) { return !taken[option]; });
        if (unused == fitting.end()) {
            return {{"line " + std::to_string(number) + ", " + quote(text) + ", " +
                     (fitting.empty() ? "is not an option" : "repeats an option")},
                    number};
        }
        taken[*unused] = true;
        chosen.push_back(*unused);
    }
    if (auto fault = add_helpers(problem, program, chosen)) return {{std::move(fault)}, claim.line};
    if (auto fault = verify(problem, chosen)) return {{std::move(fault)}, claim.line};
    Cost cost = 0;
    for (const Option option : chosen) cost += problem.cost(option);
    if (claim.cost && claim.cost->with_decimals(problem.cost_decimals()) != cost) {
        return {{"the cost is " + cost_text(problem, cost) + ", not " + claim.cost->text()}, claim.line};
    }
    return {{std::nullopt, cost}, claim.line, std::move(chosen)};
}

/// Gives `keep` each finding, and returns what it made of them.
template <class Keep>
auto judge_answer(const Problem& problem, const ZeroOneProgram& program, std::string_view answer, Keep keep) {
    OptionFinder finder(problem, program);
    std::vector<std::invoke_result_t<Keep, Finding>> kept;
    bool any_valid = false;
    for (const Claim& claim : read_claims(answer, problem.cost_decimals(), false)) {
        Finding finding = judge_claim(problem, program, finder, claim);
        any_valid = any_valid || !finding.judgement.fault;
        kept.push_back(keep(std::move(finding)));
    }
    // Someone who types a solution may leave empty lines in it.
    if (kept.size() > 1 && !any_valid) {
        Finding whole =
            judge_claim(problem, program, finder, read_claims(answer, problem.cost_decimals(), true).front());
        if (!whole.judgement.fault) kept = {keep(std::move(whole))};
    }
    return kept;
}

}  // namespace

std::vector<std::vector<Option>> find_options(const Problem& problem, const std::vector<std::string>& texts,
                                              const ZeroOneProgram& program) {
    OptionFinder finder(problem, program);
    std::vector<std::vector<Option>> found;
    found.reserve(texts.size());
    for (const std::string& text : texts) found.push_back(finder.find(text));
    return found;
}

std::vector<Judgement> check_answer(const Problem& problem, std::string_view answer, const ZeroOneProgram& program) {
    return judge_answer(problem, program, answer, [](Finding finding) { return std::move(finding.judgement); });
}

std::vector<std::vector<Option>> read_solutions(const Problem& problem, std::string_view answer,
                                                const ZeroOneProgram& program) {
    std::vector<std::vector<Option>> solutions;
    for (auto& [judgement, line, options] :
         judge_answer(problem, program, answer, [](Finding finding) { return finding; })) {
        if (judgement.fault) throw ParseError(line, "this is no solution: " + *judgement.fault);
        std::ranges::sort(options);
        solutions.push_back(std::move(options));
    }
    return solutions;
}

}  // namespace dlx
