#include "hints/chain_wording.hpp"

#include <algorithm>
#include <iterator>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "hints/wording.hpp"

namespace dlx::sudoku::hinting {
namespace {

using Inference = Trail::Inference;

/// Such as "r1c1 is not 5".
std::string statement(Literal literal, const Matrix& matrix) {
    const Words words(matrix);
    return words.cell(matrix.cell_of(literal.option())) + (literal.is_true() ? " is " : " is not ") +
           words.digit(matrix.digit_of(literal.option()));
}

std::string with_means(const std::string& text, const Inference& inference) {
    return text + " (by " + inference.means + ')';
}

/// A hidden single names its house. A naked one, and the rivals of what is true, need no reason.
std::string statement(const Inference& inference, const Matrix& matrix) {
    std::string text = statement(inference.literal, matrix);
    if (inference.means != nullptr) return with_means(text, inference);
    if (!inference.literal.is_true() || inference.item == Matrix::no_item || matrix.is_cell(inference.item))
        return text;
    return text + " (" + matrix.group_of(inference.item).name + ')';
}

void add_links(const Trail& trail, const std::vector<Node>& nodes, Step& step) {
    for (const Node node : nodes) {
        const Literal literal = trail.inferences[node].literal;
        step.premises.push_back(literal.option());
        for (const Node parent : trail.parents_of(node)) {
            step.links.push_back({trail.inferences[parent].literal.option(), literal.option(), literal.is_true()});
        }
    }
}

/// Such as "if r1c1 is 5, then r1c4 is 3, r2c2 is 7 (row 2)". Of the nodes after the first, it leaves out the mere
/// rivals of what is true, unless one is `last`.
std::string narrate(const Trail& trail, const std::vector<Node>& nodes, Node last, const Matrix& matrix) {
    std::string text = "if " + statement(trail.inferences.front(), matrix);
    const char* joint = ", then ";
    std::vector<Option> denied;  // By one means, and not yet told.
    for (auto node = nodes.begin(); node != nodes.end(); ++node) {
        const Inference& inference = trail.inferences[*node];
        const bool is_mere_rival = !inference.literal.is_true() && inference.means == nullptr;
        if (*node == 0 || (is_mere_rival && *node != last)) continue;
        if (inference.means != nullptr) denied.push_back(inference.literal.option());
        if (!denied.empty() && node + 1 != nodes.end() && trail.inferences[node[1]].means == inference.means) continue;
        text += std::exchange(joint, ", ");
        text += denied.empty() ? statement(inference, matrix) : with_means(Words(matrix).none_of(denied), inference);
        denied.clear();
    }
    return text;
}

/// For a link within a cell, a row, a column or another house.
char symbol_of(const Inference& link, const Matrix& matrix) {
    const auto is_in = [&](std::size_t layer) { return matrix.item_of(link.literal.option(), layer) == link.item; };
    if (is_in(Matrix::cell_layer)) return '.';
    if (is_in(Matrix::row_layer)) return '-';
    return is_in(Matrix::column_layer) ? '|' : '#';
}

/// `chain` starts with a false option and ends with a true one.
std::string_view name_of_chain(const std::vector<Inference>& chain, const Matrix& matrix) {
    const auto digit = [&](const Inference& node) { return matrix.digit_of(node.literal.option()); };
    std::string houses;  // Of the strong links.
    bool is_conjugate = true;
    for (std::size_t at = 1; at < chain.size(); ++at) {
        const Item item = chain[at].item;
        if (item == Matrix::no_item) return {};
        is_conjugate = is_conjugate && matrix.is_primary(item) && matrix.live_count(item) == 2;
        if (at % 2 != 0) houses += symbol_of(chain[at], matrix);
    }
    if (houses.size() < 2) return {};
    if (std::ranges::count(chain, digit(chain.front()), digit) == std::ssize(chain)) {
        if (houses.size() > 2) return is_conjugate ? "simple colouring" : "x-chain";
        if (houses == "--" || houses == "||") return "skyscraper";
        return houses == "-|" || houses == "|-" ? "two-string kite" : "turbot fish";
    }
    if (houses.find_first_not_of('.') == std::string::npos) return "xy-chain";
    const bool is_w_wing = houses.size() == 3 && houses.front() == '.' && houses.back() == '.' &&
                           digit(chain.front()) == digit(chain.back());
    return is_w_wing ? "w-wing" : "";
}

std::string colouring_of(const std::vector<Option>& chain, const Matrix& matrix) {
    std::vector<Option> colours[2];
    for (std::size_t at = 0; at < chain.size(); ++at) colours[at % 2].push_back(chain[at]);
    const Words words(matrix);
    return "along houses with two places for " + words.digit(matrix.digit_of(chain.front())) + ", it is either in " +
           words.cells_of(colours[0]) + " or in " + words.cells_of(colours[1]);
}

}  // namespace

Step describe_chain(const Trail& trail, const Matrix& matrix) {
    const std::vector<Node> nodes = trail.proof_of(trail.clash->denial);
    std::vector<Inference> chain;
    for (std::size_t at = 1; at + 1 < nodes.size(); ++at) chain.push_back(trail.inferences[nodes[at]]);
    // An end may bar the candidate by a rule, which is not plain to see.
    std::set<std::string_view> rules;
    for (const Node node : {nodes[1], nodes.back()}) {
        if (const char* const means = trail.inferences[node].means) rules.insert(means);
    }
    Step step{.pattern = {}, .name = rules.empty() ? name_of_chain(chain, matrix) : ""};
    for (const Inference& node : chain) {
        const Option option = node.literal.option();
        if (!step.premises.empty()) step.links.push_back({step.premises.back(), option, node.literal.is_true()});
        step.reason += step.premises.empty() ? "if " : step.premises.size() == 1 ? ", then " : ", ";
        step.reason += step.premises.empty() ? statement(node.literal, matrix) : statement(node, matrix);
        step.premises.push_back(option);
    }
    const Option first = step.premises.front(), last = step.premises.back();
    if (step.name == "simple colouring") step.reason = colouring_of(step.premises, matrix);
    step.reason +=
        "; either way " + Words(matrix).one_of(first == last ? std::vector{first} : std::vector{first, last});
    for (const std::string_view rule : rules) step.reason.append(", and ").append(rule).append(" must hold");
    return step;
}

Step describe_clash(const Trail& trail, const Matrix& matrix) {
    const auto [truth, denial] = *trail.clash;
    const std::vector<Node> of_denial = trail.proof_of(denial);
    std::vector<Node> nodes;
    std::ranges::set_union(trail.proof_of(truth), of_denial, std::back_inserter(nodes));
    Step step{{}};
    add_links(trail, nodes, step);
    if (denial == 0 || std::ranges::binary_search(of_denial, truth)) {
        step.reason = narrate(trail, nodes, denial, matrix) + ", which is a contradiction";
        return step;
    }
    std::erase(nodes, truth);
    step.reason = narrate(trail, nodes, Implications::no_node, matrix) + ", and " +
                  describe_empty(trail.inferences[truth].item, matrix);
    return step;
}

Step describe_cases(std::span<const Proof> cases, Item item, const Matrix& matrix) {
    Step step{{}};
    if (item != Matrix::no_item) {
        step.pattern.bases = {item};
        if (!matrix.is_cell(item)) step.reason = "in " + matrix.group_of(item).name + ", ";
        step.reason += Words(matrix).one_of(matrix.live_options(item)) + "; ";
    }
    for (const auto& [trail, node] : cases) {
        const std::vector<Node> nodes = trail->proof_of(node);
        add_links(*trail, nodes, step);
        if (node != 0) step.reason.append(narrate(*trail, nodes, node, matrix)).append("; ");
    }
    step.reason += "in every case " + statement(cases.front().trail->inferences[cases.front().node].literal, matrix);
    return step;
}

}  // namespace dlx::sudoku::hinting
