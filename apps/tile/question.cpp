#include "tile/question.hpp"

#include <utility>

#include "common/identity.hpp"
#include "cover/estimate.hpp"
#include "cover/progress.hpp"
#include "cover/saved_run.hpp"
#include "cover/settings.hpp"
#include "support/terminal.hpp"
#include "tile/printer.hpp"

namespace dlx::app {
namespace {

class TileRun {
public:
    TileRun(const Arguments& arguments, const tiling::Puzzle& puzzle)
        : arguments_(arguments),
          puzzle_(puzzle),
          goal_{.distinct = arguments.has("distinct")},
          counts_(arguments.has("count") || arguments.has("each")),
          most_(arguments.number(arguments.has("sample") ? "sample" : "max", 1)) {
        // Building a problem can be abandoned only before there are settings.
        std::optional<Problem> problem;
        if (arguments.has("shard") || arguments.has("checkpoint")) problem = tiling::to_problem(puzzle);
        settings_ = cover_settings(arguments, Problem(), counts_ ? all_cores : 1);
        if (problem) identity_ = identity_of(*problem);
    }

    Exit plain() {
        Output output(arguments_);
        TilePrinter printer(arguments_, puzzle_, output, 0);
        const tiling::Result result = answer(printer);
        const Exit status = output.finish(exit_status(result));
        printer.draw(result, status);
        return status;
    }

    Exit resumable() {
        SavedRun file(arguments_, identity_);
        return file.resume(settings_, [&](Output& output) {
            TilePrinter printer(arguments_, puzzle_, output, file.printed());
            settings_.checkpoints.save = [&](const Checkpoint& checkpoint) {
                interruption();
                file.save(checkpoint, output, printer.printed());
            };
            return exit_status(answer(printer));
        });
    }

    Exit estimate() {
        const auto attempt = [&](const Settings& settings) -> Ending {
            const auto pass = [](const tiling::Tiling&) { return Next::more; };
            const tiling::Result result =
                counts_ ? tiling::count(puzzle_, goal_, settings) : tiling::for_each(puzzle_, pass, goal_, settings);
            return {result.status, result.statistics, result.count};
        };
        const auto predict = [&](const Settings& settings) {
            if (counts_ || goal_.distinct) return tiling::estimate(puzzle_, goal_, settings);
            // To list every tiling, symmetry is of no help.
            const auto problem = tiling::to_problem(puzzle_, settings.limits);
            return problem ? dlx::estimate(*problem, settings) : Estimate();
        };
        return print_estimate(arguments_, settings_, attempt, predict,
                              counts_ ? "; remembered subproblems may make --count far quicker" : "");
    }

private:
    /// Symmetry makes the search differ from that of the exported problem, so their shards must not be mixed.
    [[nodiscard]] Json identity_of(const Problem& problem) const {
        const char* question = counts_ ? "count" : most_ ? "some" : arguments_.has("all") ? "all" : "first";
        Json identity = identify(question, problem, settings_, std::nullopt);
        identity.set("problem", identity.at("problem").text() + (goal_.distinct ? "-distinct-tilings" : "-tilings"));
        return identity;
    }

    tiling::Result answer(TilePrinter& printer) {
        tiling::Result result = search(printer);
        clear_progress();
        if (result.tiling) printer.add(*result.tiling);
        const bool is_heard = !arguments_.has("quiet") || arguments_.has("json") || arguments_.has("svg");
        if (result.status == Status::no_solution && !result.reason && settings_.shard.count == 1 && is_heard) {
            settings_.limits.time = time_left();
            result.reason = tiling::explain(puzzle_, settings_.limits);
        }
        printer.conclude(result, identity_);
        return result;
    }

    /// On a huge board the core takes seconds to build its tables, so until the search reports, a limit abandons the
    /// run.
    tiling::Result search(TilePrinter& printer) {
        settings_.limits.time = time_left();
        settings_.on_progress = [](const Progress& progress) {
            interruption();
            if (progress_visible()) show_progress(describe(progress));
        };
        const Abandonable until_the_search(
            [&] { return end_early(arguments_, stopped_while("reading or preparing")); });
        if (arguments_.has("hint")) return tiling::hint(puzzle_, settings_);
        if (arguments_.has("each")) {
            const auto print = [&](std::span<const std::string> open, const Count& count) {
                interruption();
                return printer.add_choice(open, count), Next::more;
            };
            return tiling::count_each(puzzle_, print, goal_, settings_);
        }
        // The tally of distinct tilings is saved as that of printed ones is.
        if (counts_ && !(goal_.distinct && arguments_.has("checkpoint")))
            return tiling::count(puzzle_, goal_, settings_);
        if (!counts_ && !most_ && !goal_.distinct && !arguments_.has("all")) return tiling::first(puzzle_, settings_);
        return visit(printer);
    }

    tiling::Result visit(TilePrinter& printer) {
        const std::uint64_t earlier = printer.printed();
        const auto has_enough = [&] { return most_ && printer.printed() >= *most_; };
        const auto show = [&](const tiling::Tiling& found) {
            if (printer.printed() == earlier) interruption();
            printer.add(found);
            return has_enough() ? Next::stop : Next::more;
        };
        tiling::Result result;
        result.status = Status::solved;
        if (!has_enough())
            result = (arguments_.has("sample") ? tiling::sample : tiling::for_each)(puzzle_, show, goal_, settings_);
        result.count = printer.printed();
        return result;
    }

    /// A count of 0 is an answer. So is an empty shard, which a scheduler must not take for a failure.
    [[nodiscard]] Exit exit_status(const tiling::Result& result) const {
        const bool is_whole_answer = counts_ || settings_.shard.count > 1;
        return result.status == Status::no_solution && is_whole_answer ? Exit::answered : exit_for(result.status);
    }

    const Arguments& arguments_;
    const tiling::Puzzle& puzzle_;
    tiling::Goal goal_;
    bool counts_;
    std::optional<std::uint64_t> most_;
    Settings settings_;
    /// Empty unless the search is split or saved.
    Json identity_ = Json::object();
};

}  // namespace

Exit ask_tiling(const Arguments& arguments, const tiling::Puzzle& puzzle) {
    TileRun run(arguments, puzzle);
    if (arguments.has("estimate")) return run.estimate();
    return arguments.has("checkpoint") ? run.resumable() : run.plain();
}

}  // namespace dlx::app
