#include "regress/listing.hpp"

#include <algorithm>
#include <utility>

#include "common/csv.hpp"
#include "common/ignorable.hpp"

namespace dlx::regress {
namespace {

/// A puzzle's line, with what its remark may hold. The views point into the file's text.
struct Row {
    std::string_view line;
    /// The end of the line, without trailing blanks.
    std::string_view remark;
    /// The first field of the remark, if it is an integer.
    std::string_view number = {};
    std::string_view solution = {};
    /// Whether a colon leads the number, or a header calls it a count.
    bool has_count = false;
};

/// Whether a field is a solution with a slip in it or, right after a count, what is left of one.
bool is_damaged_grid(std::string_view field, std::size_t cells, bool follows_count) {
    constexpr std::size_t longest_rating = 4;
    if (is_integer(field)) return follows_count && field.size() > longest_rating;
    const auto digits = std::ranges::count_if(field, [](char letter) { return letter >= '0' && letter <= '9'; });
    return 4 * static_cast<std::size_t>(digits) > 3 * cells;
}

Row dissect(std::string_view line, const sudoku::Puzzle& puzzle) {
    line = line.substr(0, line.find_last_not_of(" \t") + 1);
    const std::size_t length = std::min(puzzle.remark.find_last_not_of(" \t\r") + 1, line.size());
    Row row{line, line.substr(line.size() - length)};
    // The reader has made such characters plain, so its remark no longer shows where the file's own begins.
    if (!puzzle.remark.starts_with(row.remark) && line.find(no_break_space) != std::string_view::npos) {
        throw ParseError(puzzle.line, "there is a no-break space beside this puzzle; make it a plain one");
    }
    if (!puzzle.solution.empty() && line.rfind(puzzle.solution) != std::string_view::npos) {
        row.solution = line.substr(line.rfind(puzzle.solution), puzzle.solution.size());
    }
    const std::size_t cells = puzzle.grid.shape().cell_count();
    const auto fields = split(row.remark, ":,;|\" \t");
    for (const std::string_view field : fields) {
        if (field.starts_with('#')) break;
        const bool follows_count = row.has_count && field.data() == row.number.data() + row.number.size() + 1;
        if (field.size() == cells || (is_integer(field) && !could_be_count(field, cells))) {
            if (!row.solution.empty() && row.solution != field) {
                throw ParseError(puzzle.line,
                                 quote(field) + " is a second grid beside this puzzle; a line holds one solution");
            }
            if (row.solution.empty()) row.solution = field;
        } else if (is_damaged_grid(field, cells, follows_count)) {
            throw ParseError(puzzle.line,
                             quote(field) + " is no whole solution, which has " + std::to_string(cells) + " cells");
        } else if (field.data() == fields[0].data() && is_integer(field)) {
            row.number = field;
            row.has_count = trim(row.remark).starts_with(':');
        } else if (row.number.empty() && is_digits(field) && field.data()[-1] == ':') {
            row.number = field;
        }
    }
    if (row.remark.starts_with(':') && !row.solution.empty() && row.solution.data() > row.remark.data() + 1) {
        const std::string_view count(row.remark.data() + 1, row.solution.data() - 1);
        if (is_digits(count.substr(0, 1)) && !to_number<double>(trim(count.substr(0, count.find(':')))))
            throw ParseError(puzzle.line, quote(count) + " is no count; write it in digits alone");
    }
    return row;
}

/// As a solver for the job is likely to want it: the contest's layout for Target, and else one line like the file's.
std::string input_for(const Job& job, const sudoku::Puzzle& puzzle, std::string_view line) {
    const sudoku::Shape shape = puzzle.grid.shape();
    if (puzzle.regions || !puzzle.rules.empty() || shape.box_height() == 1 || shape.lowest() == 0 ||
        shape.is_overlapping() || (!puzzle.eliminated.empty() && shape != sudoku::Shape())) {
        return sudoku::write_puzzle(puzzle.grid, sudoku::variant_of(puzzle));
    }
    if (!puzzle.eliminated.empty()) return sudoku::write_pencil_marks(puzzle.grid, puzzle.eliminated);
    sudoku::Layout layout = puzzle.layout;
    if (job.name == "target") layout = {.style = sudoku::Layout::Style::numbers};
    std::string input = sudoku::write_grid(puzzle.grid, layout);
    std::string with_zeros = input;
    std::ranges::replace(with_zeros, '.', '0');
    return line.find(with_zeros.substr(0, input.size() - 1)) != std::string_view::npos ? with_zeros : input;
}

std::optional<Slot> slot_for(const Job& job, const Row& row, std::size_t cells, const Window& window) {
    const auto slot = [&](std::string_view old, Slot::Holds holds, const char* prefix = "") {
        return Slot{window.offset_of(old), old.size(), prefix, holds};
    };
    if (job.name == "target" && row.has_count) return std::nullopt;
    if (job.name == "sudoku-solve") {
        // A solution can give way to another, but a count beside it would be left saying something else.
        if (row.solution.empty() || row.has_count) return std::nullopt;
        return slot(row.solution, Slot::Holds::answer_line);
    }
    if (job.name == "sudoku" && row.has_count && !row.solution.empty()) {
        if (row.solution.data() != row.number.data() + row.number.size() + 1 || row.solution.data()[-1] != ':')
            return std::nullopt;
        return slot({row.number.data(), row.number.size() + 1 + row.solution.size()}, Slot::Holds::answer_line);
    }
    if (job.name == "sudoku" ? row.has_count : !row.number.empty()) return slot(row.number, Slot::Holds::result);

    // A new field goes right after the puzzle, unless that would upset the columns of a table.
    const bool alone = row.line.size() - row.remark.size() - row.line.find_first_not_of(" \t") == cells;
    if (!alone || (!row.remark.empty() && row.remark[0] != ' ' && row.remark[0] != ':')) return std::nullopt;
    const bool with_solution = job.name == "sudoku" && row.solution.empty();
    return slot(row.remark.substr(0, 0), with_solution ? Slot::Holds::answer_line : Slot::Holds::result,
                job.name == "target" ? " " : ":");
}

/// A lone number that no colon leads may be a rating, so only a file that looks like Target scores is taken as such.
/// Many lines vote, so that one changed score fails instead of changing the job.
bool holds_target_scores(std::string_view text) {
    Window window(std::string(text), nullptr);
    std::istream stream(&window);
    sudoku::Reader reader(stream);
    long lead = 0;
    for (sudoku::Puzzle puzzle;;) {
        try {
            if (!reader.next(puzzle)) break;
            const Row row = dissect(window.line(puzzle.line), puzzle);
            if (row.remark.empty()) continue;
            lead += puzzle.grid.side() == 9 && !row.has_count && is_target_score(row.number) ? 1 : -1;
        } catch (const ParseError&) {
            continue;  // It is reported when its turn comes.
        }
    }
    return lead > 0;
}

}  // namespace

bool is_target_score(std::string_view word) {
    const int score = to_number<int>(word).value_or(0);
    return score == -1 || (2700 <= score && score < 3000);
}

bool has_answers_beside(const std::string& text) {
    try {
        const std::optional<Case> first = Listing(text, nullptr, "", &job_named("sudoku-count")).next();
        return first->expected || Listing(text, nullptr, "", &job_named("sudoku")).next()->model;
    } catch (const Error&) {
        return false;
    }
}

Listing::Listing(const std::string& start, More more, std::string file, const Job* job)
    : file_(std::move(file)), job_(job), window_(start, std::move(more)) {
    if (job != nullptr && job->name != "target" && !job->name.starts_with("sudoku")) {
        throw Error("cases of " + std::string(job->name) + " need a manifest, or a NAME.in each");
    }
    TextLines top(start);
    top.next_but([](std::string_view line) { return ignorable::is_blank(line) || ignorable::is_comment(line, '#'); });
    csv::Fields names;
    separator_ = csv::separator_of(top.text());
    csv::split(top.text(), separator_, names);
    has_header_ = ignorable::mentions(top.text(), "solution solutions answer answers count") &&
                  top.text().find_first_of("0123456789") == std::string_view::npos;
    const auto count = std::ranges::find(names, "count", lower_case);
    if (has_header_ && count != names.end()) count_column_ = count - names.begin();
    if (job == nullptr && holds_target_scores(start)) job_ = &job_named("target");
}

std::optional<Case> Listing::next() {
    const bool was_empty = std::exchange(is_empty_, false);
    try {
        if (sudoku::Puzzle puzzle; reader_.next(puzzle)) return case_of(puzzle);
    } catch (const ParseError& error) {
        return Case{file_, error.line(), error.what()};
    }
    if (was_empty) throw Error("it holds no puzzle");
    return std::nullopt;
}

Case Listing::case_of(const sudoku::Puzzle& puzzle) {
    Row row = dissect(window_.line(puzzle.line), puzzle);
    csv::Fields fields;
    if (count_column_) csv::split(row.line, separator_, fields);
    if (count_column_ && *count_column_ < fields.size() && is_digits(fields[*count_column_])) {
        row.number = fields[*count_column_];
        row.has_count = true;
    }
    const bool only_solution = !row.has_count && !row.solution.empty();
    const bool is_explained = row.has_count || (only_solution && (has_header_ || row.number == "1"));
    if (job_ == nullptr && !is_explained && !row.number.empty()) {
        throw ParseError(puzzle.line, quote(row.number) +
                                          " could be a rating, a count (--job sudoku-count) or a score (--job "
                                          "target); --job sudoku takes it for a rating");
    }
    const Job& job = job_ != nullptr ? *job_ : job_named(only_solution ? "sudoku-solve" : "sudoku");
    Case entry{.file = file_, .line = puzzle.line, .job = &job, .input = input_for(job, puzzle, row.line)};
    entry.slot = slot_for(job, row, puzzle.grid.shape().cell_count(), window_);
    const bool takes_solution = job.name == "sudoku" || job.name == "sudoku-solve";
    if (takes_solution ? row.has_count : !row.number.empty()) entry.expected = row.number;
    if (takes_solution && !row.solution.empty()) entry.model = row.solution;
    return entry;
}

}  // namespace dlx::regress
