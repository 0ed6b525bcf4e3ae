// The words that people use for rules.

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <span>

#include "common/ignorable.hpp"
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
    {"slowthermometer", "slow-thermo"},
    {"lockoutline", "lockout"},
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
    {"nonconsec", "anti-consecutive"},
    {"sum", "cage"},
    {"samurai", "shape samurai"},
    {"entropy", "global-entropy"},
    {"flatmate", "dutch-flatmates"},
    {"taxicab", "anti-taxicab"},
});

/// Words that speak of a rule that dlx lacks, or that state one in prose.
constexpr std::string_view other_rules =
    " adjacent ak anti argyle asterisk battenburg bottomleft bottomright calcudoku centerdot centredot "
    "chaosconstruction chess colorgroup colorsudoku colourgroup coloursudoku comparison constraint "
    "differ donotapply doppelganger dutchwhisper "
    "evencell evendigit evenodd extraregion firstrow fogofwar fortress fourbox framesudoku girandola "
    "indexing kenken kings latinsquare magicsquare miracle "
    "nc neighbor neighbour nobox noboxe notouch oddcell odddigit oddeven offset orthogonally "
    "outsidesudoku parity percentsudoku quadro queensudoku rowone samevalue sujiken topleft "
    "topright toroidal touching touchy windowsudoku yinyang ";

/// Phrases that hold one of all those words, and mean no rule.
constexpr std::string_view other_senses =
    " 2region 3region 4region andregion antibacktracking antibrute antique antiquity antic diagonalsymmetry hiddenquad "
    "nakedquad "
    "symmetrydiagonal ";

std::string singular(std::string word) {
    if (word.size() > 3 && word.ends_with('s')) word.pop_back();
    return word;
}

/// Whether a letter of a long name is missing, added or wrong, after its start.
bool is_misspelt(std::string_view word, std::string_view name) {
    constexpr std::size_t shortest_name = 7;
    if (name.size() < shortest_name || word.substr(0, 2) != name.substr(0, 2)) return false;
    const auto same = static_cast<std::size_t>(std::ranges::mismatch(word, name).in1 - word.begin());
    const std::size_t longer = std::max(word.size(), name.size());
    if (same == longer || longer > std::min(word.size(), name.size()) + 1) return false;
    return word.substr(same + (word.size() == longer ? 1 : 0)) == name.substr(same + (name.size() == longer ? 1 : 0));
}

/// The rule that a folded word speaks of, which is empty if it is not one of ours.
std::optional<std::string_view> rule_meant_by(const std::string& word, bool is_one_word) {
    if (word.size() < 2 || singular(word) == "between" || is_figure(word[0])) return std::nullopt;
    if (const rules::Kind* kind = kind_named(word); kind != nullptr && !is_everyday_name(kind->name)) return kind->name;
    const auto allusion = std::ranges::find(allusions, singular(word), [](const auto& entry) { return entry.first; });
    if (allusion != allusions.end()) return allusion->second;
    if (ignorable::is_listed(word, other_rules)) return "";
    if (!is_one_word) return std::nullopt;
    for (const rules::Kind* kind : rules::kinds()) {
        if (!is_everyday_name(kind->name) && is_misspelt(word, kind->name)) return kind->name;
    }
    // Names of pages run their words together.
    constexpr std::string_view sudoku = "sudoku";
    if (const std::size_t at = word.find(sudoku); at != std::string::npos) {
        const auto before = rule_meant_by(word.substr(0, at), true);
        return before ? before : rule_meant_by(word.substr(at + sudoku.size()), true);
    }
    return word.starts_with("anti") ? std::optional<std::string_view>("") : std::nullopt;
}

/// Where each of its terms stands in the text.
Words as_written(std::span<const std::string> terms, std::string_view text) {
    Words words;
    for (const std::string& term : terms) {
        while (!is_letter(text[0]) && !is_figure(text[0])) text.remove_prefix(1);
        words.push_back(text.substr(0, term.size()));
        text.remove_prefix(term.size());
    }
    return words;
}

}  // namespace

const rules::Kind* kind_named(std::string_view name) {
    static const auto kinds = [] {
        std::map<std::string, const rules::Kind*> all;
        for (const rules::Kind* kind : rules::kinds()) {
            // The text has its own ways to say the others, and ISS has one name for two kinds of indexing.
            if (kind->meaning.empty()) continue;
            all[singular(folded(kind->name))] = kind;
            if (!kind->iss_name.empty() && kind->iss_name != "Indexing")
                all.emplace(singular(folded(kind->iss_name)), kind);
        }
        for (const auto& [other, ours] : synonyms) all[std::string(other)] = &rules::kind_of({std::string(ours)});
        return all;
    }();
    const auto found = kinds.find(singular(folded(name)));
    return found == kinds.end() ? nullptr : found->second;
}

bool is_everyday_name(std::string_view name) {
    return ignorable::is_listed(name,
                                " automaton difference even maximum minimum odd pair all-pairs regex same-values sum ");
}

bool is_known_name(std::string_view name) {
    return is_named(folded(name), {"size", "shape", "noboxe", "given"}) || kind_named(name) != nullptr;
}

Statements mentions_in(std::string_view text, std::size_t line) {
    const std::vector<std::string> terms = terms_of(text);
    const bool is_ascii = std::ranges::none_of(text, [](char byte) { return (byte & 0x80) != 0; });
    if (is_ascii && terms.size() == 1 && terms[0] == "x") return {{line, "", {"x", "diagonal"}}};
    const Words written = as_written(terms, text);
    Statements mentions;
    for (std::size_t at = 0; at < terms.size(); ++at) {
        if (at + 2 < terms.size() && terms[at + 1] == "x" && is_digits(terms[at] + terms[at + 2]))
            mentions.push_back({line, "", {terms[at], "boxes", terms[at + 2]}});
        for (std::size_t count = std::min(most_words_in_name, terms.size() - at); count > 0; --count) {
            const std::span<const std::string> words = std::span(terms).subspan(at, count);
            const std::string name = std::accumulate(words.begin(), words.end(), std::string());
            const bool has_other_sense = ignorable::is_listed(name, other_senses);
            const auto rule = rule_meant_by(name, count == (words[0] == "anti" ? 2U : 1U));
            if (!rule && !has_other_sense) continue;
            const std::string phrase(written[at].data(), written[at + count - 1].data() + words.back().size());
            if (!has_other_sense) mentions.push_back({line, "", {phrase, std::string(*rule)}});
            at += count - 1;
            break;
        }
    }
    return mentions;
}

}  // namespace dlx::sudoku::text
