/// The exact-cover library's readers: problems, counts and checkpoints.

#include <string>

#include "dlx/formats.hpp"
#include "dlx/search.hpp"
#include "dlx/verify.hpp"
#include "fuzz.hpp"
#include "hash.hpp"

namespace dlx::fuzz {
namespace {

constexpr std::uint64_t little_work = 200;

void search_briefly(const Problem& problem) {
    Settings settings{.limits = {.work = little_work}};
    const CountResult fast = count(problem, settings);
    const FirstResult found = first(problem, settings);
    require(found.status != Status::solved || !verify(problem, found.solution), "a solution is valid");
    require(fast.count == 0 || !explain(problem), "only a problem without solutions is explained");

    settings.engine = Engine::links;
    const CountResult reference = count(problem, settings);
    if (fast.status != Status::stopped && reference.status != Status::stopped) {
        require(fast.count == reference.count, "the engines agree");
    }
}

void read_problems(std::string_view text) {
    for (const Format format : {Format::knuth, Format::matrix, Format::or_library, Format::miniexact}) {
        may_refuse<ParseError>([&] { (void)read_problem(text, format); });
    }
    Problem problem;
    may_refuse<ParseError>([&] { problem = read_problem(text).problem; });
    if (problem.item_count() == 0) return;
    std::string written;
    may_refuse([&] { written = write_problem(problem); });
    if (!written.empty()) {
        require(read_problem(written, Format::knuth).problem.fingerprint() == problem.fingerprint(),
                "a problem reads back");
    }
    if (problem.option_count() <= 40 && problem.item_count() <= 40) search_briefly(problem);
}

std::string with_right_checksum(std::string_view text) {
    const std::string body(text.substr(0, text.rfind("checksum ")));
    detail::Hash hash;
    for (const unsigned char byte : body) hash.add(byte);
    return body + "checksum " + std::to_string(hash.value()) + "\n";
}

/// The problem of the checkpoints among the seeds.
const Problem& saved_problem() {
    static const Problem problem = read_problem(
                                       "a b c d 1:2|e | x\na b |1\nc d |2\na c x:p |3\nb d x:p |4\na d |5\nb c x:q "
                                       "|6\na e |1\nb e |2\nc |3\nd x |4\ne |5\n")
                                       .problem;
    return problem;
}

void resume(std::string_view text) {
    may_refuse([&] { (void)Checkpoint::from_text(text); });
    may_refuse([&] {
        const Checkpoint checkpoint = Checkpoint::from_text(with_right_checksum(text));
        const std::string written = checkpoint.to_text(checkpoint.note());
        require(Checkpoint::from_text(written).note() == checkpoint.note(), "a checkpoint reads back");
        const Settings settings{.limits = {.work = little_work}, .checkpoints = {.resume = checkpoint}};
        may_refuse([&] { (void)count(saved_problem(), settings); });
        may_refuse([&] { (void)best(saved_problem(), {.top = 3}, settings); });
        may_refuse([&] {
            for_each(
                saved_problem(), [](auto) { return Next::more; }, settings);
        });
    });
}

}  // namespace
}  // namespace dlx::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace dlx::fuzz;
    const std::string_view text = as_text(data, size);
    read_problems(text);
    resume(text);
    may_refuse([&] { (void)dlx::Count::parse(text); });
    return 0;
}
