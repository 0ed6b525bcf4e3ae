#include "regress/contest.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "regress/listing.hpp"
#include "support/input.hpp"

namespace dlx::regress {
namespace {

/// NAME.ans goes first, because where both exist, NAME.out is usually what a program under test has left.
std::filesystem::path answer_path(std::filesystem::path path) {
    return std::filesystem::exists(path.replace_extension(".ans")) ? path : path.replace_extension(".out");
}

/// The words of each line that has any.
std::vector<std::vector<std::string_view>> words_of(std::string_view text) {
    std::vector<std::vector<std::string_view>> lines;
    for (const std::string_view line : lines_of(text)) {
        if (auto words = split(line); !words.empty()) lines.push_back(std::move(words));
    }
    return lines;
}

bool is_triples(std::string_view input) {
    const auto lines = words_of(input);
    const auto is_triple = [](const auto& words) { return words.size() == 3; };
    return !lines.empty() && lines[0].size() == 2 && std::ranges::all_of(lines[0], is_integer) &&
           std::all_of(lines.begin() + 1, lines.end(), is_triple);
}

}  // namespace

const Job& infer_job(std::string_view input, std::string_view answer) {
    if (is_triples(input)) return job_named("fill");
    const auto lines = words_of(answer);
    if (lines.empty()) throw Error("it has no answer in NAME.out or NAME.ans; to make one, use --record and --job");
    const std::string_view first = lines[0][0];
    if (lines[0].size() == 1 && is_target_score(first)) return job_named("target");
    if (lines.size() == 1 && lines[0].size() == 1 && to_number<int>(first)) {
        throw Error("its answer " + quote(first) + " could be a count or a score; say which with --job");
    }
    return job_named("sudoku-solve");
}

Case read_contest_case(const std::filesystem::path& input, const Job* job) {
    const std::filesystem::path file = answer_path(input);
    const std::string answer = std::filesystem::exists(file) ? app::Input(file).read_all() : "";
    Case entry{.file = file, .line = 1, .input_file = input, .file_hash = std::hash<std::string>()(answer)};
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
