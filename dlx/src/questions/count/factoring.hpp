#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "questions/count/parts.hpp"
#include "search/tree.hpp"

namespace dlx::detail {

/// Multiplies the counts of independent parts.
///
/// The lesser parts of a node are counted by searches of their own. One solution of each then stands for all, and the
/// main search goes on with the largest part, so that it can still be split, saved and remembered.
class Factoring {
public:
    explicit Factoring(const Root& root);
    ~Factoring();

    void begin_task();
    /// Looks for independent parts, if that is cheap beside the `expected` effort. True if there are some.
    bool start(Tree& tree, float expected);
    [[nodiscard]] bool under_way() const { return !parts_.empty(); }
    /// Counts on, within the tree's slice. Returns the product of the lesser parts once it is known.
    std::optional<Count> advance(Tree& tree);
    /// Takes the tree down through one solution of each lesser part.
    void commit(Tree& tree);

private:
    struct PartSearch;

    bool count_part(Tree& tree, const Residual& part);

    const Root& root_;
    PartFinder finder_;
    bool first_node_ = true;
    std::uint64_t fruitless_effort_ = 0;

    std::vector<Residual> parts_;
    std::unique_ptr<PartSearch> search_;
    std::vector<Count> counts_;
    std::vector<Step> steps_;
};

}  // namespace dlx::detail
