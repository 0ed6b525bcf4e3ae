#include "geometry/family.hpp"

#include <algorithm>

namespace dlx::tiling::detail {
namespace {

bool holds(std::span<const Cell> cells, Cell cell) { return std::ranges::find(cells, cell) != cells.end(); }

}  // namespace

bool Family::leaves_a_choice() const {
    return std::ranges::any_of(groups, [](const Group& group) { return group.cells.size() > 1; });
}

bool Family::is_always_open(Cell cell) const {
    return std::ranges::any_of(groups,
                               [&](const Group& group) { return group.cells.size() == 1 && group.cells[0] == cell; });
}

bool Family::excepts(std::span<const Cell> open) const {
    return std::ranges::any_of(exceptions, [&](const std::vector<Cell>& exception) {
        return std::ranges::all_of(exception, [&](Cell cell) { return holds(open, cell); });
    });
}

bool Family::is_kept_by(const std::vector<Cell>& cell_image) const {
    const auto image_of = [&](std::vector<Cell> cells) {
        for (Cell& cell : cells) cell = cell_image[cell];
        std::ranges::sort(cells);
        return cells;
    };
    const auto keeps_group = [&](const Group& group) {
        if (group.cells.size() == 1) return is_always_open(cell_image[group.cells[0]]);
        std::vector<Cell> ascending = group.cells;
        std::ranges::sort(ascending);
        return image_of(group.cells) == ascending;
    };
    return std::ranges::all_of(groups, keeps_group) &&
           std::ranges::all_of(exceptions, [&](const auto& cells) { return exceptions.contains(image_of(cells)); });
}

Family Family::narrowed(std::span<const Cell> open) const {
    Family family = *this;
    std::set<Cell> closed;
    for (Group& group : family.groups) {
        const auto chosen = std::ranges::find_first_of(open, group.cells);
        if (chosen == open.end()) continue;
        closed.insert(group.cells.begin(), group.cells.end());
        closed.erase(*chosen);
        group.cells = {*chosen};
    }
    std::erase_if(family.exceptions, [&](const std::vector<Cell>& exception) {
        return std::ranges::any_of(exception, [&](Cell cell) { return closed.contains(cell); });
    });
    return family;
}

void Family::for_each_choice(const std::function<bool(std::span<const Cell>)>& visit, Budget& budget) const {
    std::vector<Cell> open;
    const std::function<bool()> choose = [&] {
        budget.poll(1 + exceptions.size());
        if (excepts(open)) return true;
        if (open.size() == groups.size()) return visit(open);
        return std::ranges::all_of(groups[open.size()].cells, [&](Cell cell) {
            open.push_back(cell);
            const bool goes_on = choose();
            open.pop_back();
            return goes_on;
        });
    };
    choose();
}

}  // namespace dlx::tiling::detail
