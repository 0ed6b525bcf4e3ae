#include "cover/verdict.hpp"

#include <algorithm>
#include <unordered_map>

#include "common/text.hpp"
#include "cover/option_finder.hpp"
#include "dlx/verify.hpp"

namespace dlx::app {
namespace {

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

Verdict judge_claim(const Problem& problem, OptionFinder& finder, const Claim& claim) {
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

std::vector<Verdict> judge(const Problem& problem, std::string_view answer) {
    OptionFinder finder(problem);
    std::vector<Verdict> verdicts;
    for (const Claim& claim : read_claims(answer, false)) verdicts.push_back(judge_claim(problem, finder, claim));
    // Someone who types a solution may leave empty lines in it.
    if (verdicts.size() > 1 &&
        std::ranges::all_of(verdicts, [](const Verdict& part) { return part.fault.has_value(); })) {
        if (Verdict whole = judge_claim(problem, finder, read_claims(answer, true).front()); !whole.fault)
            return {whole};
    }
    return verdicts;
}

}  // namespace dlx::app
