#include <algorithm>
#include <cmath>
#include <limits>

#include "counting/counting.hpp"
#include "hash.hpp"
#include "search/job.hpp"
#include "search/search.hpp"

namespace dlx {
namespace detail {
namespace {

// The mean of independent, unbiased guesses.
class Mean {
public:
    void add(double guess) {
        ++count_;
        sum_ += guess;
        squares_ += static_cast<long double>(guess) * guess;
    }

    [[nodiscard]] std::uint64_t count() const { return count_; }

    // The guesses have a long tail upwards, so the range is three standard errors on a logarithmic scale.
    [[nodiscard]] Forecast forecast() const {
        constexpr double infinity = std::numeric_limits<double>::infinity();
        const auto mean = static_cast<double>(sum_ / std::max<std::uint64_t>(count_, 1));
        if (count_ < 2 || mean == 0 || std::isinf(mean)) return {mean, 0, infinity};
        const auto relative_variance = static_cast<double>((squares_ / sum_ / mean - 1) / (count_ - 1));
        const double spread = std::exp(3 * std::sqrt(std::max(relative_variance, 0.0)));
        return {mean, mean / spread, mean * spread};
    }

private:
    std::uint64_t count_ = 0;
    long double sum_ = 0;
    long double squares_ = 0;
};

// Follows a random few of the branches, and lets each node that it meets stand for those that it skipped.
//
// The first probe is Knuth's: one branch a node. Later ones keep a few branches for each size
// class, going by the sizes seen so far, so that they do not die out in a tree that is mostly dead ends.
class Probing : public BasicQuestion {
public:
    explicit Probing(std::uint64_t seed) : random_(seed) {}

    Verdict enter(Tree& tree) {
        const auto width = static_cast<double>(tree.branch().size());
        const double weight = weight_at(tree.depth());
        Stratum& stratum = strata_[tree.size_class()];
        stratum.now += weight * width;
        nodes_now_ += weight * width;

        const double usual = stratum.before / static_cast<double>(nodes_.count());
        const double wanted = weight * breadth / std::max(usual, stratum.now / 2);
        const double chance = usual > 0 && std::isfinite(wanted) && wanted > 0 ? std::min(1.0, wanted) : 1 / width;
        forks_.resize(tree.depth() + 1);
        forks_.back() = {weight / chance, chance, static_cast<double>(random_.next() >> 11) * 0x1p-53};
        return Verdict::branch;
    }

    // Keeping every so-manieth branch from a random start varies less than tossing a coin for each.
    bool admit(Tree& tree, Step /*step*/) {
        Fork& fork = forks_[tree.depth() - 1];
        if ((fork.luck += fork.chance) < 1) return false;
        fork.luck -= 1;
        return true;
    }

    void solution(Tree& tree) { solutions_now_ += weight_at(tree.depth()); }

    void finish_probe() {
        nodes_.add(std::exchange(nodes_now_, 0));
        solutions_.add(std::exchange(solutions_now_, 0));
        for (Stratum& stratum : strata_) stratum.before += std::exchange(stratum.now, 0);
    }

    [[nodiscard]] const Mean& nodes() const { return nodes_; }
    [[nodiscard]] const Mean& solutions() const { return solutions_; }

private:
    static constexpr double breadth = 16;

    struct Fork {
        double weight;  // Of each branch that is followed.
        double chance;
        double luck;
    };
    struct Stratum {
        double now = 0;     // Branches, in this probe.
        double before = 0;  // Summed over the earlier probes.
    };

    [[nodiscard]] double weight_at(std::size_t depth) const { return depth == 0 ? 1 : forks_[depth - 1].weight; }

    Random random_;
    std::vector<Fork> forks_;
    std::vector<Stratum> strata_{Tree::size_classes};
    double nodes_now_ = 0;
    double solutions_now_ = 0;
    Mean nodes_;
    Mean solutions_;
};

Forecast exactly(double value) { return {value, value, value}; }

Forecast scaled(const Forecast& forecast, double factor, double doubt = 1) {
    return {forecast.expected * factor, forecast.low * factor / doubt, forecast.high * factor * doubt};
}

// A share of the limits, or of one second.
Limits share_of(Limits limits, double share) {
    if (!limits.time && !limits.work) limits.time = Seconds(1);
    if (limits.time) *limits.time *= share;
    if (limits.work) limits.work = static_cast<std::uint64_t>(static_cast<double>(*limits.work) * share);
    return limits;
}

Estimate probe(const Problem& problem, const Settings& settings) {
    Job job(problem, settings, {settings.engine});
    if (job.tasks().empty()) return {};
    Search<Probing> search(job.root(), settings.seed);
    Probing& probing = search.question();
    // Without a first probe there would be nothing to say, so only a stop request cuts that one short.
    const auto spent = [&] {
        if (probing.nodes().count() == 0) return settings.limits.stop.stop_requested();
        return job.expired() || search.nodes() >= job.work_left();
    };
    for (bool done = true; done && !spent();) {
        search.begin({});
        do {
            done = search.advance(256, never_interrupted);
        } while (!done && !spent());
        if (done) probing.finish_probe();
    }
    return {probing.nodes().forecast(), probing.solutions().forecast(), {}, probing.nodes().count()};
}

}  // namespace
}  // namespace detail

Estimate estimate(const Problem& problem, const Settings& settings) {
    using namespace detail;
    if (settings.checkpoints.save || settings.checkpoints.resume) throw Error("an estimate takes no checkpoints");

    // Probes spend their time near the root, so the speed is taken from a stretch of the real search.
    Settings trial = settings;
    trial.limits = share_of(settings.limits, 0.15);
    trial.threads = 1;
    Job job(problem, trial, {settings.engine});
    const bool complete = job.run([&] { return std::make_unique<Search<Counting>>(job.root(), job.root(), nullptr); });
    const Statistics stretch = job.statistics();
    const auto nodes = static_cast<double>(stretch.nodes);
    if (complete) return {exactly(nodes), exactly(job.tally().solutions.to_double()), exactly(stretch.elapsed.count())};

    trial.limits = share_of(settings.limits, 0.85);
    trial.shard = {};
    Estimate result = probe(problem, trial);
    const double share = 1.0 / settings.shard.count;
    const double imbalance = settings.shard.count > 1 ? 1.5 : 1;
    result.nodes = scaled(result.nodes, share, imbalance);
    result.solutions = scaled(result.solutions, share, imbalance);
    result.seconds = scaled(result.nodes, stretch.elapsed.count() / std::max(nodes, 1.0), 1.5);
    return result;
}

}  // namespace dlx
