#include "questions/best/open_nodes.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace dlx::detail {
namespace {

constexpr std::size_t most_node_bytes = std::size_t{1} << 28;

bool is_less_promising(const OpenNode& one, const OpenNode& other) { return one.estimate > other.estimate; }

/// Roughly, since it shares most of them with other nodes.
std::size_t bytes_of(const OpenNode& node) {
    constexpr std::size_t overhead = 400, own_restrictions = 3;
    std::size_t bytes = overhead + node.path.size() * sizeof(node.path[0]) + node.basis->size() * sizeof(lp::Basic);
    for (const auto& restriction : std::span(node.path).last(std::min(node.path.size(), own_restrictions)))
        bytes += 2 * restriction->size() * sizeof(Option);
    return bytes;
}

}  // namespace

void OpenNodes::add(OpenNode node) {
    const std::scoped_lock lock(mutex_);
    bounds_.insert(node.bound);
    const std::size_t bytes = bytes_ + bytes_of(node);
    if (!stack_.empty() || bytes > most_node_bytes || !memory_.grow_to(bytes)) return stack_.push_back(std::move(node));
    bytes_ = bytes;
    heap_.push_back(std::move(node));
    std::ranges::push_heap(heap_, is_less_promising);
}

std::optional<OpenNode> OpenNodes::take(Cost cutoff) {
    const std::scoped_lock lock(mutex_);
    while (!stack_.empty() || !heap_.empty()) {
        if (stack_.empty()) {
            std::ranges::pop_heap(heap_, is_less_promising);
            bytes_ -= bytes_of(heap_.back());
        }
        std::vector<OpenNode>& source = stack_.empty() ? heap_ : stack_;
        OpenNode node = std::move(source.back());
        source.pop_back();
        if (node.bound <= cutoff) return node;
        bounds_.erase(bounds_.find(node.bound));
    }
    return std::nullopt;
}

void OpenNodes::close(Cost bound) {
    const std::scoped_lock lock(mutex_);
    bounds_.erase(bounds_.find(bound));
}

std::optional<Cost> OpenNodes::bound() const {
    const std::scoped_lock lock(mutex_);
    return bounds_.empty() ? std::nullopt : std::optional(*bounds_.begin());
}

std::optional<double> OpenNodes::best_estimate() const {
    const std::scoped_lock lock(mutex_);
    return heap_.empty() || !stack_.empty() ? std::nullopt : std::optional(heap_.front().estimate);
}

}  // namespace dlx::detail
