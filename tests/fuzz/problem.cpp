/// Problems in every format, and the search of those that are small.

#include <string>

#include "dlx/formats.hpp"
#include "dlx/search.hpp"
#include "dlx/verify.hpp"
#include "dlx/why.hpp"
#include "fuzz.hpp"

namespace dlx::fuzz {
namespace {

void search_briefly(const Problem& problem) {
    Settings settings{.limits = {.work = little_work}};
    const CountResult fast = count(problem, settings);
    const FirstResult found = first(problem, settings);
    require(found.status != Status::solved || !verify(problem, found.solution), "a solution is valid");
    require(fast.count == 0 || !explain(problem), "only a problem without solutions is explained");
    require(fast.count == 0 || why(problem, settings).status != Status::no_solution, "why refutes nothing solvable");

    const BestResult cheapest = best(problem, {}, settings);
    for (const CostedSolution& solution : cheapest.solutions)
        require(!verify(problem, solution.options), "a best solution is valid");

    settings.engine = Engine::links;
    const CountResult reference = count(problem, settings);
    if (fast.status != Status::stopped && reference.status != Status::stopped) {
        require(fast.count == reference.count, "the engines agree");
    }
}

}  // namespace

void try_input(const std::string& text) {
    for (const Format format : {Format::knuth, Format::matrix, Format::or_library, Format::miniexact, Format::scp,
                                Format::rail, Format::matrix_market, Format::numpy, Format::mps, Format::lp}) {
        may_refuse<ParseError>([&] { (void)read_problem(text, format); });
    }
    may_refuse<ParseError>([&] { (void)read_costed_matrix(text, "cost"); });
    Problem problem;
    bool is_program = false;
    may_refuse<ParseError>([&] {
        auto read = read_problem(text);
        problem = std::move(read.problem);
        is_program = !read.program.variables.empty();
    });
    if (problem.item_count() == 0) return;
    std::string written;
    may_refuse([&] { written = write_problem(problem); });
    if (!written.empty()) {
        // A 0-1 program's primary items need not come first, so writing it numbers them anew.
        const Problem again = read_problem(written).problem;
        require(is_program ? write_problem(again) == written : again.fingerprint() == problem.fingerprint(),
                "a problem reads back");
    }
    if (problem.option_count() <= 40 && problem.item_count() <= 40) search_briefly(problem);
}

}  // namespace dlx::fuzz
