// Lists every way to fill a 2x2 crossword from a list of words.
#include <dlx/search.hpp>
#include <iostream>
#include <string>
#include <utility>
#include <vector>

int main() {
    dlx::Problem problem;

    // A cell is a secondary item, and its letter a colour: words may share a cell if they agree on its letter.
    const dlx::Item cells[] = {problem.add_secondary(), problem.add_secondary(), problem.add_secondary(),
                               problem.add_secondary()};
    const std::vector<std::string> words{"at", "an", "no", "to", "so"};
    // Each slot takes one word: two across, and two down.
    for (const auto& [first, second] : {std::pair(0, 1), {2, 3}, {0, 2}, {1, 3}}) {
        const dlx::Item slot = problem.add_primary();
        for (const std::string& word : words) {
            const dlx::Colour head = problem.add_colour(word.substr(0, 1)), tail = problem.add_colour(word.substr(1));
            problem.add_option({slot, {cells[first], head}, {cells[second], tail}});
        }
    }

    // Each solution is searched for only when the loop asks for it. Its options come in the order of the slots.
    for (const auto solution : dlx::solutions(problem)) {
        for (const dlx::Option option : solution) std::cout << ' ' << words[dlx::index(option) % words.size()];
        std::cout << '\n';
    }
}
