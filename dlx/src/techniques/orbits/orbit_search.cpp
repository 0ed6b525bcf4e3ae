#include "techniques/orbits/orbit_search.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "symmetry/labelling.hpp"
#include "symmetry/orderly.hpp"
#include "techniques/orbits/invariant_search.hpp"

namespace dlx::detail {
namespace {

// A chain of stabilisers is made in one go, in time that grows with the options and the square of the generators.
constexpr std::size_t most_work_for_a_chain = 20'000'000;

class OrderlySearch final : public Technique {
public:
    OrderlySearch(const Problem& problem, const Group& group, const Tuning& tuning)
        : root_(make_root(problem, {}, tuning)),
          search_(root_, problem, group, Budget(Limits{}),
                  [this](const Solution& found, const Count& /*symmetries*/) { return solution_ = found, true; }) {
        search_.begin({});
    }

    Outcome advance(Ticks ticks) override {
        constexpr std::uint64_t slice = 16;
        for (granted_ += static_cast<double>(ticks); search_.ticks() < granted_;) {
            const bool exhausted = search_.advance(slice, never_interrupted);
            if (solution_) return {Outcome::solved, *solution_};
            if (exhausted) return {Outcome::refuted};
        }
        return {};
    }

private:
    Root root_;
    Search<Orderly> search_;
    std::optional<Solution> solution_;
    double granted_ = 0;
};

class OrbitSearch final : public Technique {
public:
    OrbitSearch(const Problem& problem, std::uint64_t seed, Tuning tuning)
        : problem_(problem), seed_(seed), tuning_(std::move(tuning)) {}

    Outcome advance(Ticks ticks) override {
        if (has_given_solution_) return {Outcome::given_up};
        if (!schedule_) return find_group(ticks);
        Outcome answer;
        const Ticks spent = schedule_->give_turn(ticks, [&](Outcome& outcome) { answer = std::move(outcome); });
        if (spent == 0) return {Outcome::given_up};
        has_given_solution_ = answer.kind == Outcome::solved;
        if (answer.kind == Outcome::given_up) answer.kind = Outcome::not_yet;
        answer.spent = spent;
        return answer;
    }

private:
    Outcome find_group(Ticks ticks) {
        constexpr Ticks set_up_per_option = 300;
        if ((granted_ += ticks) < set_up_per_option * problem_.option_count()) return {};
        if (graph_.size() == 0) {
            graph_ = ProblemGraph(problem_).draw_whole({}, {});
            // Only whether there is a solution matters here.
            for (Vertex option = 0; option < problem_.option_count(); ++option) {
                graph_.set_kind(option, {VertexKind::option});
            }
            labelling_.start(graph_, Labelling::Wanted::group);
        }
        if (!label(ticks)) return {labelling_.is_bulky() ? Outcome::given_up : Outcome::not_yet};
        for (Permutation image : labelling_.generators()) {
            image.resize(problem_.option_count() + problem_.item_count());
            if (!std::is_sorted(image.begin(), image.end() - static_cast<std::ptrdiff_t>(problem_.item_count()))) {
                generators_.push_back(std::move(image));
            }
        }
        if (generators_.empty() || (!has_long_orbits() && !tuning_.eager)) return {Outcome::given_up};
        const auto invariant = [this](std::uint64_t seed) {
            return std::make_unique<InvariantSearch>(problem_, generators_, seed, tuning_);
        };
        schedule_.emplace(std::vector<TechniqueKind>{{invariant}, {[this](std::uint64_t) { return orderly(); }}},
                          seed_);
        return {};
    }

    // True once the group is known. A turn may be long, so the memory is looked at in between.
    bool label(Ticks ticks) {
        constexpr std::uint64_t slice = 1'000'000;
        const std::uint64_t end = labelling_.work() + ticks / Labelling::ticks_per_work + 1;
        while (labelling_.work() < end && !labelling_.is_bulky()) {
            if (labelling_.advance(std::min(end, labelling_.work() + slice))) return true;
        }
        return false;
    }

    // Short ones, as of a few interchangeable colours, are better left to the learner.
    [[nodiscard]] bool has_long_orbits() const {
        constexpr std::size_t long_orbit = 8;
        const std::vector<std::uint32_t> sizes = Orbits(problem_.option_count(), generators_).sizes();
        return sizes.size() >= long_orbit * (sizes.size() - std::ranges::count(sizes, 0U));
    }

    // Any subgroup would serve, so the order need not be certain.
    std::unique_ptr<Technique> orderly() {
        const std::size_t options = problem_.option_count();
        if (generators_.size() * generators_.size() * options > most_work_for_a_chain) return nullptr;
        std::vector<Permutation> moves = generators_;
        for (Permutation& image : moves) image.resize(options);
        Budget budget{Limits{}};
        return std::make_unique<OrderlySearch>(problem_, Group(options, moves, std::nullopt, budget), tuning_);
    }

    const Problem& problem_;
    std::uint64_t seed_;
    Tuning tuning_;
    Ticks granted_ = 0;
    Graph graph_;
    Labelling labelling_;
    std::vector<Permutation> generators_;
    std::optional<Schedule> schedule_;
    bool has_given_solution_ = false;
};

}  // namespace

std::unique_ptr<Technique> orbit_search(const Problem& problem, std::uint64_t seed, const Tuning& tuning) {
    return std::make_unique<OrbitSearch>(problem, seed, tuning);
}

}  // namespace dlx::detail
