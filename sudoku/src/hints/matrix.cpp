#include "hints/matrix.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "rules/grid_model.hpp"
#include "rules/kinds.hpp"

namespace dlx::sudoku::hinting {

Matrix::Matrix(const Rulebook& rulebook, Budget budget)
    : digits_(rulebook.shape().digit_count()), grid_(rulebook.shape()) {
    const Shape shape = rulebook.shape();
    if (shape.digit_count() > max_side_with_rules) {
        throw Error("hints are for grids of up to " + std::to_string(max_side_with_rules) + " rows");
    }
    is_live_.assign(shape.cell_count() * digits_, 1);
    layers_.assign(box_layer + 1, {std::vector(is_live_.size(), no_item)});
    for (Cell cell = 0; cell < shape.cell_count(); ++cell) {
        std::vector<Option> options(digits_);
        for (std::uint32_t at = 0; at < digits_; ++at) options[at] = Option{cell * digits_ + at};
        add_item(std::move(options), layers_[cell_layer]);
        if (shape.is_hole(cell)) layers_[cell_layer].primary_items.pop_back();
    }
    add_houses(rulebook.houses());
    if (!rulebook.rules().empty()) add_groups_of_rules(rulebook.board(), budget);
    reset();
}

void Matrix::add_houses(const Houses& houses) {
    std::vector<Cells> members = houses.members();
    for (int house = 0; house < houses.count(); ++house)
        add_group({std::move(members[house]), houses.name(house)}, row_layer + houses.sort(house));
}

/// The rules tell their groups to a model, which leaves out those that lie within others.
void Matrix::add_groups_of_rules(const rules::Board& board, Budget& budget) {
    GridModel model(shape(), candidates());
    model.on_pair = [](Cell, Cell, const Suit&) {};
    for (const Group& house : groups_) model.add_group(house.cells);
    for (const Rule& rule : board.rules) {
        if (budget.expired()) throw Budget::Expired();
        rules::kind_of(rule).encode(rule, board, model);
        is_expressed_.push_back(is_for_whole_grid(rule) && groups_.size() < model.groups().size());
        while (groups_.size() < model.groups().size()) {
            const Cells& cells = model.groups()[groups_.size()];
            add_group({cells, "the " + rule.name + " cells from " + rules::cell_name(cells.front(), shape()) + " to " +
                                  rules::cell_name(cells.back(), shape())});
        }
    }
}

void Matrix::add_group(Group group, std::size_t wanted) {
    const auto has_room = [&](const Layer& one) {
        return std::ranges::all_of(group.cells, [&](Cell cell) {
            return one.items[index(option_of({cell, 1}))] == no_item;
        });
    };
    const bool is_granted = wanted <= box_layer && has_room(layers_[wanted]);
    auto layer = std::find_if(layers_.begin() + static_cast<std::ptrdiff_t>(is_granted ? wanted : box_layer + 1),
                              layers_.end(), has_room);
    if (layer == layers_.end()) layer = layers_.insert(layer, {std::vector(is_live_.size(), no_item)});
    for (Digit digit = 1, last = digits_; digit <= last; ++digit) {
        std::vector<Option> options;
        options.reserve(group.cells.size());
        for (const Cell cell : group.cells) options.push_back(option_of({cell, digit}));
        add_item(std::move(options), *layer);
    }
    groups_.push_back(std::move(group));
}

void Matrix::add_item(std::vector<Option> options, Layer& layer) {
    const auto item = static_cast<Item>(options_.size());
    for (const Option option : options) layer.items[index(option)] = item;
    options_.push_back(std::move(options));
    if (is_primary(item)) layer.primary_items.push_back(item);
}

void Matrix::reset() {
    std::ranges::fill(grid_.cells(), 0);
    std::ranges::fill(is_live_, 1);
    is_covered_.assign(options_.size(), 0);
    live_counts_.clear();
    for (const std::vector<Option>& options : options_) live_counts_.push_back(static_cast<int>(options.size()));
    for (Cell cell = 0; shape().is_overlapping() && cell < cell_count(); ++cell) {
        if (!shape().is_hole(cell)) continue;
        is_covered_[cell] = 1;
        for (const Option option : options_[cell]) remove(option);
    }
}

void Matrix::remove(Option option) {
    if (std::exchange(is_live_[index(option)], 0) == 0) return;
    for_each_item(option, [&](Item item) { --live_counts_[index(item)]; });
}

void Matrix::restore(Option option) {
    is_live_[index(option)] = 1;
    for_each_item(option, [&](Item item) { ++live_counts_[index(item)]; });
}

void Matrix::place(Option option) {
    const auto [cell, digit] = placement_of(option);
    grid_.cells()[cell] = digit;
    for_each_item(option, [&](Item item) { is_covered_[index(item)] = 1; });
    for_each_rival(option, [&](Option rival) { remove(rival); });
}

std::vector<Option> Matrix::live_options(Item item) const {
    std::vector<Option> live;
    live.reserve(live_count(item));
    std::ranges::copy_if(options(item), std::back_inserter(live), [&](Option option) { return is_live(option); });
    return live;
}

std::vector<Option> Matrix::open_options() const {
    std::vector<Option> open;
    for (std::uint32_t option = 0; option < is_live_.size(); ++option) {
        if (is_open(Option{option})) open.push_back(Option{option});
    }
    return open;
}

std::vector<DigitSet> Matrix::open_digits() const {
    std::vector<DigitSet> digits(cell_count());
    for (const Option option : open_options()) digits[cell_of(option)] |= just(digit_of(option));
    return digits;
}

bool Matrix::are_rivals(Option one, Option other) const {
    return one != other && std::ranges::any_of(layers_, [&](const Layer& layer) {
               return layer.items[index(one)] == layer.items[index(other)] && layer.items[index(one)] != no_item;
           });
}

std::vector<Option> Matrix::common_rivals(const std::vector<Option>& some) const {
    std::vector<Option> common;
    for_each_rival(some.front(), [&](Option rival) {
        const auto is_rival = [&](Option option) { return are_rivals(option, rival); };
        if (std::all_of(some.begin() + 1, some.end(), is_rival)) common.push_back(rival);
    });
    std::ranges::sort(common);
    common.erase(std::unique(common.begin(), common.end()), common.end());
    return common;
}

std::vector<Placement> Matrix::candidates() const {
    std::vector<Placement> live;
    for (std::uint32_t option = 0; option < is_live_.size(); ++option) {
        if (is_live(Option{option})) live.push_back(placement_of(Option{option}));
    }
    return live;
}

}  // namespace dlx::sudoku::hinting
