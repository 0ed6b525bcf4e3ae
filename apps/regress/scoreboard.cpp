#include "regress/scoreboard.hpp"

#include <filesystem>
#include <iomanip>
#include <sstream>

#include "support/figures.hpp"
#include "support/input.hpp"

namespace dlx::regress {
namespace {

constexpr int scoreboard_version = 1;

std::map<std::string, std::size_t> read_penalties(const std::string& text) {
    const Json run = Json::parse(text);
    if (!run.has("scoreboard"))
        throw Error("this has no scoreboard; save one with 'dlx regress --json' on cases of fill");
    const Json board = run.at("scoreboard");
    if (board.at("version").integer() > scoreboard_version) throw Error("this scoreboard needs a newer dlx");
    std::map<std::string, std::size_t> penalties;
    for (const Json& row : board.at("cases").elements()) {
        const std::int64_t penalty = row.at("penalty").integer();
        if (penalty < 0) throw Error("this scoreboard has a negative penalty");
        penalties.emplace(row.at("case").text(), penalty);
    }
    return penalties;
}

std::int64_t difference(std::size_t now, std::size_t before) { return static_cast<std::int64_t>(now - before); }

std::string with_sign(std::int64_t change) { return (change > 0 ? "+" : "") + std::to_string(change); }

Json with_score(Json object, const Score& score) {
    object.set("penalty", score.penalty);
    object.set("bound", score.bound);
    object.set("seconds", score.time.count());
    return object;
}

}  // namespace

void Scoreboard::compare_with(const std::string& path) { earlier_ = app::Input(path).parse(read_penalties); }

void Scoreboard::add(const Case& entry, const Verdict& verdict) {
    if (!verdict.score) return;
    const std::string name = entry.input_file.empty() ? app::place(entry.file, entry.line) : entry.input_file;
    scores_.emplace_back(std::filesystem::path(name).lexically_normal(), *verdict.score);
}

std::optional<std::size_t> Scoreboard::earlier_penalty(const std::string& name) const {
    return earlier_ && earlier_->contains(name) ? std::optional(earlier_->at(name)) : std::nullopt;
}

Score Scoreboard::total() const {
    Score sum;
    for (const auto& [name, score] : scores_)
        sum = {sum.penalty + score.penalty, sum.bound + score.bound, sum.time + score.time};
    return sum;
}

Scoreboard::Comparison Scoreboard::comparison() const {
    Comparison compared;
    for (const auto& [name, score] : scores_) {
        const std::optional<std::size_t> before = earlier_penalty(name);
        if (!before) continue;
        ++(score.penalty < *before ? compared.better : score.penalty > *before ? compared.worse : compared.same);
        compared.change += difference(score.penalty, *before);
    }
    return compared;
}

std::string Scoreboard::table() const {
    constexpr int width = 9;
    std::ostringstream table;
    const auto row = [&](const auto& penalty, const auto& bound, const std::string& seconds, const std::string& change,
                         const std::string& name) {
        table << std::setw(width) << penalty << std::setw(width) << bound << std::setw(width) << seconds;
        if (earlier_) table << std::setw(width) << change;
        table << "  " << name;
    };
    row("penalty", "bound", "seconds", "change", "case\n");
    for (const auto& [name, score] : scores_) {
        const std::optional<std::size_t> before = earlier_penalty(name);
        row(score.penalty, score.bound, app::fixed(score.time.count(), 2),
            before ? with_sign(difference(score.penalty, *before)) : "new", name + "\n");
    }
    const Score sum = total();
    const auto [better, worse, same, change] = comparison();
    row(sum.penalty, sum.bound, app::fixed(sum.time.count(), 2), with_sign(change), "in all");
    if (earlier_) {
        table << ": " << better << " better, " << worse << " worse, " << same << " the same";
        if (const std::size_t both = better + worse + same; both < earlier_->size()) {
            table << ", " << earlier_->size() - both << " not scored this time";
        }
    }
    return table.str();
}

Json Scoreboard::json() const {
    Json cases = Json::array();
    for (const auto& [name, score] : scores_) {
        Json row = with_score(Json::object({{"case", name}}), score);
        if (const auto before = earlier_penalty(name)) row.set("change", difference(score.penalty, *before));
        cases.push(std::move(row));
    }
    Json board = with_score(Json::object({{"version", scoreboard_version}}), total());
    if (earlier_) {
        const auto [better, worse, same, change] = comparison();
        board.set("compared", Json::object({{"better", better}, {"worse", worse}, {"same", same}, {"change", change}}));
    }
    board.set("cases", std::move(cases));
    return board;
}

}  // namespace dlx::regress
