#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "common/random.hpp"
#include "model/network.hpp"
#include "model/prepared.hpp"

namespace dlx::modelling {

/// That a variable has the value of a bit.
struct Guess {
    Var var;
    std::uint32_t bit;
};

/// Guesses where there are few values, and where dead ends have been (dom/wdeg).
///
/// In houses it is finer. Each value of each variable has a *cost*, which estimates the work below a guess of it. The
/// guess is in the cheapest set of alternatives: the values of one variable, or the places of one value in a house.
class Brancher {
public:
    /// Both must outlive it. With a seed other than 0 it chooses values at random.
    Brancher(const Prepared& model, Network& network, std::uint64_t seed);

    /// Has it try this value first, wherever it can.
    void prefer(Guess guess) { preferred_[guess.var] = guess.bit; }
    /// Nothing if every variable is fixed.
    std::optional<Guess> choose();
    /// Learns from a guess, or its denial, that the network has just propagated.
    void note(Guess guess, bool is_taken, bool has_failed);

    /// So many variables are known to be fixed. The search keeps it for each node, and puts it back.
    std::uint32_t fixed_count = 0;

private:
    static constexpr std::uint32_t no_bit = UINT32_MAX;
    static constexpr std::size_t quad_size = 4, quads_per_row = 3, row_size = quad_size * quads_per_row;

    /// A row has a number for each of some values. A variable or a house has `height_` rows.
    using Quad = float __attribute__((vector_size(quad_size * sizeof(float))));
    using Row = std::array<Quad, quads_per_row>;
    struct History {
        Row weights;  // Beside that of the variable.
        Row efforts;  // The nodes below a guess, compared with those below others.
    };

    void add_houses(const Prepared& model);
    [[nodiscard]] float read(Row History::*row, Guess guess) const;
    void raise(Row History::*row, Guess guess, float amount);
    void note_effort(Guess guess, std::uint64_t nodes);
    void blame(std::span<const Var> vars, float amount);
    void blame_forced(float amount);
    void rescale();
    float add_costs(Var var);
    std::optional<Guess> cheaper_place(float cost);
    std::uint32_t choose_bit(Var var);

    Network& network_;
    std::optional<Random> random_;
    Vars order_;  // The fixed ones come first.
    std::vector<std::uint32_t> preferred_;
    /// By variable: the propagators that count supports.
    detail::FlatLists<const Propagator*> counters_;

    /// How often each variable has had a part in a dead end, the recent ones counting for more.
    std::vector<float> weights_;
    float increment_ = 1;

    // These are empty without houses.
    std::size_t height_ = 0;
    std::vector<History> histories_;
    std::vector<std::uint64_t> guessed_at_;  // By variable: the node of a guess that is still to be denied, or 0.
    std::vector<float> usual_efforts_;       // By `fixed_count`, as logarithms.
    std::uint64_t nodes_ = 0;

    std::vector<std::uint8_t> is_in_house_;
    std::span<const Vars> houses_;  // Those whose places it compares.
    std::vector<Row> place_costs_;  // By house: of all the places of each value.
    detail::FlatLists<Row*> place_costs_of_;
};

}  // namespace dlx::modelling
