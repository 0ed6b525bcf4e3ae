// Exact cover, and tilings, which can be traced and exported as that.

#include <algorithm>

#include "common/decimal.hpp"
#include "common/format_names.hpp"
#include "dlx/export.hpp"
#include "dlx/tiling/solve.hpp"
#include "dlx/trace.hpp"
#include "dlx/why.hpp"
#include "request.hpp"

namespace dlx::web {
namespace {

/// As much as a screen can show, and a person will step through.
constexpr std::size_t most_shown_items = 100, most_shown_options = 200, most_shown_steps = 2000;

constexpr std::pair<TraceStep::Kind, std::string_view> step_names[] = {{TraceStep::Kind::choose, "choose"},
                                                                       {TraceStep::Kind::dead_end, "dead end"},
                                                                       {TraceStep::Kind::take, "take"},
                                                                       {TraceStep::Kind::solution, "solution"},
                                                                       {TraceStep::Kind::take_back, "take back"}};

ReadResult cover_of(const Request& request) {
    return read_problem(request.text(), request.choice("format", format_names).value_or(Format::automatic));
}

tiling::Puzzle tiling_of(const Request& request) { return tiling::Puzzle(request.text()); }

ReadResult cover_of_tiling(const Request& request) {
    std::optional<Problem> problem = to_problem(tiling_of(request), request.settings().limits);
    if (!problem) throw Error("the time ran out");
    return {.problem = *std::move(problem), .warnings = {}};
}

Json json_of_warnings(const std::vector<Warning>& warnings) {
    Json list = Json::array();
    for (const Warning& warning : warnings) list.push(Json::object({{"line", warning.line}, {"cause", warning.cause}}));
    return list;
}

template <class Index>
Json json_of_indices(const std::vector<Index>& indices) {
    Json list = Json::array();
    for (const Index each : indices) list.push(index(each));
    return list;
}

std::string text_of_solution(const ReadResult& read, std::span<const Option> solution) {
    std::string text;
    for (const Option option : solution) {
        if (!read.program.is_helper(option)) text.append(write_option(read.problem, option, read.program)) += '\n';
    }
    return text;
}

/// For a list of solutions that ended too soon.
Json no_further_solution(Status status) {
    return Json::object({{"status", status == Status::stopped ? status : Status::no_solution}});
}

Json read_cover(const Request& request) {
    const ReadResult read = cover_of(request);
    return Json::object({{"items", read.problem.item_count()},
                         {"options", read.problem.option_count()},
                         {"hasCosts", read.gives_costs},
                         {"warnings", json_of_warnings(read.warnings)}});
}

Json count_cover(const Request& request) {
    const CountResult result = count(cover_of(request).problem, request.settings());
    return Json::object({{"status", result.status}, {"count", result.count}, {"statistics", result.statistics}});
}

Json solve_cover(const Request& request) {
    const ReadResult read = cover_of(request);
    Solutions all = solutions(read.problem, request.settings());
    auto solution = all.next();
    for (std::uint32_t left = request.number("skip").value_or(0); solution && left > 0; --left) solution = all.next();
    if (solution) return Json::object({{"status", Status::solved}, {"text", text_of_solution(read, *solution)}});
    return no_further_solution(all.result().status);
}

Json find_best(const Request& request) {
    const ReadResult read = cover_of(request);
    const auto write_cost = [&](Cost cost) { return cost_text(read.problem, cost); };
    const bool maximize = read.program.maximize || request.flag("maximize");
    const BestResult result = best(read.problem, {.maximize = maximize}, request.settings(write_cost));
    if (result.solutions.empty()) return Json::object({{"status", result.status}});
    return Json::object({{"status", result.status},
                         {"best", write_cost(result.solutions.front().cost)},
                         {"bound", write_cost(result.bound)},
                         {"text", text_of_solution(read, result.solutions.front().options)}});
}

Json explain_cover(const Request& request) {
    const WhyResult result = why(cover_of(request).problem, request.settings());
    return Json::object({{"status", result.status}, {"text", result.explanation}});
}

Json json_of_matrix(const Problem& problem) {
    Json items = Json::array(), options = Json::array();
    for (std::uint32_t item = 0; item < problem.item_count(); ++item)
        items.push(Json::object({{"name", problem.name(Item{item})}, {"isPrimary", problem.is_primary(Item{item})}}));
    for (std::uint32_t option = 0; option < problem.option_count(); ++option) {
        Json uses = Json::array();
        for (const Use use : problem.uses(Option{option}))
            uses.push(Json::object({{"item", index(use.item)}, {"colour", problem.name(use.colour)}}));
        options.push(uses);
    }
    return Json::object({{"items", items}, {"options", options}});
}

template <ReadResult (*read)(const Request&)>
Json trace_search(const Request& request) {
    const Problem problem = read(request).problem;
    if (problem.item_count() > most_shown_items || problem.option_count() > most_shown_options) {
        throw Error("the steps are shown for up to " + std::to_string(most_shown_items) + " items and " +
                    std::to_string(most_shown_options) + " options, and this problem has " +
                    std::to_string(problem.item_count()) + " and " + std::to_string(problem.option_count()));
    }
    const Trace traced = trace(problem, most_shown_steps);
    Json steps = Json::array();
    for (const TraceStep& step : traced.steps) {
        const auto* named = std::ranges::find(step_names, step.kind, [](const auto& row) { return row.first; });
        Json json = Json::object({{"kind", named->second},
                                  {"chosen", json_of_indices(step.chosen)},
                                  {"live", json_of_indices(step.live_options)},
                                  {"open", json_of_indices(step.open_items)}});
        if (step.item) json.set("item", index(*step.item));
        if (step.option) json.set("option", index(*step.option));
        steps.push(std::move(json));
    }
    Json answer = json_of_matrix(problem);
    answer.set("steps", std::move(steps));
    answer.set("isWhole", traced.is_whole);
    return answer;
}

template <ReadResult (*read)(const Request&)>
Json export_problem(const Request& request) {
    using Writer = std::string (*)(const ReadResult&);
    static constexpr std::pair<std::string_view, Writer> writers[] = {
        {"dlx", [](const ReadResult& from) { return write_problem(from.problem); }},
        {"cnf", [](const ReadResult& from) { return write_cnf(from.problem); }},
        {"lp", [](const ReadResult& from) { return write_lp(from.problem, from.program.maximize); }}};
    return Json::object({{"text", request.choice("to", writers).value_or(writers[0].second)(read(request))}});
}

Json read_tiling(const Request& request) {
    const tiling::Puzzle puzzle = tiling_of(request);
    return Json::object({{"cells", puzzle.cell_count()}, {"warnings", json_of_warnings(puzzle.warnings())}});
}

Json count_tilings(const Request& request) {
    const tiling::Result result = count(tiling_of(request), {request.flag("distinct")}, request.settings());
    return Json::object({{"status", result.status}, {"count", result.count}, {"statistics", result.statistics}});
}

Json solve_tiling(const Request& request) {
    tiling::Tilings all(tiling_of(request), {request.flag("distinct")}, request.settings());
    std::optional<tiling::Tiling> found = all.next();
    for (std::uint32_t left = request.number("skip").value_or(0); found && left > 0; --left) found = all.next();
    if (!found) return no_further_solution(all.result().status);
    return Json::object({{"status", Status::solved}, {"text", to_text(*found)}, {"picture", to_svg(*found)}});
}

Json explain_tiling(const Request& request) {
    const tiling::Puzzle puzzle = tiling_of(request);
    const std::optional<tiling::Reason> reason = explain(puzzle, request.settings().limits);
    if (!reason) return Json::object({{"status", first(puzzle, request.settings()).status}, {"text", ""}});
    Json answer = Json::object({{"status", Status::no_solution}, {"text", reason->text + '\n' + reason->details}});
    if (reason->colouring) answer.set("picture", to_svg(*reason->colouring));
    return answer;
}

constexpr Question questions_of_cover[] = {
    {"cover read", read_cover},
    {"cover count", count_cover},
    {"cover solve", solve_cover},
    {"cover best", find_best},
    {"cover why", explain_cover},
    {"cover trace", trace_search<cover_of>},
    {"cover export", export_problem<cover_of>},
    {"tile read", read_tiling},
    {"tile count", count_tilings},
    {"tile solve", solve_tiling},
    {"tile why", explain_tiling},
    {"tile trace", trace_search<cover_of_tiling>},
    {"tile export", export_problem<cover_of_tiling>},
};

}  // namespace

std::span<const Question> cover_questions() { return questions_of_cover; }

}  // namespace dlx::web
