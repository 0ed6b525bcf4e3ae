#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <vector>

#include "engine/memory_pool.hpp"
#include "questions/best/program_node.hpp"
#include "questions/best/splits.hpp"

namespace dlx::detail {

struct OpenNode {
    Restrictions path = {};
    std::shared_ptr<const lp::Basis> basis = {};
    /// What is proved of it, and the objective that is expected.
    Cost bound = -unreachable;
    double estimate = 0;
    /// How it came from its parent, if the pseudocosts are to learn from that.
    struct Origin {
        Split split;
        std::size_t side;
        double objective;
    };
    std::optional<Origin> origin = {};
};

/// The nodes of a branch and cut that are waiting or being searched. Any threads may share it.
///
/// The most promising comes first. Once memory is short the newest does, so that the search goes on depth first.
class OpenNodes {
public:
    explicit OpenNodes(MemoryPool& memory) : memory_(memory) {}

    void add(OpenNode node);
    /// Its bound stays open until it is given to `close`, after any nodes below it have been added.
    std::optional<OpenNode> take(Cost cutoff);
    void close(Cost bound);

    /// The least of all that are open, if there are any.
    [[nodiscard]] std::optional<Cost> bound() const;
    /// That of the next node, if one is waiting and memory allows a choice.
    [[nodiscard]] std::optional<double> best_estimate() const;

private:
    mutable std::mutex mutex_;
    std::vector<OpenNode> heap_, stack_;
    std::multiset<Cost> bounds_;
    MemoryPool::Reservation memory_;
    std::size_t bytes_ = 0;
};

}  // namespace dlx::detail
