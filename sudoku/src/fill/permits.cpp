#include "fill/permits.hpp"

#include <numeric>

namespace dlx::sudoku::filling {
namespace {

/// A counting sort. Those with key k end up from `starts[k]` to `starts[k + 1]`.
template <class Key>
std::vector<Permit> sorted(std::span<const Permit> permits, std::vector<std::uint32_t>& starts, Key key) {
    for (const Permit& permit : permits) ++starts[key(permit)];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<Permit> in_order(permits.size());
    for (const Permit& permit : permits) in_order[--starts[key(permit)]] = permit;
    return in_order;
}

}  // namespace

Permits::Permits(const Stack& stack, std::span<const Permit> permits)
    : bands_(stack.width),
      box_starts_(stack.side * bands_ + 1),
      row_starts_(stack.side + 1),
      by_digit_(
          sorted(permits, box_starts_, [&](const Permit& permit) { return permit.digit * bands_ + permit.band; })),
      by_row_(sorted(permits, row_starts_, [](const Permit& permit) { return permit.row; })) {}

}  // namespace dlx::sudoku::filling
