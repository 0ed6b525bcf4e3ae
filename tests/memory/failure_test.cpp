// Makes allocations fail, one at a time. The caller must get `std::bad_alloc` or the right answer, and nothing else.

#include <gtest/gtest.h>

#include <atomic>
#include <cstdlib>
#include <new>

#include "dlx/dlx.h"
#include "dlx/formats.hpp"
#include "dlx/sudoku/fill.hpp"
#include "dlx/sudoku/generate.hpp"
#include "dlx/sudoku/solve.hpp"
#include "dlx/sudoku/target.hpp"
#include "dlx/sudoku/text.hpp"
#include "support/problems.hpp"

namespace {

/// Counts down, and the allocation that meets 0 fails.
std::atomic<long> allocations_left = -1;

}  // namespace

#ifndef DLX_SANITIZED
void* operator new(std::size_t size) {
    void* const memory = allocations_left-- == 0 ? nullptr : std::malloc(size);
    if (memory == nullptr) throw std::bad_alloc();
    return memory;
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
#endif

namespace dlx::testing {
namespace {

class LackOfMemory : public ::testing::Test {
protected:
#ifdef DLX_SANITIZED
    void SetUp() override { GTEST_SKIP() << "a sanitizer has its own operator new"; }
#endif

    /// Runs `is_right` with ever later allocations failing, until it gets through without meeting a failure.
    template <class Attempt>
    static void survive(Attempt is_right) {
        long allowed = 0;
        for (long left = -1; left < 0; allowed += 1 + allowed / 100) {
            allocations_left = allowed;
            bool right = true;
            try {
                right = is_right();
            } catch (const std::bad_alloc&) {
                right = allocations_left < 0;
            }
            left = allocations_left.exchange(-1);
            ASSERT_TRUE(right) << "when allocation " << allowed << " fails";
        }
        EXPECT_GT(allowed, 1) << "nothing was allocated";
    }
};

/// Repeats a change until it gets through, which shows in the result if a failure left any trace.
template <class Change>
auto persistently(Change change) {
    for (;;) {
        try {
            return change();
        } catch (const std::bad_alloc&) {
            continue;
        }
    }
}

TEST_F(LackOfMemory, LeavesAProblemAsItWas) {
    survive([] {
        Problem problem;
        const Item a = persistently([&] { return problem.add_primary("a-name-that-is-not-short"); });
        const Item x = persistently([&] { return problem.add_secondary("x"); });
        const Colour red = persistently([&] { return problem.add_colour("red"); });
        for (const Cost cost : {1, 2, 3}) persistently([&] { return problem.add_option({a, {x, red}}, cost); });
        return problem.option_count() == 3 && problem.uses(Option{2}).size() == 2;
    });
}

TEST_F(LackOfMemory, EndsEachQuestionCleanly) {
    const Problem problem = random_problem(5, 24);
    const Problem board = dominoes(4, 4);
    const std::string text = write_problem(problem);
    const Cost least = best(problem).bound;
    survive([&] { return write_problem(read_problem(text).problem) == text; });
    survive([&] { return count(board).count == 36; });
    survive([&] { return first(board).solution.size() == 8; });
    survive([&] { return sample(board, [](auto) { return Next::stop; }).count == 1; });
    survive([&] { return best(problem).bound == least; });
    survive([&] { return partial(board, {{{Item{0}}}}).bound == 0; });
}

TEST_F(LackOfMemory, EndsAllThreads) {
    const Problem problem = queens(9);
    const Settings settings{.threads = 3, .checkpoints = {.save = [](const Checkpoint&) {}, .interval = Seconds(1e-3)}};
    survive([&] { return count(problem, settings).count == 352; });
    survive([&] {
        return for_each(
                   problem, [](auto) { return Next::more; }, settings)
                   .count == 352;
    });
    const sudoku::Grid empty(sudoku::Shape(4, 4));
    survive([&] { return sudoku::fill(empty, {.threads = 3, .limits = {.work = 2000}}).grid.empty_count() == 0; });
}

TEST_F(LackOfMemory, EndsEachSudokuQuestionCleanly) {
    const sudoku::Grid puzzle = sudoku::read_grid(".2.4.4.221434321");
    const std::vector<Cost> weights = sudoku::ring_weights(puzzle.shape());
    survive([&] { return sudoku::read_grid(".2|.4\n.4|.2\n--+--\n21|43\n43|21\n") == puzzle; });
    survive([&] { return sudoku::count(puzzle).count == 2; });
    survive([&] { return sudoku::target(puzzle, weights).score == 6 * 40 + 12; });
    survive([&] { return sudoku::generate({puzzle.shape()}).status == Status::solved; });
}

TEST_F(LackOfMemory, IsAStatusInC) {
    dlx_solver* const solver = dlx_new();
    const char* digits = "";
    survive([&] {
        dlx_status status = dlx_read(solver, "a b\na\nb\na b\n");
        if (status == DLX_OK) status = dlx_count(solver, &digits);
        if (status == DLX_OUT_OF_MEMORY) throw std::bad_alloc();
        return status == DLX_OK && std::string_view(digits) == "2";
    });
    dlx_free(solver);
}

}  // namespace
}  // namespace dlx::testing
