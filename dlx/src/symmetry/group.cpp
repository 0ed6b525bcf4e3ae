#include "symmetry/group.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace dlx::detail {
namespace {

// A chain that lacks a part of the group lets through at most half of all elements.
constexpr int members_in_a_row = 64;

void follow_by(Permutation& first, const Permutation& second) {
    for (std::uint32_t& point : first) point = second[point];
}

}  // namespace

Permutation identity_permutation(std::size_t degree) {
    Permutation identity(degree);
    std::iota(identity.begin(), identity.end(), 0);
    return identity;
}

RandomElements::RandomElements(std::span<const Permutation> generators, std::uint64_t seed)
    : product_(generators.front()), random_(seed) {
    constexpr std::size_t least_pool = 10, warm_up_rounds = 8;
    while (pool_.size() < least_pool) pool_.insert(pool_.end(), generators.begin(), generators.end());
    for (std::size_t left = warm_up_rounds * pool_.size(); left > 0; --left) next();
}

const Permutation& RandomElements::next() {
    const std::size_t changed = random_.below(pool_.size());
    follow_by(pool_[changed], pool_[(changed + 1 + random_.below(pool_.size() - 1)) % pool_.size()]);
    follow_by(product_, pool_[changed]);
    return product_;
}

void SchreierForest::add_generator(const Permutation& generator) {
    generators_.push_back(generator);
    Permutation& inverse = inverses_.emplace_back(generator.size());
    for (std::uint32_t point = 0; point < generator.size(); ++point) inverse[generator[point]] = point;
    for (const std::uint32_t point : std::exchange(points_, {})) way_back_[point] = unreached;
}

std::span<const std::uint32_t> SchreierForest::grow(std::uint32_t root) {
    const std::size_t begin = points_.size();
    way_back_[root] = at_root;
    points_.push_back(root);
    for (std::size_t next = begin; next < points_.size(); ++next) {
        for (std::uint32_t number = 0; number < generators_.size(); ++number) {
            const std::uint32_t image = generators_[number][points_[next]];
            if (reaches(image)) continue;
            way_back_[image] = number;
            points_.push_back(image);
        }
    }
    return std::span(points_).subspan(begin);
}

std::size_t SchreierForest::carry(std::uint32_t point, std::span<std::uint32_t> points) const {
    std::size_t work = 0;
    for (; way_back_[point] != at_root; work += points.size()) {
        const std::uint32_t* const inverse = inverses_[way_back_[point]].data();
        for (std::uint32_t& other : points) other = inverse[other];
        point = inverse[point];
    }
    return work;
}

Group::Group(std::size_t degree, std::span<const Permutation> generators, const std::optional<Count>& order,
             Budget& budget)
    : degree_(degree) {
    if (generators.empty()) return;
    RandomElements elements(generators, 0);
    for (int members = 0; order ? order_ < *order : members < members_in_a_row;) {
        members = sift(elements.next(), budget) ? 0 : members + 1;
    }
    // They are members already, unless the draws were very unlucky.
    if (!order) std::ranges::for_each(generators, [&](const Permutation& generator) { sift(generator, budget); });
}

std::span<const Permutation> Group::generators() const {
    return chain_.empty() ? std::span<const Permutation>() : chain_.front().generators();
}

bool Group::sift(Permutation element, Budget& budget) {
    std::size_t level = 0;
    for (; level < chain_.size(); ++level) {
        const std::uint32_t image = element[chain_[level].points().front()];
        if (!chain_[level].reaches(image)) break;
        budget.poll(chain_[level].carry(image, element));
    }
    if (level == chain_.size()) {
        std::uint32_t moved = 0;
        while (moved < degree_ && element[moved] == moved) ++moved;
        if (moved == degree_) return false;
        chain_.emplace_back(degree_).grow(moved);
    }
    for (SchreierForest& forest : std::span(chain_).first(level + 1)) {
        const std::uint32_t root = forest.points().front();
        order_ /= forest.points().size();
        forest.add_generator(element);
        order_ *= forest.grow(root).size();
        budget.poll(degree_);
    }
    return true;
}

Permutation Group::random_element(Random& random) const {
    Permutation element = identity_permutation(degree_);
    for (const SchreierForest& forest : chain_) {
        forest.carry(forest.points()[random.below(forest.points().size())], element);
    }
    return element;
}

Group Group::stabiliser(std::uint32_t root, std::size_t orbit_size, const SchreierForest& forest,
                        Budget& budget) const {
    const Count order = order_ / orbit_size;
    Group stabiliser(degree_);
    for (Random random(root); stabiliser.order_ < order;) {
        Permutation element = random_element(random);
        forest.carry(element[root], element);
        stabiliser.sift(std::move(element), budget);
    }
    return stabiliser;
}

}  // namespace dlx::detail
