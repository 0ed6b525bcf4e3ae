#include "search/weights.hpp"

#include <algorithm>
#include <utility>

namespace dlx::detail {
namespace {

constexpr std::size_t sample_size = 256;
// How much likelier two failures must be to share their item than two open items drawn at random. Queens, tilings and
// random problems reach 1 to 4, and colourings, large Sudoku and formulas 6 to 100.
constexpr double least_thrashing = 6;
// Each choice goes through all open items.
constexpr double most_open_items = 4096;

}  // namespace

void Weights::start_using() {
    weights_.resize(items_, 1);
    in_use_ = true;
    until_next_ = 1;
}

void Weights::learn(const State& state) {
    if (eager_) start_using();
    weights_.resize(items_, 1);
    const Item item = state.wiped_out();
    ++weights_[index(item)];
    until_next_ = 1;
    if (in_use_) return;
    sample_.push_back(item);
    open_items_ += state.open_count();
    if (sample_.size() == sample_size) judge_sample();
}

void Weights::judge_sample() {
    std::ranges::sort(sample_);
    std::size_t equal_pairs = 0;
    for (std::size_t at = 0, run = 0; at < sample_size; ++at) {
        if (sample_[at] != sample_[run]) run = at;
        equal_pairs += at - run;
    }
    const double open = static_cast<double>(std::exchange(open_items_, 0)) / sample_size;
    thrashing_ += open * static_cast<double>(2 * equal_pairs) / (sample_size * (sample_size - 1));
    in_use_ = thrashing_ >= least_thrashing * ++samples_ && open <= most_open_items;
    if (!in_use_) until_next_ = patience << std::min(samples_ - 1, 10U);
    sample_.clear();
}

std::optional<Item> Weights::choose(const State& state) {
    Item best{};
    float best_weight = 0;
    float best_size = 1;
    state.for_each_open_item([&](Item item, std::int32_t size) {
        ++items_compared_;
        const float weight = weights_[index(item)];
        if (weight * best_size <= best_weight * static_cast<float>(size)) return;
        best = item;
        best_weight = weight;
        best_size = static_cast<float>(size);
    });
    return best_weight > 0 ? std::optional(best) : std::nullopt;
}

}  // namespace dlx::detail
