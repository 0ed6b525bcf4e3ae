#pragma once

/// The one search behind every chain: what follows, along the links between options, from supposing one of them true
/// or false. It knows items and tables, and nothing of rows or columns.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "hints/table.hpp"

namespace dlx::sudoku::hinting {

/// That an option is true, or that it is false.
class Literal {
public:
    Literal(Option option, bool is_true) : number_(2 * static_cast<std::uint32_t>(option) + (is_true ? 1 : 0)) {}

    [[nodiscard]] Option option() const { return Option{number_ / 2}; }
    [[nodiscard]] bool is_true() const { return number_ % 2 != 0; }
    [[nodiscard]] Literal negation() const { return {option(), !is_true()}; }
    /// Below twice the number of options.
    [[nodiscard]] std::uint32_t number() const { return number_; }

    friend bool operator==(Literal, Literal) = default;

private:
    std::uint32_t number_;
};

/// Which links may be followed.
struct Reach {
    /// None within a cell or through a rule, so the digit never changes.
    bool keeps_digit = false;
    /// What is found false counts as removed, which makes further links.
    bool is_dynamic = false;
    /// So do locked candidates, pairs and x-wings among what is then left.
    bool uses_patterns = false;
};

/// A place in a trail.
using Node = std::uint32_t;

/// A supposition, and then all that follows from it in the order of a breadth-first search.
struct Trail {
    struct Inference {
        Literal literal;
        /// The item that links it to its parents, if one does. Otherwise `means` names a table or a pattern.
        Item item;
        const char* means;
        /// The most links that lead to it.
        std::uint32_t depth;
        std::uint32_t first_parent;
        std::uint32_t parent_count;
    };
    /// One option has been found both true and false.
    struct Clash {
        Node truth;
        Node denial;
    };

    [[nodiscard]] std::span<const Node> parents_of(Node node) const {
        return std::span(parents).subspan(inferences[node].first_parent, inferences[node].parent_count);
    }
    /// The node and all that it rests on, in order.
    [[nodiscard]] std::vector<Node> proof_of(Node node) const;

    std::vector<Inference> inferences;
    std::vector<Node> parents;
    std::optional<Clash> clash;
};

class Implications {
public:
    static constexpr Node no_node = UINT32_MAX;

    /// Only `follow` may change the matrix while this lasts, and it leaves it as it was.
    Implications(Matrix& matrix, const Tables& tables, Reach reach);

    /// Goes on until nothing more follows within `most_depth`, or there is a clash. Unless the reach is dynamic, only
    /// a clash with the supposition counts. The next call overwrites the trail.
    const Trail& follow(Literal supposition, std::uint32_t most_depth = UINT32_MAX);

    /// The inferences so far, with other work counted as such.
    [[nodiscard]] std::uint64_t work() const { return work_; }

private:
    /// As they were when this was made.
    [[nodiscard]] std::span<const Option> live_options(Item item) const {
        return std::span(options_).subspan(starts_[index(item)], starts_[index(item) + 1] - starts_[index(item)]);
    }
    [[nodiscard]] Node node_of(Option option, bool is_true) const { return nodes_[Literal(option, is_true).number()]; }
    [[nodiscard]] bool is_followed(Item item) const { return !reach_.keeps_digit || !matrix_.is_cell(item); }

    /// Moves a cursor past the next inference of that truth, and returns it.
    Node next(Node& cursor, bool is_true) const;
    void infer(Literal literal, Item item, const char* means, std::span<const Node> parents);
    void follow_weak_links(Node truth);
    void follow_strong_links(Node denial);
    /// Adds to `causes_` the denials of its options.
    void blame(Item item);

    /// These look only where an option was removed since the cursor last moved.
    void consult_tables(Node& cursor);
    void consult(const Table& table, const Table::Ways& open_at_first);
    void look_for_patterns(Node& cursor, std::size_t size);
    void look_for_pattern(Item base, std::size_t base_layer, std::size_t size);

    Matrix& matrix_;
    const Tables& tables_;
    Reach reach_;
    std::vector<Option> options_;
    std::vector<std::uint32_t> starts_;
    std::vector<Table::Ways> open_ways_;
    std::vector<std::vector<std::size_t>> tables_of_;  // Each cell.

    Trail trail_;
    std::vector<Node> nodes_;  // Of each literal.
    std::vector<Option> removed_;
    std::vector<Node> causes_;
    std::uint64_t work_ = 0;
};

}  // namespace dlx::sudoku::hinting
