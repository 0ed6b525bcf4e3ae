#include "hints/table.hpp"

#include <algorithm>
#include <utility>

#include "hints/wording.hpp"

namespace dlx::sudoku::hinting {

Table::Table(std::string name, Cells cells, const Matrix& matrix) : name_(std::move(name)), cells_(std::move(cells)) {
    for (const Cell cell : cells_) {
        for (const Option option : matrix.live_options(Item{cell})) entries_.push_back({option, Ways()});
    }
}

std::size_t Table::place_of(Option option) const {
    return std::ranges::lower_bound(entries_, option, {}, &Entry::option) - entries_.begin();
}

bool Table::add(std::span<const Option> way) {
    const std::size_t count = entries_.front().ways.size();
    if (count == most_ways) return false;
    for (Entry& entry : entries_) entry.ways.push_back(false);
    for (const Option option : way) entries_[place_of(option)].ways.set(count);
    return true;
}

void Table::narrow(const Matrix& matrix) {
    const Ways open = open_ways(matrix);
    if (open.num_blocks() <= 1 || 2 * open.count() > open.size()) return;
    std::erase_if(entries_, [&](const Entry& entry) { return !matrix.is_live(entry.option); });
    for (Entry& entry : entries_) {
        Ways kept;
        for (std::size_t way = open.find_first(); way != Ways::npos; way = open.find_next(way))
            kept.push_back(entry.ways[way]);
        entry.ways = std::move(kept);
    }
}

Table::Ways Table::open_ways(const Matrix& matrix) const {
    Ways open(entries_.front().ways.size());
    open.set();
    for (const Entry& entry : entries_) {
        if (!matrix.is_live(entry.option)) open -= entry.ways;
    }
    return open;
}

std::vector<Option> Table::unsupported(const Matrix& matrix) const {
    const Ways open = open_ways(matrix);
    std::vector<Option> options;
    for (const Entry& entry : entries_) {
        if (matrix.is_live(entry.option) && !entry.ways.intersects(open)) options.push_back(entry.option);
    }
    return options;
}

std::optional<Step> find_needed_digit(const Matrix& matrix, const Tables& tables) {
    const Words words(matrix);
    for (const Table* table : tables) {
        const Table::Ways open = table->open_ways(matrix);
        for (int digit = 1; digit <= matrix.digit_count() && open.any(); ++digit) {
            Table::Ways without = open;
            std::vector<Option> places;
            for (const auto& [option, ways] : table->entries()) {
                if (matrix.digit_of(option) != digit || !ways.intersects(open)) continue;
                places.push_back(option);
                without -= ways;
            }
            if (without.any()) continue;
            std::vector<Option> removed = matrix.common_rivals(places);
            if (removed.empty()) continue;
            return Step{{.removed = std::move(removed)},
                        "every way to obey " + table->name() + " puts " + words.digit(digit) + " in " +
                            words.cells_of(places, "or"),
                        places};
        }
    }
    return std::nullopt;
}

}  // namespace dlx::sudoku::hinting
