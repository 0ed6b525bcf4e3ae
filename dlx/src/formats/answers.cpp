#include "dlx/answers.hpp"

#include <algorithm>
#include <functional>
#include <unordered_map>
#include <utility>

#include "common/text.hpp"
#include "dlx/formats.hpp"
#include "dlx/verify.hpp"

namespace dlx {
namespace {

/// An option's text, taken apart. It points into that text.
struct Spelling {
    explicit Spelling(std::string_view text) {
        for (const std::string_view word : split(text)) {
            const auto added = word.starts_with('|') ? to_number<Cost>(word.substr(1)) : std::nullopt;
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
    explicit OptionFinder(const Problem& problem) : problem_(problem) {
        by_items_.reserve(problem.option_count());
        for (std::uint32_t option = 0; option < problem.option_count(); ++option) {
            by_items_.emplace(Spelling(write_option(problem, Option{option})).hash(), Option{option});
        }
    }

    const std::vector<Option>& find(std::string_view text) {
        const auto [known, is_new] = found_.try_emplace(text);
        std::vector<Option>& found = known->second;
        if (!is_new) return found;
        const Spelling wanted(text);
        for (auto [entry, end] = by_items_.equal_range(wanted.hash()); entry != end; ++entry) {
            const Option option = entry->second;
            if (wanted.cost && *wanted.cost != problem_.cost(option)) continue;
            if (Spelling(write_option(problem_, option)).uses == wanted.uses) found.push_back(option);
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
    std::vector<Line> options;
    std::optional<Cost> cost;
};

std::vector<Claim> read_claims(std::string_view answer, bool one_only) {
    std::vector<Claim> claims;
    bool after_gap = true;
    std::size_t number = 0;
    for (const std::string_view line : lines_of(answer)) {
        ++number;
        const std::vector<std::string_view> words = split(line);
        if (words.empty()) {
            after_gap = after_gap || !one_only;
            continue;
        }
        const auto cost =
            words.size() == 3 && words[0] == "|" && words[1] == "cost" ? to_number<Cost>(words[2]) : std::nullopt;
        if (words[0].starts_with('|') && !cost) continue;
        if (after_gap) claims.emplace_back();
        after_gap = false;
        if (cost) {
            claims.back().cost = cost;
        } else {
            claims.back().options.push_back({number, line});
        }
    }
    if (claims.empty()) claims.emplace_back();
    return claims;
}

Judgement judge_claim(const Problem& problem, OptionFinder& finder, const Claim& claim) {
    std::vector<Option> chosen;
    std::unordered_map<Option, bool> taken;
    Cost cost = 0;
    for (const auto& [number, text] : claim.options) {
        // A line that is repeated stands for one identical option after another.
        const std::vector<Option>& fitting = finder.find(text);
        const auto unused = std::ranges::find_if(fitting, [&](Option option) { return !taken[option]; });
        if (unused == fitting.end()) {
            return {"line " + std::to_string(number) + ", " + quote(text) + ", " +
                    (fitting.empty() ? "is not an option" : "repeats an option")};
        }
        taken[*unused] = true;
        chosen.push_back(*unused);
        cost += problem.cost(*unused);
    }
    if (auto fault = verify(problem, chosen)) return {std::move(fault)};
    if (claim.cost && *claim.cost != cost) {
        return {"the cost is " + std::to_string(cost) + ", not " + std::to_string(*claim.cost)};
    }
    return {std::nullopt, cost};
}

}  // namespace

std::vector<std::vector<Option>> find_options(const Problem& problem, const std::vector<std::string>& texts) {
    OptionFinder finder(problem);
    std::vector<std::vector<Option>> found;
    found.reserve(texts.size());
    for (const std::string& text : texts) found.push_back(finder.find(text));
    return found;
}

std::vector<Judgement> check_answer(const Problem& problem, std::string_view answer) {
    OptionFinder finder(problem);
    std::vector<Judgement> verdicts;
    for (const Claim& claim : read_claims(answer, false)) verdicts.push_back(judge_claim(problem, finder, claim));
    // Someone who types a solution may leave empty lines in it.
    if (verdicts.size() > 1 &&
        std::ranges::all_of(verdicts, [](const Judgement& part) { return part.fault.has_value(); })) {
        if (Judgement whole = judge_claim(problem, finder, read_claims(answer, true).front()); !whole.fault)
            return {whole};
    }
    return verdicts;
}

}  // namespace dlx
