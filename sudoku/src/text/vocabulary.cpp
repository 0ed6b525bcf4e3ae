// The words that people use for rules.

#include <algorithm>
#include <array>
#include <map>

#include "common/text.hpp"
#include "text/marks.hpp"
#include "text/statements.hpp"
#include "text/words.hpp"

namespace dlx::sudoku::text {
namespace {

/// Other names that mean just what ours do.
constexpr auto synonyms = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"antiknightmove", "anti-knight"},
    {"betweenline", "between"},
    {"disjointgroup", "disjoint-sets"},
    {"germanwhisper", "whisper"},
    {"killer", "cage"},
    {"killercage", "cage"},
    {"noconsecutive", "anti-consecutive"},
    {"nonconsecutive", "anti-consecutive"},
    {"quadruple", "quad"},
    {"regionsum", "region-sum-line"},
    {"sudokux", "diagonal"},
    {"thermometer", "thermo"},
    {"xsudoku", "diagonal"},
    {"hypersudoku", "windoku"},
    {"diagonalsudoku", "diagonal"},
});

/// Words that speak of a rule without stating it, with the rule if it is one of ours.
constexpr auto allusions = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"consecutive", "anti-consecutive"},
    {"diag", "diagonal"},
    {"disjoint", "disjoint-sets"},
    {"hyper", "windoku"},
    {"inequality", "greater-than"},
    {"futoshiki", "greater-than"},
    {"irregular", "jigsaw"},
    {"kingmove", "anti-king"},
    {"kingsmove", "anti-king"},
    {"knight", "anti-knight"},
    {"nonomino", "jigsaw"},
    {"nrc", "windoku"},
    {"squiggly", "jigsaw"},
    {"kropki", "white-dot"},
    {"xv", "x"},
    {"region", "jigsaw"},
    {"sum", "cage"},
});

constexpr auto other_rules = std::to_array<std::string_view>({
    "adjacent",      "anti",           "argyle",       "asterisk",
    "battenburg",    "centerdot",      "centredot",    "chaosconstruction",
    "clone",         "countingcircle", "doppelganger", "entropy",
    "evenodd",       "flatmate",       "fortres",      "fortress",
    "girandola",     "globalmod",      "indexing",     "lockout",
    "lunchbox",      "magicsquare",    "nabner",       "noboxe",
    "nobox",         "numberedroom",   "oddeven",      "orthogonally",
    "parity",        "samurai",        "taxicab",      "toroidal",
    "antiqueen",     "antibishop",     "antidiagonal", "antitaxicab",
    "globalentropy", "dutchflatmate",  "extraregion",  "dutchwhisper",
    "doublearrow",   "notouch",
});

std::string singular(std::string word) {
    if (word.size() > 3 && word.ends_with('s')) word.pop_back();
    return word;
}

/// The rule that a folded word speaks of, which is empty if it is not one of ours.
std::optional<std::string_view> rule_meant_by(const std::string& word) {
    // These are everyday words, and say nothing without their cells.
    if (word.size() < 2 || word == "between") return std::nullopt;
    if (const rules::Kind* kind = kind_named(word)) return kind->name;
    const std::string stem = singular(word);
    const auto allusion = std::ranges::find(allusions, stem, [](const auto& entry) { return entry.first; });
    if (allusion != allusions.end()) return allusion->second;
    return std::ranges::count(other_rules, stem) != 0 ? std::optional<std::string_view>("") : std::nullopt;
}

/// The runs of letters, with a capital after a small letter starting another.
Words letter_runs(std::string_view text) {
    Words runs;
    for (std::size_t start = 0, end = 0; start < text.size(); start = std::max(end, start + 1)) {
        end = start;
        while (end < text.size() && is_letter(text[end]) && (end == start || text[end] >= 'a' || text[end - 1] < 'a'))
            ++end;
        if (end > start) runs.push_back(text.substr(start, end - start));
    }
    return runs;
}

}  // namespace

std::string folded(std::string_view name) {
    std::string letters;
    for (const char character : name) {
        if (character == '-' || character == '_' || character == '\'' || is_space(character)) continue;
        letters += is_letter(character) ? static_cast<char>(character | 0x20) : character;
    }
    return letters;
}

const rules::Kind* kind_named(std::string_view name) {
    static const auto kinds = [] {
        std::map<std::string, const rules::Kind*> all;
        for (const rules::Kind* kind : rules::kinds())
            all[singular(folded(kind->iss_name))] = all[singular(folded(kind->name))] = kind;
        for (const auto& [other, ours] : synonyms) all[std::string(other)] = &rules::kind_of({std::string(ours)});
        return all;
    }();
    const auto found = kinds.find(singular(folded(name)));
    return found == kinds.end() ? nullptr : found->second;
}

bool is_known_name(std::string_view name) {
    return is_named(folded(name), {"size", "shape", "noboxe", "given"}) || kind_named(name) != nullptr;
}

Statements mentions_in(std::string_view text, std::size_t line) {
    const Words words = letter_runs(text);
    Statements mentions;
    for (std::size_t at = 0; at < words.size(); ++at) {
        for (std::size_t count = std::min(most_words_in_name, words.size() - at); count > 0; --count) {
            std::string name;
            for (const std::string_view word : std::span(words).subspan(at, count)) name += word;
            const std::optional<std::string_view> rule = rule_meant_by(folded(name));
            if (!rule) continue;
            const std::string_view last = words[at + count - 1];
            mentions.push_back(
                {line, "", {std::string(words[at].data(), last.data() + last.size()), std::string(*rule)}});
            at += count - 1;
            break;
        }
    }
    return mentions;
}

}  // namespace dlx::sudoku::text
