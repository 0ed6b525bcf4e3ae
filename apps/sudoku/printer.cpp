#include "sudoku/printer.hpp"

#include <utility>

#include "sudoku/puzzle_file.hpp"
#include "support/flags.hpp"
#include "support/process.hpp"
#include "support/terminal.hpp"

namespace dlx::app {

using Style = sudoku::Layout::Style;

/// How many stopped puzzles are named after the first.
constexpr std::size_t most_places = 5;

std::string& Report::begin_answer(bool is_tall, Exit earned, const Statistics& spent) {
    if (answers == 0) starts_tall = is_tall;
    if (answers++ != 0 && (is_tall || ends_tall)) text += '\n';
    ends_tall = is_tall;
    status = worse(status, earned);
    statistics += spent;
    return text;
}

void Report::add_failure(const Entry& entry, const Failure& failure, bool as_json) {
    Json json = Json::object({{"file", entry.file}});
    if (failure.line() > 0) json.set("line", failure.line());
    json.set("status", "error");
    json.set("error", failure.what());
    begin_answer(false, Exit::bad_input) += as_json ? json.line() : "error\n";
    messages.push_back({failure.what(), true});
}

void Report::draw(const sudoku::Grid& givens, const sudoku::Grid& grid, const sudoku::PictureSettings& settings) {
    constexpr int most = sudoku::max_picture_side;
    if (grid.side() > most) throw Error("--svg draws grids of up to " + std::to_string(most) + " rows");
    picture = sudoku::to_svg(givens, grid, settings);
}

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
    if (report.answers != 0 && total_.answers != 0 && (total_.ends_tall || report.starts_tall)) output_.write("\n");
    output_.write(report.text);
    for (const Report::Message& message : report.messages) (message.is_error ? print_error : note)(message.line);
    if (picture_ && !report.picture.empty()) {
        picture_->write(report.picture);
        has_picture_ = true;
    }
    if (report.answers != 0) total_.ends_tall = report.ends_tall;
    total_.answers += report.answers;
    total_.status = worse(total_.status, report.status);
    total_.statistics += report.statistics;
    for (const Report::Stop& stop : report.stops) {
        if (stops_ <= most_places)
            stop_line_ += stops_ == 0 ? stop.line : (stops_ == 1 ? "; likewise " : ", ") + stop.where;
        ++stops_;
    }
    if (report.is_awaited) output_.flush();
    if (report.is_awaited && output_.is_terminal()) print_stops("");

    if (since_start() < progress_due_) return;
    progress_due_ = since_start() + Seconds(0.25);
    output_.flush();
    if (!output_.is_terminal() && progress_visible()) show_progress(std::to_string(total_.answers) + " puzzles");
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
    const Exit status = worse(early_end.empty() ? Exit::answered : Exit::stopped, total_.status);
    // On standard output the answers stand alone, since the exit status is at hand to qualify them.
    if (status == Exit::stopped && output_.is_file() && !wants_json_)
        output_.write("# " + incomplete(arguments_) + "\n");
    if (picture_ && has_picture_) picture_->finish(status);
    if (arguments_.has("stats")) {
        total_.statistics.elapsed = since_start();
        print_stat("puzzles", std::to_string(total_.answers));
        print_stats(total_.statistics);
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
        std::vector<int> values(digits.begin(), digits.end());
        for (int& value : values) value = grid.shape().value(value);
        rows.push(values);
    }
    return rows;
}

Json json_of(sudoku::Placement placement, sudoku::Shape shape) {
    const int cell = static_cast<int>(placement.cell);
    return std::vector<int>{cell / shape.side() + 1, cell % shape.side() + 1, shape.value(placement.digit)};
}

Json json_of(std::span<const sudoku::Placement> placements, sudoku::Shape shape) {
    Json all = Json::array();
    for (const sudoku::Placement placement : placements) all.push(json_of(placement, shape));
    return all;
}

Json json_of(std::span<const sudoku::Rule> rules, sudoku::Shape shape) {
    Json all = Json::array();
    for (const sudoku::Rule& rule : rules) all.push(sudoku::write_rule(rule, shape));
    return all;
}

Json json_of_candidates(std::span<const sudoku::Placement> candidates, sudoku::Shape shape) {
    const std::size_t side = shape.side();
    std::vector rows(side, std::vector<std::vector<int>>(side));
    for (const auto [cell, digit] : candidates) rows[cell / side][cell % side].push_back(shape.value(digit));
    return rows;
}

Json json_of_conflict(const sudoku::Conflict& conflict) {
    const sudoku::Shape shape = conflict.givens.shape();
    std::vector<sudoku::Placement> givens;
    for (std::uint32_t cell = 0; cell < shape.cell_count(); ++cell) {
        if (const sudoku::Digit digit = conflict.givens.cells()[cell]; digit != 0) givens.push_back({cell, digit});
    }
    Json rules = Json::array();
    if (conflict.variant.diagonals) rules.push("diagonal");
    for (const sudoku::Rule& rule : conflict.variant.rules) rules.push(sudoku::write_rule(rule, shape));
    return Json::object({{"givens", json_of(givens, shape)},
                         {"eliminated", json_of(conflict.variant.eliminated, shape)},
                         {"rules", rules}});
}

}  // namespace dlx::app
