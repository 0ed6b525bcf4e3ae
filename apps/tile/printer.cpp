#include "tile/printer.hpp"

#include <algorithm>

#include "support/flags.hpp"
#include "support/terminal.hpp"
#include "support/xml.hpp"

namespace dlx::app {
namespace {

/// A larger picture is more than a viewer can open.
constexpr std::size_t most_cells_drawn = 20'000;

std::string in_a_line(const tiling::Reason& reason) {
    const bool is_too_large = reason.kind == tiling::Reason::Kind::board_too_large;
    return reason.text + (is_too_large ? " (--spare on lets cells stay empty)" : "");
}

void note_hint(const tiling::Tiling& found) {
    const std::vector<tiling::Tile> tiles = found.tiles();
    const auto added = std::ranges::find(tiles, false, &tiling::Tile::given);
    note(added == tiles.end() ? "hint: the puzzle is solved already" : "hint: add piece " + added->piece);
}

}  // namespace

TilePrinter::TilePrinter(const Arguments& arguments, const tiling::Puzzle& puzzle, Output& output,
                         std::uint64_t printed)
    : arguments_(arguments),
      puzzle_(puzzle),
      output_(output),
      is_json_(arguments.has("json")),
      only_counts_(arguments.has("count") && !arguments.has("each")),
      style_{.colour = output.colour()},
      printed_(printed) {
    if (arguments.has("svg")) picture_.emplace(arguments, "svg");
}

void TilePrinter::add(const tiling::Tiling& found) {
    ++printed_;
    if (only_counts_) return;
    if (printed_ > 1 && !is_json_) output_.write("\n");
    output_.write(is_json_ ? tiles_as_json(found).line() : to_text(found, style_));
    if (picture_ && drawn_.size() < std::max<std::size_t>(1, most_cells_drawn / puzzle_.cell_count()))
        drawn_.push_back(found);
}

void TilePrinter::add_choice(std::span<const std::string> open, const Count& count) {
    if (is_json_)
        return output_.write(Json::object({{"open", std::vector(open.begin(), open.end())}, {"count", count}}).line());
    std::string line;
    for (const std::string& name : open) line += name + ',';
    line.back() = ' ';
    output_.write(line + count.to_string() + "\n");
}

void TilePrinter::conclude(const tiling::Result& result, Json summary) {
    const bool is_stopped = result.status == Status::stopped;
    const std::string mark = incomplete(arguments_, "there may be more tilings");
    if (is_json_) {
        summary.set("status", result.status);
        summary.set("count", result.count);
        summary.set("statistics", result.statistics);
        if (result.reason) add_reason(*result.reason, summary);
        output_.write(summary.line());
    } else {
        if (only_counts_) output_.write(result.count.to_string() + "\n");
        if (arguments_.has("each") && !is_stopped) output_.write("| total " + result.count.to_string() + "\n");
        // A count stands alone on standard output, and the text of a saved run joins up with that of the next.
        if (is_stopped && (!only_counts_ || output_.is_file()) && !arguments_.has("checkpoint"))
            output_.write("| " + mark + "\n");
    }
    output_.flush();
    if (arguments_.has("stats")) print_stats(result.statistics);
    if (arguments_.has("hint") && result.tiling) note_hint(*result.tiling);
    if (result.status == Status::no_solution) note_none(result.reason);
    if (is_stopped) print_error("dlx: " + mark);
}

void TilePrinter::draw(const tiling::Result& result, Exit status) {
    const bool has_colouring = result.reason && result.reason->colouring;
    if (!picture_ || (drawn_.empty() && !has_colouring)) return;
    if (drawn_.size() < printed_)
        note("the picture holds only the first " + std::to_string(drawn_.size()) + " tilings");
    picture_->write(valid_utf8(has_colouring ? to_svg(*result.reason->colouring) : tiling::to_svg(drawn_)));
    picture_->finish(status);
}

Json TilePrinter::position_as_json(const tiling::Position& cell) const {
    Json position = std::vector{cell.row + 1, cell.column + 1};
    if (!puzzle_.is_flat()) position.push(cell.layer + 1);
    return position;
}

Json TilePrinter::tiles_as_json(const tiling::Tiling& found) const {
    Json tiles = Json::array();
    for (const tiling::Tile& tile : found.tiles()) {
        Json cells = Json::array();
        for (const tiling::Position& cell : tile.cells) cells.push(position_as_json(cell));
        Json entry = Json::object({{"piece", tile.piece}, {"cells", cells}});
        if (tile.given) entry.set("given", true);
        tiles.push(std::move(entry));
    }
    return Json::object({{"tiles", tiles}});
}

void TilePrinter::add_reason(const tiling::Reason& reason, Json& summary) const {
    summary.set("explanation", in_a_line(reason));
    if (!reason.colouring) return;
    Json entries = Json::array();
    for (const auto& [cell, number] : reason.colouring->entries()) {
        entries.push(Json::object({{"cell", position_as_json(cell)}, {"number", number}}));
    }
    summary.set("colouring", std::move(entries));
    summary.set("details", reason.details);
}

void TilePrinter::note_none(const std::optional<tiling::Reason>& reason) const {
    if (!reason) return note(arguments_.has("shard") ? "no tiling in this shard" : "no tiling");
    std::string text = "no tiling: " + in_a_line(*reason);
    if (reason->colouring) {
        text += "\n" + to_text(*reason->colouring) + reason->details;
        text.pop_back();
    }
    note(text);
}

}  // namespace dlx::app
