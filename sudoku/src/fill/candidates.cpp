#include "fill/candidates.hpp"

#include <numeric>

namespace dlx::sudoku::filling {
namespace {

/// A counting sort. Those with key k end up from `starts[k]` to `starts[k + 1]`.
template <class Key>
std::vector<Candidate> sorted(std::span<const Candidate> candidates, std::vector<std::uint32_t>& starts, Key key) {
    for (const Candidate& candidate : candidates) ++starts[key(candidate)];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<Candidate> in_order(candidates.size());
    for (const Candidate& candidate : candidates) in_order[--starts[key(candidate)]] = candidate;
    return in_order;
}

}  // namespace

Candidates::Candidates(const Stack& stack, std::span<const Candidate> candidates)
    : bands_(stack.width),
      box_starts_(stack.side * bands_ + 1),
      row_starts_(stack.side + 1),
      by_digit_(sorted(candidates, box_starts_,
                       [&](const Candidate& candidate) { return candidate.digit * bands_ + candidate.band; })),
      by_row_(sorted(candidates, row_starts_, [](const Candidate& candidate) { return candidate.row; })) {}

}  // namespace dlx::sudoku::filling
