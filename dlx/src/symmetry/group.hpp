#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "common/budget.hpp"
#include "common/random.hpp"
#include "dlx/count.hpp"
#include "symmetry/graph.hpp"

namespace dlx::detail {

/// Nearly uniform elements of a group, by product replacement.
class RandomElements {
public:
    /// There must be a generator.
    RandomElements(std::span<const Permutation> generators, std::uint64_t seed);

    const Permutation& next();

private:
    std::vector<Permutation> pool_;
    Permutation product_;
    Random random_;
};

/// For each point of some orbits, a way back to the orbit's root by a group's generators.
class SchreierForest {
public:
    explicit SchreierForest(std::size_t degree) : way_back_(degree, unreached) {}

    /// Forgets the orbits.
    void add_generator(const Permutation& generator);
    /// Adds the orbit of a point that is in none yet, and returns it, with that point first.
    std::span<const std::uint32_t> grow(std::uint32_t root);

    [[nodiscard]] bool reaches(std::uint32_t point) const { return way_back_[point] != unreached; }
    /// Moves `points` by an element that takes `point` to its root. Returns the work.
    std::size_t carry(std::uint32_t point, std::span<std::uint32_t> points) const;
    [[nodiscard]] const std::vector<Permutation>& generators() const { return generators_; }
    /// All that it reaches, orbit by orbit.
    [[nodiscard]] std::span<const std::uint32_t> points() const { return points_; }

private:
    static constexpr std::uint32_t unreached = ~0U, at_root = ~1U;

    std::vector<Permutation> generators_, inverses_;
    std::vector<std::uint32_t> way_back_;  // By point: which of the inverses leads toward the root.
    std::vector<std::uint32_t> points_;
};

/// A permutation group as a chain of stabilisers, built by the randomised Schreier-Sims method. Whatever takes a budget
/// throws `Budget::Expired` if that runs out.
class Group {
public:
    /// With the `order` the result is certain. Without, it is all but certain.
    Group(std::size_t degree, std::span<const Permutation> generators, const std::optional<Count>& order,
          Budget& budget);

    [[nodiscard]] std::size_t degree() const { return degree_; }
    [[nodiscard]] const Count& order() const { return order_; }
    [[nodiscard]] std::span<const Permutation> generators() const;
    /// The elements that fix a root of the forest, which must be of this group, and whose orbit has this size.
    [[nodiscard]] Group stabiliser(std::uint32_t root, std::size_t orbit_size, const SchreierForest& forest,
                                   Budget& budget) const;

private:
    explicit Group(std::size_t degree) : degree_(degree) {}

    /// Makes the element a member. False if it was one.
    bool sift(Permutation element, Budget& budget);
    Permutation random_element(Random& random) const;

    std::size_t degree_;
    /// Each holds one orbit of the elements that fix the roots of those before.
    std::vector<SchreierForest> chain_;
    Count order_ = 1;
};

Permutation identity_permutation(std::size_t degree);

}  // namespace dlx::detail
