/// Regression corpora, and the answers of someone else's solver.

#include "fuzz.hpp"
#include "regress/contest.hpp"
#include "regress/listing.hpp"
#include "regress/manifest.hpp"

namespace dlx::fuzz {
namespace {

void check_slots(const std::vector<regress::Case>& cases, std::string_view text) {
    std::size_t recorded_to = 0;
    for (const regress::Case& entry : cases) {
        if (!entry.slot) continue;
        require(entry.slot->offset >= recorded_to, "results are recorded in the order of the file");
        recorded_to = entry.slot->offset + entry.slot->length;
        require(recorded_to <= text.size(), "a result is recorded within its file");
    }
}

/// The job follows from the size, so that one input can be run again alone.
void judge_answer(std::span<const regress::Job> jobs, const std::string& input, const std::string& answer) {
    may_refuse<regress::WrongAnswer>([&] { jobs[answer.size() % jobs.size()].judge(input, answer); });
}

}  // namespace

void try_input(const std::string& text) {
    if (asks_for_a_huge_grid(text)) return;
    may_refuse<ParseError>([&] { check_slots(regress::read_manifest(text, "manifest").cases, text); });
    const std::span jobs = regress::sudoku_jobs();
    const regress::Job* const job = text.size() % 2 == 0 ? nullptr : &jobs[text.size() % jobs.size()];
    may_refuse([&] {
        regress::Listing listing(text, nullptr, "listing", job);
        std::vector<regress::Case> cases;
        while (const auto entry = listing.next()) cases.push_back(*entry);
        check_slots(cases, text);
    });
    may_refuse([&] { regress::infer_job(text, text); });
    judge_answer(regress::cover_jobs(), tea_problem, text);
    judge_answer(jobs, "1.....2..3.....4\n", text);
}

}  // namespace dlx::fuzz
