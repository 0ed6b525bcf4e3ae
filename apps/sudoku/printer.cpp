#include "sudoku/printer.hpp"

#include <utility>

#include "support/flags.hpp"
#include "support/process.hpp"
#include "support/terminal.hpp"

namespace dlx::app {

using Style = sudoku::Layout::Style;

/// How many stopped puzzles are named after the first.
constexpr std::size_t most_places = 5;

Printer::Printer(const Arguments& arguments)
    : arguments_(arguments), output_(arguments), wants_json_(arguments.has("json")) {
    arguments.exclude("json", "layout");
    if (arguments.has("svg")) picture_.emplace(arguments, "svg");
    const std::optional<std::string> layout = arguments.text("layout");
    if (layout == "line") style_ = Style::line;
    if (layout == "numbers") style_ = Style::numbers;
    if (layout == "pretty") style_ = output_.is_terminal() ? Style::boxed : Style::pretty;
}

std::optional<sudoku::Layout> Printer::layout_instead_of(const sudoku::Layout& own, const sudoku::Grid& grid,
                                                         bool is_alone) const {
    constexpr int widest_boxed = 25;
    const bool suits_boxes =
        output_.is_terminal() && grid.side() <= widest_boxed && (is_alone || own.style != Style::line);
    if (!style_ && !suits_boxes) return std::nullopt;
    if (style_ == Style::line && (own.style == Style::numbers || own.style == Style::pretty)) return line_layout(grid);
    return sudoku::Layout{style_.value_or(Style::boxed), own.alphabet, own.lower_case};
}

void Printer::print(const Report& report) {
    if (report.answers_ != 0 && total_.answers_ != 0 && (total_.ends_tall_ || report.starts_tall_)) output_.write("\n");
    output_.write(report.text_);
    for (const Report::Message& message : report.messages_) (message.is_error ? print_error : note)(message.line);
    if (picture_ && !report.picture_.empty()) {
        picture_->write(report.picture_);
        has_picture_ = true;
    }
    if (report.answers_ != 0) total_.ends_tall_ = report.ends_tall_;
    total_.answers_ += report.answers_;
    total_.status_ = worse(total_.status_, report.status_);
    total_.statistics_ += report.statistics_;
    for (const Report::Stop& stop : report.stops_) {
        if (stops_ <= most_places)
            stop_line_ += stops_ == 0 ? stop.line : (stops_ == 1 ? "; likewise " : ", ") + stop.where;
        ++stops_;
    }
    if (report.is_awaited_) output_.flush();
    if (report.is_awaited_ && output_.is_terminal()) print_stops("");

    if (since_start() < progress_due_) return;
    progress_due_ = since_start() + Seconds(0.25);
    output_.flush();
    if (!output_.is_terminal() && progress_visible()) show_progress(std::to_string(total_.answers_) + " puzzles");
}

void Printer::print_stops(const std::string& early_end) {
    if (stops_ > most_places + 1) stop_line_ += " and " + std::to_string(stops_ - most_places - 1) + " more";
    if (!early_end.empty()) stop_line_ += (stops_ == 0 ? "dlx: incomplete: " : "; ") + early_end;
    if (!stop_line_.empty()) print_error(std::exchange(stop_line_, {}));
    stops_ = 0;
}

Exit Printer::finish(const std::string& early_end) {
    clear_progress();
    print_stops(early_end);
    const Exit status = worse(early_end.empty() ? Exit::answered : Exit::stopped, total_.status_);
    // On standard output the answers stand alone, since the exit status is at hand to qualify them.
    if (status == Exit::stopped && output_.is_file() && !wants_json_)
        output_.write("# " + incomplete(arguments_) + "\n");
    if (picture_ && has_picture_) picture_->finish(status);
    if (arguments_.has("stats")) {
        total_.statistics_.elapsed = since_start();
        print_stat("puzzles", std::to_string(total_.answers_));
        print_stats(total_.statistics_);
    }
    return output_.finish(status);
}

sudoku::Layout line_layout(const sudoku::Grid& grid) {
    return {.alphabet = grid.side() == 25 ? sudoku::Alphabet::letters : sudoku::Alphabet::from_one};
}

Json json_of(const sudoku::Grid& grid) {
    Json rows = Json::array();
    for (int row = 0; row < grid.side(); ++row) {
        const auto digits = grid.cells().subspan(grid.shape().cell(row, 0), grid.side());
        rows.push(std::vector<int>(digits.begin(), digits.end()));
    }
    return rows;
}

}  // namespace dlx::app
