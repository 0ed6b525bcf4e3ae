#include "hints/implications.hpp"

#include <algorithm>
#include <utility>

namespace dlx::sudoku::hinting {
namespace {

template <class Element>
void keep_each_once(std::vector<Element>& elements) {
    std::ranges::sort(elements);
    elements.erase(std::unique(elements.begin(), elements.end()), elements.end());
}

const char* name_of_pattern(std::size_t size, std::size_t base_layer, std::size_t cover_layer) {
    if (size == 1) return "locked candidates";
    if (base_layer == Matrix::cell_layer) return "a naked pair";
    return cover_layer == Matrix::cell_layer ? "a hidden pair" : "an x-wing";
}

}  // namespace

std::vector<Node> Trail::proof_of(Node node) const {
    std::vector<std::uint8_t> is_needed(node + 1);
    is_needed[node] = 1;
    std::vector<Node> proof{node};
    for (std::size_t at = 0; at < proof.size(); ++at) {
        for (const Node parent : parents_of(proof[at])) {
            if (std::exchange(is_needed[parent], 1) == 0) proof.push_back(parent);
        }
    }
    std::ranges::sort(proof);
    return proof;
}

Implications::Implications(Matrix& matrix, const Tables& tables, Reach reach)
    : matrix_(matrix),
      tables_(tables),
      reach_(reach),
      tables_of_(matrix.cell_count()),
      nodes_(2 * matrix.option_count(), no_node) {
    for (std::uint32_t item = 0; item < matrix.item_count(); ++item) {
        starts_.push_back(options_.size());
        if (matrix.is_covered(Item{item})) continue;
        for (const Option option : matrix.options(Item{item})) {
            if (matrix.is_live(option)) options_.push_back(option);
        }
    }
    starts_.push_back(options_.size());
    for (std::size_t at = 0; at < tables.size() && !reach.keeps_digit; ++at) {
        open_ways_.push_back(tables[at]->open_ways(matrix));
        for (const Cell cell : tables[at]->cells()) tables_of_[cell].push_back(at);
    }
}

const Trail& Implications::follow(Literal supposition, std::uint32_t most_depth) {
    trail_.inferences.clear();
    trail_.parents.clear();
    trail_.clash.reset();
    infer(supposition, Matrix::no_item, nullptr, {});
    Node truths = 0, denials = 0, tabled = 0, singly = 0, doubly = 0;
    while (!trail_.clash) {
        const std::size_t known = trail_.inferences.size();
        if (const Node truth = next(truths, true); truth != no_node) {
            if (trail_.inferences[truth].depth >= most_depth) break;
            follow_weak_links(truth);
        } else if (const Node denial = next(denials, false); denial != no_node) {
            follow_strong_links(denial);
        } else {
            const auto has_news = [&] { return trail_.inferences.size() != known; };
            if (reach_.is_dynamic && !open_ways_.empty()) consult_tables(tabled);
            if (reach_.uses_patterns && !has_news()) look_for_patterns(singly, 1);
            if (reach_.uses_patterns && !has_news()) look_for_patterns(doubly, 2);
            if (!has_news()) break;
        }
    }
    for (const Trail::Inference& inference : trail_.inferences) nodes_[inference.literal.number()] = no_node;
    for (const Option option : removed_) matrix_.restore(option);
    removed_.clear();
    work_ += trail_.inferences.size();
    return trail_;
}

Node Implications::next(Node& cursor, bool is_true) const {
    while (cursor < trail_.inferences.size()) {
        if (trail_.inferences[cursor++].literal.is_true() == is_true) return cursor - 1;
    }
    return no_node;
}

void Implications::infer(Literal literal, Item item, const char* means, std::span<const Node> parents) {
    if (trail_.clash || nodes_[literal.number()] != no_node) return;
    const Node node = nodes_[literal.number()] = trail_.inferences.size();
    Trail::Inference inference{literal,
                               item,
                               means,
                               0,
                               static_cast<std::uint32_t>(trail_.parents.size()),
                               static_cast<std::uint32_t>(parents.size())};
    for (const Node parent : parents) {
        inference.depth = std::max(inference.depth, trail_.inferences[parent].depth + 1);
        trail_.parents.push_back(parent);
    }
    trail_.inferences.push_back(inference);
    const Node opposite = nodes_[literal.negation().number()];
    if (opposite == no_node || (opposite != 0 && !reach_.is_dynamic)) return;
    trail_.clash = literal.is_true() ? Trail::Clash{node, opposite} : Trail::Clash{opposite, node};
}

void Implications::follow_weak_links(Node truth) {
    const Option option = trail_.inferences[truth].literal.option();
    matrix_.for_each_item(option, [&](Item item) {
        if (!is_followed(item)) return;
        for (const Option rival : live_options(item)) {
            if (rival != option && node_of(rival, false) == no_node) infer({rival, false}, item, nullptr, {&truth, 1});
        }
    });
    for (const std::size_t at : tables_of_[matrix_.cell_of(option)]) {
        const Table& table = *tables_[at];
        const Table::Ways ways = table.ways_with(option) & open_ways_[at];
        for (const Table::Entry& entry : table.entries()) {
            if (entry.option == option || !matrix_.is_open(entry.option) || node_of(entry.option, false) != no_node)
                continue;
            if (!entry.ways.intersects(ways))
                infer({entry.option, false}, Matrix::no_item, table.name().c_str(), {&truth, 1});
        }
        work_ += table.cells().size();
    }
}

void Implications::follow_strong_links(Node denial) {
    const Option option = trail_.inferences[denial].literal.option();
    if (reach_.is_dynamic) {
        matrix_.remove(option);
        removed_.push_back(option);
    }
    matrix_.for_each_item(option, [&](Item item) {
        if (matrix_.live_count(item) != (reach_.is_dynamic ? 1 : 2) || !matrix_.is_primary(item) || !is_followed(item))
            return;
        const Option last = *std::ranges::find_if(
            live_options(item), [&](Option other) { return other != option && matrix_.is_live(other); });
        if (node_of(last, true) != no_node) return;
        causes_.clear();
        reach_.is_dynamic ? blame(item) : causes_.push_back(denial);
        infer({last, true}, item, nullptr, causes_);
    });
}

void Implications::blame(Item item) {
    for (const Option option : live_options(item)) {
        if (!matrix_.is_live(option)) causes_.push_back(node_of(option, false));
    }
}

void Implications::consult_tables(Node& cursor) {
    std::vector<std::size_t> touched;
    for (; cursor < removed_.size(); ++cursor) {
        const std::vector<std::size_t>& own = tables_of_[matrix_.cell_of(removed_[cursor])];
        touched.insert(touched.end(), own.begin(), own.end());
    }
    keep_each_once(touched);
    for (const std::size_t at : touched) consult(*tables_[at], open_ways_[at]);
}

void Implications::consult(const Table& table, const Table::Ways& open_at_first) {
    work_ += table.cells().size();
    for (const Option option : table.unsupported(matrix_)) {
        // A filled cell's digit goes only with the last way, and then so do all of an empty cell's.
        if (trail_.clash || !matrix_.is_open(option) || node_of(option, false) != no_node) continue;
        Table::Ways unexplained = table.ways_with(option) & open_at_first;
        causes_.clear();
        for (const Table::Entry& entry : table.entries()) {
            const Node denial = node_of(entry.option, false);
            if (denial == no_node || matrix_.is_live(entry.option) || !entry.ways.intersects(unexplained)) continue;
            causes_.push_back(denial);
            unexplained -= entry.ways;
        }
        infer({option, false}, Matrix::no_item, table.name().c_str(), causes_);
    }
}

void Implications::look_for_patterns(Node& cursor, std::size_t size) {
    std::vector<std::pair<Item, std::size_t>> bases;
    for (; cursor < removed_.size(); ++cursor) {
        for (std::size_t layer = size == 1 ? Matrix::row_layer : Matrix::cell_layer; layer < matrix_.layer_count();
             ++layer) {
            const Item item = matrix_.item_of(removed_[cursor], layer);
            if (item == Matrix::no_item || !matrix_.is_primary(item)) continue;
            const int count = matrix_.live_count(item);
            if (count == 2 || (size == 1 && count > 2 && count * count <= 2 * matrix_.digit_count()))
                bases.emplace_back(item, layer);
        }
    }
    keep_each_once(bases);
    work_ += bases.size();
    for (const auto& [base, layer] : bases) look_for_pattern(base, layer, size);
}

void Implications::look_for_pattern(Item base, std::size_t base_layer, std::size_t size) {
    for (std::size_t covers = size == 1 ? Matrix::row_layer : Matrix::cell_layer; covers < matrix_.layer_count();
         ++covers) {
        if (covers == base_layer) continue;
        const std::optional<Pattern> pattern = find_pattern_with(base, matrix_, {base_layer, covers, size});
        if (!pattern) continue;
        causes_.clear();
        for (const Item item : pattern->bases) blame(item);
        for (const Option option : pattern->removed) {
            infer({option, false}, Matrix::no_item, name_of_pattern(size, base_layer, covers), causes_);
        }
    }
}

}  // namespace dlx::sudoku::hinting
