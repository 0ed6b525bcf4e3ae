#include "regress/contest.hpp"

#include <algorithm>
#include <cstring>
#include <optional>
#include <utility>
#include <vector>

#include "common/ignorable.hpp"
#include "common/lines.hpp"
#include "regress/listing.hpp"
#include "support/input.hpp"

namespace dlx::regress {
namespace {

namespace fs = std::filesystem;

/// "input1" as "output1", in the same case. Nothing for any other name.
std::optional<std::string> output_name(const std::string& name) {
    for (const auto& [input, output] : {std::pair("input", "output"), {"Input", "Output"}, {"INPUT", "OUTPUT"}}) {
        if (name.starts_with(input)) return output + name.substr(std::strlen(input));
    }
    return std::nullopt;
}

/// The first of the places for an answer that has one, or else where one would go.
fs::path answer_path(const fs::path& input) {
    const fs::path folder = input.parent_path();
    const std::optional<std::string> name = output_name(input.filename());
    std::vector<fs::path> places;
    if (name) places.push_back(folder / *name);
    if (const auto other = output_name(folder.filename()); name && other) {
        places.push_back(folder.parent_path() / *other / *name);
    }
    if (is_contest_input(input)) {
        // Where both exist, NAME.out is usually what a program under test has left.
        places.insert(places.begin(), input);
        for (fs::path& place : places) place.replace_extension(".out");
        places.insert(places.begin(), fs::path(input).replace_extension(".ans"));
    }
    const auto found = std::ranges::find_if(places, [](const fs::path& place) { return fs::exists(place); });
    return found != places.end() ? *found : places[is_contest_input(input) ? 1 : 0];
}

/// The words of each line that has any.
std::vector<std::vector<std::string_view>> words_of(std::string_view text) {
    std::vector<std::vector<std::string_view>> lines;
    for (TextLines line(text); line.next_but(ignorable::is_blank);) lines.push_back(split(line.text()));
    return lines;
}

/// `N K` and K triples, whatever lines they are on, or lines that are meant as those. No grid has 2 + 3K cells.
bool is_triples(std::string_view input) {
    const auto words = split(without_byte_order_mark(input), " \t\r\n");
    if (words.size() < 2 || !is_integer(words[0]) || !is_integer(words[1])) return false;
    const auto lines = words_of(input);
    const auto is_triple = [](const auto& line) { return line.size() == 3; };
    return (words.size() % 3 == 2 && to_number<std::size_t>(words[1]) == words.size() / 3) ||
           (lines[0].size() == 2 && std::all_of(lines.begin() + 1, lines.end(), is_triple));
}

}  // namespace

bool is_named_input(const fs::path& path) {
    const std::optional<std::string> stem = output_name(path.stem());
    const std::string ending = path.extension();
    return stem && stem->find_first_not_of("0123456789_-. ", std::strlen("output")) == std::string::npos &&
           (ending == ".txt" || ending == ".TXT" || ending.empty() || is_digits(ending.substr(1)));
}

bool has_named_output(const fs::path& path) { return is_named_input(path) && fs::exists(answer_path(path)); }

std::vector<fs::path> stray_answers(const std::set<fs::path>& files, const std::set<fs::path>& inputs,
                                    bool pairs_count) {
    std::set<fs::path> answers;
    std::set<fs::path> folders;
    for (const fs::path& input : inputs) {
        folders.insert({input.parent_path(), answers.insert(answer_path(input)).first->parent_path()});
        answers.insert(fs::path(input).replace_extension(".out"));
    }
    std::set<fs::path> in_lower_case;
    for (const fs::path& file : files) in_lower_case.insert(file.parent_path() / lower_case(file.filename().string()));
    std::vector<fs::path> strays;
    for (const fs::path& file : files) {
        const fs::path name = lower_case(file.filename().string());
        std::string partner = name;
        for (const char* word : {"out", "ans"}) replace_all(partner, word, "in");
        if (answers.contains(file) || inputs.contains(file) || partner == name) continue;
        const bool is_answer = is_named_input(partner) || (is_contest_input(partner) && name != "a.out");
        if ((is_answer && folders.contains(file.parent_path())) ||
            (pairs_count && in_lower_case.contains(file.parent_path() / partner))) {
            strays.push_back(file);
        }
    }
    return strays;
}

const Job& infer_job(std::string_view input, std::string_view answer) {
    if (is_triples(input)) return job_named("fill");
    const auto lines = words_of(answer);
    if (lines.empty())
        throw Error("it has no answer in NAME.out, NAME.ans or outputN.txt; to make one, use --record and --job");
    const std::string_view first = lines[0][0];
    if (lines[0].size() == 1 && is_target_score(first)) return job_named("target");
    if (lines.size() == 1 && lines[0].size() == 1 && to_number<int>(first)) {
        throw Error("its answer " + quote(first) + " could be a count or a score; say which with --job");
    }
    return job_named("sudoku-solve");
}

Case read_contest_case(const std::filesystem::path& input, const Job* job) {
    const std::filesystem::path file = answer_path(input);
    Case entry{.file = file, .line = 1, .input_file = input, .stamp = Stamp::of(file)};
    const std::string answer = std::filesystem::exists(file) ? app::Input(file).read_all() : "";
    entry.job = job != nullptr ? job : &infer_job(app::Input(input).read_all(), answer);
    const auto lines = words_of(answer);
    // A Sudoku solution on one line is a number too, so only the judge can tell what it is.
    if (lines.size() == 1 && lines[0].size() == 1 && entry.job->name != "sudoku" &&
        entry.job->can_expect(lines[0][0])) {
        entry.expected = lines[0][0];
        entry.slot = Slot{static_cast<std::size_t>(lines[0][0].data() - answer.data()), lines[0][0].size()};
    } else if (lines.empty()) {
        entry.slot = Slot{0, answer.size(), "", Slot::Holds::answer};
    } else {
        entry.model = answer;
    }
    return entry;
}

}  // namespace dlx::regress
