#include "model/automaton.hpp"

#include <algorithm>
#include <set>

namespace dlx::sudoku {
namespace {

struct Transition {
    int from;
    int digit;
    int to;
};

}  // namespace

void accept(const Cells& cells, const Automaton& automaton, Model& model) {
    std::vector<std::vector<Transition>> layers(cells.size());
    std::set<int> states{0};
    for (int place = 0; place < std::ssize(cells); ++place) {
        std::set<int> reached;
        for (const int state : states) {
            for (const int digit : model.values(Model::digit_in(cells[place]))) {
                const std::optional<int> next = automaton.step(place, state, digit);
                if (!next) continue;
                layers[place].push_back({state, digit, *next});
                reached.insert(*next);
            }
        }
        states = std::move(reached);
    }

    // On the way back, only the states that lead to acceptance stay.
    std::erase_if(states, [&](int state) { return !automaton.accepts(state); });
    Variable after = model.add_variable(std::vector(states.begin(), states.end()));
    for (std::size_t place = cells.size(); place-- > 0;) {
        std::erase_if(layers[place], [&](Transition transition) { return !states.contains(transition.to); });
        states.clear();
        for (const Transition transition : layers[place]) states.insert(transition.from);
        const Variable before = model.add_variable(std::vector(states.begin(), states.end()));
        model.begin_choice();
        for (const auto [from, digit, to] : layers[place]) {
            model.allow({{before, from}, {Model::digit_in(cells[place]), digit}, {after, to}});
        }
        after = before;
    }
}

}  // namespace dlx::sudoku
