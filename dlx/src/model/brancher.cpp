#include "model/brancher.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

namespace dlx::modelling {
namespace {

/// What a dead end adds to the weight of the variable that was guessed, to those of the constraint that failed
/// together, and to those of the values that were forced on the way together.
constexpr float blame_for_guess = 1, blame_for_constraint = 4, blame_for_forced = 25;
/// A tight constraint starts as if it had failed a few times.
constexpr float first_blame = 15;
/// Of the blame, from one dead end to the next.
constexpr float blame_growth = 1 + 1 / 2000.0F;
constexpr float highest_blame = 1e10F;
/// A value's effort moves toward the ratio of its subtree to the usual one, to this power and at most so high.
constexpr float effort_exponent = 0.7F, highest_effort = 2;
constexpr float effort_learning_rate = 0.08F, usual_learning_rate = 0.03F;
/// The cost of a variable's values is multiplied by their number to this power, and that of a value's places by this.
constexpr float size_exponent = 0.3F, place_discount = 0.6F;
/// So that a node of a huge model takes no longer than one of a large model.
constexpr std::size_t most_variables_compared = 4096;

/// A power of a variable's number of values.
class SizePower {
public:
    explicit SizePower(float exponent) {
        for (std::size_t size = 0; size < by_size_.size(); ++size)
            by_size_[size] = std::pow(static_cast<float>(size), exponent);
        for (std::size_t bits = 0; bits < by_bits_.size(); ++bits) by_bits_[bits] = by_size_[std::popcount(bits)];
    }

    [[nodiscard]] float of_bits(Word bits) const {
        return bits < by_bits_.size() ? by_bits_[bits] : by_size_[std::popcount(bits)];
    }
    [[nodiscard]] float of(Var var, const Network& network) const {
        return network.is_wide(var) ? by_size_[std::min(network.size(var), by_size_.size() - 1)]
                                    : of_bits(network.bits(var));
    }

private:
    std::array<float, 2 * word_size> by_size_{};
    std::array<float, 1024> by_bits_{};
};

using QuadMask = std::int32_t __attribute__((vector_size(16)));

/// All ones in the lanes of these four bits.
QuadMask lanes_of(Word bits) {
    alignas(QuadMask) static constexpr auto masks = [] {
        std::array<std::array<std::int32_t, 4>, 16> all{};
        for (int set = 0; set < 16; ++set) all[set] = {-(set & 1), -(set >> 1 & 1), -(set >> 2 & 1), -(set >> 3)};
        return all;
    }();
    return std::bit_cast<QuadMask>(masks[bits % masks.size()]);
}

}  // namespace

Brancher::Brancher(const Prepared& model, Network& network, std::uint64_t seed)
    : network_(network),
      random_(seed == 0 ? std::nullopt : std::optional(Random(seed))),
      order_(network.domains().size()),
      preferred_(order_.size(), no_bit),
      weights_(order_.size(), 1),
      is_in_house_(order_.size()) {
    std::iota(order_.begin(), order_.end(), 0);
    for (const auto& propagator : network_.propagators()) {
        if (propagator->is_tight) blame(propagator->scope, first_blame);
    }
    for (const Var option : model.record.option_vars) preferred_[option] = 1;
    counters_ = {order_.size(), [&](auto add) {
                     for (const auto& propagator : network_.propagators()) {
                         if (!propagator->counts_supports) continue;
                         for (const Var var : propagator->scope) add(var, propagator.get());
                     }
                 }};
    add_houses(model);
}

void Brancher::add_houses(const Prepared& model) {
    Word values = 0;
    for (const Vars& house : model.houses) values |= union_of(house, network_.domains());
    const std::size_t height = (std::bit_width(values) + row_size - 1) / row_size;
    if (height == 0 || std::max(order_.size(), model.houses.size()) * height > most_variables_compared) return;
    height_ = height;
    for (const Vars& house : model.houses) {
        for (const Var var : house) is_in_house_[var] = 1;
    }
    History fresh{};
    fresh.efforts.fill(Quad{} + 1);
    histories_.resize(order_.size() * height_, fresh);
    guessed_at_.resize(order_.size());
    usual_efforts_.resize(order_.size());

    // A sum learns little from where one value stands, so where sums prevail the places are not worth comparing.
    if (3 * model.summed_count > 2 * order_.size()) return;
    houses_ = model.houses;
    place_costs_.resize(houses_.size() * height_);
    place_costs_of_ = {order_.size(), [&](auto add) {
                           for (std::size_t house = 0; house < houses_.size(); ++house) {
                               for (const Var var : houses_[house]) add(var, &place_costs_[house * height_]);
                           }
                       }};
}

float Brancher::read(Row History::*row, Guess guess) const {
    const auto [var, bit] = guess;
    return (histories_[var * height_ + bit / row_size].*row)[bit % row_size / quad_size][bit % quad_size];
}

void Brancher::raise(Row History::*row, Guess guess, float amount) {
    const auto [var, bit] = guess;
    (histories_[var * height_ + bit / row_size].*row)[bit % row_size / quad_size][bit % quad_size] += amount;
}

void Brancher::note(Guess guess, bool is_taken, bool has_failed) {
    ++nodes_;
    if (is_in_house_[guess.var] != 0) {
        const std::uint64_t start = std::exchange(guessed_at_[guess.var], is_taken ? nodes_ : 0);
        if (!is_taken && start != 0) note_effort(guess, nodes_ - start);
    }
    if (!has_failed) return;
    weights_[guess.var] += blame_for_guess * increment_;
    blame(network_.culprits(), blame_for_constraint * increment_);
    if (height_ != 0) blame_forced(blame_for_forced * increment_);
    if ((increment_ *= blame_growth) >= highest_blame) rescale();
}

void Brancher::note_effort(Guess guess, std::uint64_t nodes) {
    float& usual = usual_efforts_[fixed_count];
    const float excess = std::log(static_cast<float>(nodes)) - usual;
    usual += usual_learning_rate * excess;
    const float effort = std::min(highest_effort, std::exp(effort_exponent * excess));
    raise(&History::efforts, guess, effort_learning_rate * (effort - read(&History::efforts, guess)));
}

void Brancher::blame(std::span<const Var> vars, float amount) {
    for (const Var var : vars) weights_[var] += amount / static_cast<float>(vars.size());
}

void Brancher::blame_forced(float amount) {
    const std::span<const Var> fixed = network_.newly_fixed();
    const float share = amount / static_cast<float>(std::max<std::size_t>(fixed.size(), 1));
    for (const Var var : fixed) {
        if (is_in_house_[var] == 0) {
            weights_[var] += share / static_cast<float>(network_.domains()[var].size());
        } else {
            raise(&History::weights, {var, static_cast<std::uint32_t>(std::countr_zero(network_.bits(var)))}, share);
        }
    }
}

void Brancher::rescale() {
    for (float& weight : weights_) weight = (weight + 1) / highest_blame;
    for (History& history : histories_) {
        for (Quad& weights : history.weights) weights = (weights + 1) / highest_blame;
    }
    increment_ /= highest_blame;
}

// It also moves the fixed variables that it meets to the front, where the nodes below need not look.
std::optional<Guess> Brancher::choose() {
    static const SizePower by_weight(1 + size_exponent), by_cost(size_exponent);
    std::uint32_t fixed = fixed_count, end = fixed;
    for (; end < order_.size() && end - fixed < most_variables_compared; ++end) {
        const bool is_fixed = network_.is_fixed(order_[end]);
        std::swap(order_[end], order_[is_fixed ? fixed : end]);
        fixed += is_fixed ? 1 : 0;
    }
    network_.ticks += 30 + 2 * (end - fixed_count) + 8 * height_ * (end - fixed + houses_.size());
    fixed_count = fixed;
    if (fixed == order_.size()) return std::nullopt;

    // Floats that are not negative compare as their bits do, and the variable rides below them.
    Word best = ~Word{0};
    for (const Var var : std::span(order_).subspan(fixed, end - fixed)) {
        const float cost = is_in_house_[var] != 0 ? by_cost.of_bits(network_.bits(var)) * add_costs(var)
                                                  : by_weight.of(var, network_) / weights_[var];
        best = std::min(best, Word{std::bit_cast<std::uint32_t>(cost)} << 32 | var);
    }
    const auto place = cheaper_place(std::bit_cast<float>(static_cast<std::uint32_t>(best >> 32)) / place_discount);
    const Var var = place ? place->var : static_cast<Var>(best);
    if (preferred_[var] != no_bit && network_.has(var, preferred_[var])) return Guess{var, preferred_[var]};
    return place ? *place : Guess{var, choose_bit(var)};
}

// Adds the costs of its values to those of its houses, and returns their sum.
inline float Brancher::add_costs(Var var) {
    Quad sum{};
    Word bits = network_.bits(var);
    const float weight = weights_[var];
    const History* history = &histories_[var * height_];
    const auto houses = houses_.empty() ? std::span<Row* const>() : place_costs_of_[var];
    for (std::size_t row = 0; bits != 0; ++row, ++history) {
        Row costs;
        for (std::size_t at = 0; at < quads_per_row; ++at, bits >>= quad_size) {
            const Quad all = history->efforts[at] / (history->weights[at] + weight);
            sum += costs[at] = std::bit_cast<Quad>(std::bit_cast<QuadMask>(all) & lanes_of(bits));
        }
        for (Row* const house : houses) {
            for (std::size_t at = 0; at < quads_per_row; ++at) house[row][at] += costs[at];
        }
    }
    return (sum[0] + sum[2]) + (sum[1] + sum[3]);
}

// A place of the value that costs least in any house, if that is below `cost`. It clears the houses' costs.
std::optional<Guess> Brancher::cheaper_place(float cost) {
    std::size_t best_row = 0, best_lane = row_size;
    for (std::size_t row = 0; row < place_costs_.size(); ++row) {
        const Row costs = std::exchange(place_costs_[row], {});
        QuadMask is_cheaper{};
        for (const Quad quad : costs) is_cheaper |= (quad > 0) & (quad < cost);
        if (const auto halves = std::bit_cast<std::array<Word, 2>>(is_cheaper); (halves[0] | halves[1]) == 0) continue;
        best_row = row;
        for (std::size_t lane = 0; lane < row_size; ++lane) {
            const float own = costs[lane / quad_size][lane % quad_size];
            if (own <= 0 || own >= cost) continue;
            cost = own;
            best_lane = lane;
        }
    }
    if (best_lane == row_size) return std::nullopt;
    const auto bit = static_cast<std::uint32_t>(best_row % height_ * row_size + best_lane);
    std::pair<float, Var> best{INFINITY, 0};
    for (const Var var : houses_[best_row / height_]) {
        if (!network_.has(var, bit)) continue;
        const float own = read(&History::efforts, {var, bit}) / (read(&History::weights, {var, bit}) + weights_[var]);
        best = std::min(best, {random_ ? static_cast<float>(random_->below(UINT16_MAX)) : own, var});
    }
    return Guess{best.second, bit};
}

std::uint32_t Brancher::choose_bit(Var var) {
    if (!counters_[var].empty() && !network_.is_wide(var)) {
        // Solutions are densest where large tables have most rows left.
        constexpr std::uint32_t noise = 16;
        std::array<double, word_size> scores{};
        for_each_bit(network_.words(var),
                     [&](std::size_t bit) { scores[bit] = random_ ? 1 + random_->below(noise) : 1; });
        for (const Propagator* const counter : counters_[var]) counter->weigh(network_, var, scores);
        return std::ranges::max_element(scores) - scores.begin();
    }
    if (random_) {
        std::size_t chosen = 0, left = random_->below(network_.size(var));
        for_each_bit(network_.words(var), [&](std::size_t bit) { chosen = left-- == 0 ? bit : chosen; });
        return chosen;
    }
    // Of 0 and 1, it is mostly 1 that says something is there, and so rules out more.
    return network_.domains()[var].mask == (only(0) | only(1)) ? 1 : network_.first_bit(var);
}

}  // namespace dlx::modelling
