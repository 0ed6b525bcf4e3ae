#include "hints/chains.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "hints/chain_wording.hpp"

namespace dlx::sudoku::hinting {
namespace {

/// A forcing search keeps them all, so this bounds its memory as well as the wait on a large grid.
constexpr std::uint64_t most_inferences = 2'000'000;

/// A tenth for each of 4, 6, 8, 12, 16, 24 and so on that a proof's nodes exceed, without its first and last.
Rating surcharge_for(std::size_t nodes) {
    Rating tenths = 0;
    for (std::size_t power = 4; nodes > power + 2; power *= 2) tenths += nodes > power + power / 2 + 2 ? 2 : 1;
    return tenths;
}

/// False once the search has had its share of work.
bool may_suppose(const Implications& implications, const Budget& budget) {
    budget.charge(1);
    if (budget.is_spent()) throw Budget::Expired();
    return implications.work() < most_inferences;
}

/// Only a single places a digit, so the truth of an option removes the others of its cell.
std::vector<Option> removed_by(Literal literal, const Matrix& matrix) {
    if (!literal.is_true()) return {literal.option()};
    std::vector<Option> others = matrix.live_options(Item{matrix.cell_of(literal.option())});
    std::erase(others, literal.option());
    return others;
}

class ForcingSearch {
public:
    explicit ForcingSearch(const ChainSearch& search)
        : search_(search),
          matrix_(search.matrix),
          implications_(search.matrix, search.tables, search.reach),
          trail_of_(2 * matrix_.option_count(), Implications::no_node) {}

    std::optional<Step> run() {
        const Reach reach = search_.reach;
        for (const Option option : matrix_.open_options()) {
            if (is_content() || !may_suppose(implications_, search_.budget)) break;
            suppose({option, true});
            if (reach.is_dynamic) suppose({option, false});
            if (reach.is_dynamic && !reach.keeps_digit) compare({{option, true}, {option, false}}, Matrix::no_item);
        }
        for (std::size_t layer = 0; layer < matrix_.layer_count() && !reach.keeps_digit; ++layer) {
            for (const Item item : matrix_.primary_items(layer)) {
                if (matrix_.is_covered(item) || is_content()) continue;
                std::vector<Literal> cases;
                for (const Option option : matrix_.live_options(item)) cases.emplace_back(option, true);
                compare(cases, item);
            }
        }
        return step();
    }

private:
    /// A trail, and the node of it that matters.
    using Case = std::pair<Node, Node>;

    [[nodiscard]] bool is_content() const { return !best_.empty() && surcharge_for(fewest_) <= search_.enough; }

    void suppose(Literal literal) {
        const Node place = trail_of_[literal.number()] = trails_.size();
        const Trail& trail = trails_.emplace_back(implications_.follow(literal));
        if (trail.clash) offer({{place, trail.clash->truth}, {place, trail.clash->denial}}, Matrix::no_item);
    }

    /// Offers all that follows in every case.
    void compare(const std::vector<Literal>& suppositions, Item item) {
        std::vector<Case> cases;
        for (const Literal literal : suppositions) {
            if (trail_of_[literal.number()] == Implications::no_node) return;
            cases.emplace_back(trail_of_[literal.number()], 0);
        }
        if (cases.size() > nodes_.size()) nodes_.resize(cases.size(), std::vector<Node>(trail_of_.size()));
        for (std::size_t at = 0; at < cases.size(); ++at) {
            Node node = 0;
            for (const auto& inference : trails_[cases[at].first].inferences)
                nodes_[at][inference.literal.number()] = node++;
        }
        for (const auto& inference : trails_[cases.front().first].inferences) {
            if (locate(inference.literal, cases)) offer(cases, item);
        }
    }

    /// Whether every case has the literal. `nodes_` is never cleared, so what it says is checked.
    bool locate(Literal literal, std::vector<Case>& cases) const {
        for (std::size_t at = 0; at < cases.size(); ++at) {
            const auto& inferences = trails_[cases[at].first].inferences;
            const Node node = cases[at].second = nodes_[at][literal.number()];
            if (node >= inferences.size() || inferences[node].literal != literal) return false;
        }
        return true;
    }

    void offer(const std::vector<Case>& cases, Item item) {
        std::size_t size = 0;
        for (const auto& [trail, node] : cases) size += trails_[trail].inferences[node].depth + 1;
        // The longest path is a part of the proof, and is known already.
        for (const auto& [trail, node] : cases) {
            if (size >= fewest_) return;
            size += trails_[trail].proof_of(node).size() - (trails_[trail].inferences[node].depth + 1);
        }
        if (size >= fewest_) return;
        fewest_ = size;
        best_ = cases;
        item_ = item;
    }

    [[nodiscard]] std::optional<Step> step() const {
        if (best_.empty()) return std::nullopt;
        const Trail& first = trails_[best_.front().first];
        const bool is_clash = best_.size() == 2 && best_.front().first == best_.back().first;
        const Literal conclusion =
            is_clash ? first.inferences.front().literal.negation() : first.inferences[best_.front().second].literal;
        std::vector<Proof> proofs;
        for (const auto& [trail, node] : best_) proofs.push_back({&trails_[trail], node});
        Step step = is_clash ? describe_clash(first, matrix_) : describe_cases(proofs, item_, matrix_);
        step.pattern.removed = removed_by(conclusion, matrix_);
        step.rating = surcharge_for(fewest_);
        if (!search_.reach.is_dynamic && !is_clash)
            step.name = matrix_.is_cell(item_) ? "cell forcing chains" : "region forcing chains";
        return step;
    }

    const ChainSearch& search_;
    const Matrix& matrix_;
    Implications implications_;
    std::vector<Trail> trails_;
    std::vector<Node> trail_of_;            // Each literal.
    std::vector<std::vector<Node>> nodes_;  // For each case, of each literal.
    std::vector<Case> best_;
    std::size_t fewest_ = SIZE_MAX;
    Item item_ = Matrix::no_item;
};

}  // namespace

// A chain from A to B is found from a candidate that sees both: if that is true, then A is false, and so on to B being
// true, and the candidate false.
std::optional<Step> ChainSearch::find_alternating(std::size_t strong_links) const {
    Implications implications(matrix, tables, reach);
    std::optional<Trail> best;
    std::uint32_t most_depth = strong_links == 0 ? UINT32_MAX : 2 * strong_links + 1;
    for (const Option option : matrix.open_options()) {
        if (!may_suppose(implications, budget)) break;
        const Trail& trail = implications.follow({option, true}, most_depth);
        if (!trail.clash) continue;
        best = trail;
        const std::uint32_t depth = trail.inferences.back().depth;
        if (strong_links != 0 || surcharge_for(depth + 1) <= enough) break;
        most_depth = depth - 2;
    }
    if (!best) return std::nullopt;

    const std::vector<Node> nodes = best->proof_of(best->clash->denial);
    const Option target = best->inferences.front().literal.option();
    const Option first = best->inferences[nodes[1]].literal.option();
    const Option last = best->inferences[nodes[nodes.size() - 2]].literal.option();
    Step step = describe_chain(*best, matrix);
    std::vector<Option>& removed = step.pattern.removed;
    removed = first == last ? removed_by({first, true}, matrix) : matrix.common_rivals({first, last});
    if (first != last && std::ranges::count(removed, target) == 0) removed.push_back(target);
    if (strong_links == 0) step.rating = surcharge_for(first == last ? nodes.size() - 2 : nodes.size());
    return step;
}

std::optional<Step> ChainSearch::find_forcing() const { return ForcingSearch(*this).run(); }

}  // namespace dlx::sudoku::hinting
