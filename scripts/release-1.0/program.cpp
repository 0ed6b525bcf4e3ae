// Uses every C++ header of release 1.0.0, and prints only what no later search may change.
#include <algorithm>
#include <dlx/checkpoint.hpp>
#include <dlx/formats.hpp>
#include <dlx/search.hpp>
#include <dlx/sudoku/encoding.hpp>
#include <dlx/sudoku/fill.hpp>
#include <dlx/sudoku/generate.hpp>
#include <dlx/sudoku/solve.hpp>
#include <dlx/sudoku/target.hpp>
#include <dlx/sudoku/text.hpp>
#include <dlx/verify.hpp>
#include <iostream>
#include <sstream>

namespace {

namespace sudoku = dlx::sudoku;

/// Six guests take six seats. Those who sit at either end of the table must agree on the window.
dlx::Problem seating() {
    dlx::Problem problem;
    for (int item = 0; item < 12; ++item) problem.add_primary("n" + std::to_string(item), {1, 1});
    const dlx::Item window = problem.add_secondary("window");
    for (std::uint32_t guest = 0; guest < 6; ++guest) {
        for (std::uint32_t seat = 0; seat < 6; ++seat) {
            std::vector<dlx::Use> uses{dlx::Item{guest}, dlx::Item{6 + seat}};
            if (seat % 5 == 0) uses.emplace_back(window, problem.add_colour(guest % 2 == 0 ? "open" : "shut"));
            problem.add_option(uses, guest * seat);
        }
    }
    return problem;
}

void ask(const dlx::Problem& problem) {
    std::cout << "fingerprint " << problem.fingerprint() << "\ncount " << dlx::count(problem).count << '\n';
    int valid = 0;
    const dlx::Visitor check = [&](std::span<const dlx::Option> options) {
        valid += dlx::verify(problem, options) ? 0 : 1;
        return valid < 289 ? dlx::Next::more : dlx::Next::stop;
    };
    dlx::for_each(problem, check, {.engine = dlx::Engine::bits, .threads = 2});
    dlx::sample(problem, check, {.seed = 1});
    check(dlx::first(problem, {.forced = {dlx::Option{1}}, .forbidden = {dlx::Option{6}}}).solution);
    std::cout << "valid " << valid << "\ncosts " << dlx::best(problem).bound << ' '
              << dlx::best(problem, {.maximize = true, .top = 2, .better_than = 0}).solutions.front().cost << ' '
              << dlx::partial(problem, {.waivers = {{dlx::Item{5}, 0}, {dlx::Item{11}, 1, false}}}).bound << '\n';

    dlx::Settings steered;
    steered.hooks.prune = [](const dlx::Node& node) { return std::ranges::count(node.chosen, dlx::Option{0}) > 0; };
    steered.hooks.branch = [](const dlx::Node& node) { return node.open_items.back(); };
    steered.on_progress = [](const dlx::Progress&) {};
    std::cout << "pruned " << dlx::count(problem, steered).count << "\nestimated "
              << (dlx::estimate(problem, {.limits = {.work = 1000}}).nodes.expected > 0) << '\n';
}

void split_and_resume(const dlx::Problem& problem) {
    std::cout << "split " << dlx::Shard::split_version << ':';
    for (const std::uint32_t index : {1U, 2U, 3U}) std::cout << ' ' << dlx::count(problem, {.shard = {index, 3}}).count;
    std::cout << ", and of 300: " << dlx::count(problem, {.shard = {7, 300}}).count << '\n';

    std::string text;
    dlx::Settings brief{.engine = dlx::Engine::links, .limits = {.work = 50}};
    brief.checkpoints.save = [&](const dlx::Checkpoint& checkpoint) { text = checkpoint.to_text("mine"); };
    const bool stopped = dlx::count(problem, brief).status == dlx::Status::stopped;
    const dlx::Checkpoint saved = dlx::Checkpoint::from_text(text);
    std::cout << "stopped " << stopped << ", " << saved.note() << ", resumed "
              << dlx::count(problem, {.checkpoints = {.resume = saved}}).count.to_string() << '\n';
}

void read_and_write(const dlx::Problem& problem) {
    const dlx::ReadResult read = dlx::read_problem(dlx::write_problem(problem), dlx::Format::knuth);
    std::cout << dlx::write_option(read.problem, dlx::Option{6}) << ", " << read.warnings.size() << " warnings, "
              << dlx::explain(dlx::read_problem("1,0\n1,0\n", dlx::Format::matrix).problem).has_value() << ' '
              << dlx::Count::parse("18446744073709551615") * 2 + 1 << '\n';
    try {
        (void)dlx::read_problem("\n1 0\n0 1\n");
    } catch (const dlx::AmbiguousFormat& doubt) {
        std::cout << "line " << doubt.line() << ", formats " << static_cast<int>(doubt.one()) << ' '
                  << static_cast<int>(doubt.other()) << '\n';
    }
}

void play_sudoku() {
    std::istringstream file("12.4.4.2..434... easy\n");
    sudoku::Reader reader(file, {.form = sudoku::ReadSettings::Form::line, .zero = sudoku::ReadSettings::Zero::blank});
    sudoku::Puzzle puzzle;
    reader.next(puzzle);
    const std::vector<sudoku::Grid> grids{puzzle.grid, sudoku::Grid(sudoku::Shape::of_side(4))};
    const sudoku::Grid solution = sudoku::solve_each(grids).front().solution.value();
    const sudoku::Encoding encoding(grids[1], {.variant = {.diagonals = true}});
    const std::vector<dlx::Cost> weights = sudoku::ring_weights(solution.shape());
    const sudoku::Grid clash = sudoku::read_grid("11..............");
    std::cout << sudoku::write_grid(solution, puzzle.layout) << puzzle.remark << ' '
              << sudoku::count_each(grids).back().count << ' ' << dlx::count(encoding.problem()).count << ' '
              << sudoku::target(puzzle.grid, weights).score << ' ' << sudoku::score(solution, weights) << ' '
              << sudoku::find_clash(clash).value().second << ' ' << sudoku::penalty(solution).total() << ' '
              << sudoku::fill(puzzle.grid).optimal() << ' '
              << sudoku::count(sudoku::generate({.shape = {2, 3}}).puzzle.value(), 2).count << '\n';
}

}  // namespace

int main() {
    const dlx::Problem problem = seating();
    ask(problem);
    split_and_resume(problem);
    read_and_write(problem);
    play_sudoku();
}
