#include "sudoku/question.hpp"

#include <algorithm>
#include <functional>
#include <stop_token>

#include "common/in_order.hpp"
#include "sudoku/flags.hpp"
#include "sudoku/printer.hpp"
#include "sudoku/puzzle_file.hpp"
#include "sudoku/solutions.hpp"
#include "support/figures.hpp"
#include "support/process.hpp"
#include "support/terminal.hpp"

namespace dlx::app {
namespace {

/// A batch grows while it is quickly done, so that easy puzzles share the cost of taking turns and hard ones spread.
struct Batch {
    static constexpr std::size_t largest = 1024;
    static constexpr Seconds quick{0.01};

    std::size_t wanted = 8;
    std::size_t size = 0;
    /// A puzzle that is alone has all of the threads for its search.
    bool is_alone = false;
    bool is_awaited = false;
    /// These keep their memory from batch to batch. An entry's grid is moved to `grids`.
    std::vector<Entry> entries;
    std::vector<sudoku::Grid> grids;
};

class Run {
public:
    Run(const Arguments& arguments, const PuzzleQuestion& question)
        : arguments_(arguments),
          question_(question),
          settings_(search_settings(arguments)),
          variant_(read_variant(arguments)),
          printer_(arguments),
          stream_(arguments.files(), read_settings(arguments, variant_), printer_.wants_picture(),
                  question.is_a_contest ? patience_with_a_judge : usual_patience) {}

    Exit run() {
        if (printer_.wants_picture() && !stream_.starts_alone() && !stream_.is_typed() && !stream_.is_cut_short()) {
            throw Failure("--svg draws one puzzle, and there are several");
        }
        const unsigned threads =
            stream_.is_typed() || (stream_.starts_alone() && stream_.is_exhausted()) ? 1 : settings_.threads;
        if (question_.depends_on_threads && !arguments_.has("threads")) settings_.threads = 1;

        run_in_order<Batch>(threads, settings_.limits.stop, std::bind_front(&Run::take, this),
                            std::bind_front(&Run::work, this), std::bind_front(&Printer::print, &printer_));

        if (Entry rest; !is_at_end_ && !stream_.is_typed() && !stream_.would_wait()) {
            if (stream_.next(rest)) return printer_.finish("stopped before " + rest.where());
            is_at_end_ = true;
        }
        return printer_.finish(is_at_end_ && !stream_.is_cut_short() ? "" : "stopped before the end of the input");
    }

private:
    static void show_search(const Progress& progress) {
        show_progress(fixed(100 * progress.fraction, 1) + "% searched, " + progress.solutions.to_string() +
                      " solutions, " + fixed(progress.elapsed.count(), 0) + " s");
    }

    /// A batch ends with the first entry that is not a plain 9×9 puzzle, which bounds its memory, or where its writer
    /// may be waiting.
    bool take(Batch& batch) {
        const bool is_first = !std::exchange(has_begun_, true);
        if (!is_first && time_is_up()) return false;
        batch.is_alone = stream_.is_typed() || (is_first && stream_.starts_alone());
        batch.is_awaited = false;
        const std::size_t wanted = batch.is_alone ? 1 : batch.wanted;
        batch.entries.resize(std::max(batch.entries.size(), wanted));
        batch.grids.resize(batch.entries.size());
        for (batch.size = 0; batch.size < wanted && !is_at_end_ && !batch.is_awaited;) {
            Entry& entry = batch.entries[batch.size];
            is_at_end_ = !stream_.next(entry);
            if (is_at_end_) break;
            if (watches_for_solutions_) note_if_solution(entry);
            batch.is_awaited = stream_.would_wait();
            std::swap(entry.puzzle.grid, batch.grids[batch.size]);
            if (!is_classic(batch, batch.size++)) break;
        }
        return batch.size != 0;
    }

    /// Generators print a solution under its puzzle, and whoever is watching may not expect two answers.
    void note_if_solution(const Entry& entry) {
        const sudoku::Grid& grid = entry.puzzle.grid;
        if (entry.failure || grid.side() > sudoku::Shape().side()) return previous_.reset();
        if (previous_ && grid.cells().front() != 0 && grid.empty_count() == 0 && *previous_ != grid &&
            !sudoku::find_mismatch(*previous_, grid)) {
            note(entry.where() + ": this grid completes the one before it, and is answered as a puzzle too");
            watches_for_solutions_ = false;
        }
        previous_ = grid;
    }

    static bool is_classic(const Batch& batch, std::size_t at) {
        const Entry& entry = batch.entries[at];
        return !entry.failure && batch.grids[at].shape() == sudoku::Shape() && entry.is_bare();
    }

    Report work(Batch& batch, const std::stop_token& stop) const {
        const Seconds start = since_start();
        Report report;
        report.is_awaited = batch.is_awaited;
        const std::size_t last = batch.size - 1;
        const std::size_t classic = is_classic(batch, last) ? batch.size : last;
        if (classic != 0) answer(report, batch, 0, classic, stop);
        if (const auto& failure = batch.entries[last].failure) {
            report.add_failure(batch.entries[last], *failure, printer_.wants_json());
        } else if (classic == last) {
            answer(report, batch, last, 1, stop);
            batch.grids[last] = batch.entries[last].puzzle.grid = {};
        }
        const bool was_quick = since_start() - start < Batch::quick;
        batch.wanted = std::clamp<std::size_t>(was_quick ? 2 * batch.wanted : batch.wanted / 2, 1, Batch::largest);
        return report;
    }

    void answer(Report& report, const Batch& batch, std::size_t first, std::size_t count,
                const std::stop_token& stop) const {
        Settings settings = settings_;
        settings.limits.stop = stop;
        settings.limits.time = time_left();
        if (!batch.is_alone) settings.threads = 1;
        if (batch.is_alone && progress_visible()) settings.on_progress = show_search;
        sudoku::Variant variant;
        std::vector<PuzzleAnswer> answers;
        try {
            variant = sudoku::variant_of(batch.entries[first].puzzle, variant_);
            answers = question_.ask(std::span(batch.grids).subspan(first, count), variant, settings);
        } catch (const Error& error) {
            for (const Entry& entry : std::span(batch.entries).subspan(first, count)) {
                report.add_failure(entry, entry.blame(error.what()), printer_.wants_json());
            }
        }
        if (question_.notes_second_solution && batch.is_alone && progress_visible() && !answers.empty() &&
            answers.front().solution) {
            const Entry& entry = batch.entries[first];
            std::string where = entry.where() + ": ";
            for (const std::string& line : describe_second_solution(batch.grids[first], *answers.front().solution,
                                                                    variant, entry.puzzle.layout.alphabet, settings)) {
                report.messages.push_back({std::exchange(where, {}) + line});
            }
        }
        for (std::size_t at = 0; at < answers.size(); ++at) {
            add_answer(report, batch.entries[first + at], batch.grids[first + at], variant, answers[at],
                       batch.is_alone && !stream_.is_typed());
        }
    }

    void add_answer(Report& report, const Entry& entry, const sudoku::Grid& puzzle, const sudoku::Variant& variant,
                    const PuzzleAnswer& answer, bool is_alone) const {
        const Exit status = answer.status == Status::no_solution ? question_.status_of_none : exit_for(answer.status);
        std::optional<sudoku::Clash> clash;
        if (answer.status == Status::no_solution) clash = sudoku::find_clash(puzzle, variant);
        if (clash) report.messages.push_back({entry.where() + ": no solution: " + clash->description});
        if (answer.status == Status::stopped) {
            report.stops.push_back({entry.where(), entry.where() + ": " + incomplete(arguments_, caveat(answer))});
        }

        if (printer_.wants_json()) {
            report.begin_answer(false, status, answer.statistics) += json_answer(entry, answer, clash).line();
        } else if (answer.worded) {
            const std::string& text = answer.worded->text;
            report.begin_answer(std::ranges::count(text, '\n') > 1, status, answer.statistics) += text;
        } else {
            add_text(report, entry.puzzle.layout, variant, answer, status, is_alone);
        }
        if (answer.worded) {
            report.picture = answer.worded->picture;
        } else if (printer_.wants_picture()) {
            const std::string caption = answer.score ? "Score " + std::to_string(*answer.score) : "";
            report.draw(puzzle, arguments_.has("unsolved") ? puzzle : answer.solution.value_or(puzzle),
                        {variant, entry.puzzle.layout.alphabet, answer.weights, caption});
        }
    }

    void add_text(Report& report, const sudoku::Layout& own, const sudoku::Variant& variant, const PuzzleAnswer& answer,
                  Exit status, bool is_alone) const {
        const sudoku::Grid* const grid = question_.prints_solution && answer.solution ? &*answer.solution : nullptr;
        const auto other = grid != nullptr ? printer_.layout_instead_of(own, *grid, is_alone) : std::nullopt;
        const sudoku::Layout& layout = other ? *other : own;
        const bool is_tall = grid != nullptr && layout.style != sudoku::Layout::Style::line;
        std::string& text = report.begin_answer(is_tall, status, answer.statistics);
        if (answer.count) {
            text.append(answer.count->to_string()) += '\n';
        } else if (answer.score) {
            text.append(std::to_string(*answer.score)) += '\n';
        } else if (!answer.solution) {
            text.append(answer.status == Status::stopped ? "unknown" : question_.none) += '\n';
        }
        if (grid != nullptr) text += sudoku::write_grid(*grid, layout, variant.regions);
    }

    static Json json_answer(const Entry& entry, const PuzzleAnswer& answer, const std::optional<sudoku::Clash>& clash) {
        Json json = Json::object({{"file", entry.file}, {"line", entry.puzzle.line}, {"status", answer.status}});
        if (answer.count) json.set("count", *answer.count);
        if (answer.score) json.set("score", *answer.score);
        if (answer.bound) json.set("bound", *answer.bound);
        if (answer.solution) json.set("solution", json_of(*answer.solution));
        if (clash) json.set("explanation", clash->description);
        if (answer.worded) {
            for (const auto& [key, member] : answer.worded->members) json.set(key, member);
        }
        json.set("statistics", answer.statistics);
        return json;
    }

    static std::string caveat(const PuzzleAnswer& answer) {
        if (answer.worded) return answer.worded->caveat;
        if (answer.count) return "the count is a lower bound";
        return answer.bound ? "no score is above " + std::to_string(*answer.bound) : "";
    }

    const Arguments& arguments_;
    const PuzzleQuestion& question_;
    Settings settings_;
    sudoku::Variant variant_;
    Printer printer_;
    PuzzleStream stream_;
    bool watches_for_solutions_ = progress_visible();
    std::optional<sudoku::Grid> previous_;
    bool has_begun_ = false;
    bool is_at_end_ = false;
};

}  // namespace

Exit ask_of_puzzles(const Arguments& arguments, const PuzzleQuestion& question) {
    return Run(arguments, question).run();
}

Exit ask_in_words(
    const Arguments& arguments,
    const std::function<WordedAnswer(const sudoku::Grid&, const sudoku::Variant&, const Settings&)>& ask) {
    const auto ask_each = [&](std::span<const sudoku::Grid> puzzles, const sudoku::Variant& variant,
                              Settings settings) {
        std::vector<PuzzleAnswer> answers;
        for (const sudoku::Grid& puzzle : puzzles) {
            settings.limits.time = time_left();
            auto worded = std::make_unique<WordedAnswer>(ask(puzzle, variant, settings));
            answers.push_back({worded->status, worded->statistics});
            answers.back().worded = std::move(worded);
        }
        return answers;
    };
    return ask_of_puzzles(
        arguments, {.ask = ask_each, .none = {}, .status_of_none = Exit::no_solution, .depends_on_threads = true});
}

}  // namespace dlx::app
