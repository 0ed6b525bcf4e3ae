#include <algorithm>
#include <cmath>
#include <limits>

#include "common/random.hpp"
#include "questions/count/counting.hpp"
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
    // The real search branches with more care where it expects more effort. Probes learn nothing of effort, so they
    // go by a stretch of that search.
    Probing(std::uint64_t seed, std::span<const float> usual_efforts)
        : random_(seed), efforts_(usual_efforts.begin(), usual_efforts.end()) {
        for (std::size_t size = 1; size < efforts_.size(); ++size) {
            if (efforts_[size] == 0) efforts_[size] = 1.2F * std::min(efforts_[size - 1], 1e30F);
        }
    }

    Verdict enter(Tree& tree) {
        const auto width = static_cast<double>(tree.branch_expecting(efforts_[tree.size_class()]).size());
        const double multiplier = multiplier_at(tree.depth());
        Stratum& stratum = strata_[tree.size_class()];
        stratum.now += multiplier * width;
        nodes_now_ += multiplier * width;

        const double usual = stratum.before / static_cast<double>(nodes_.count());
        const double wanted = multiplier * breadth / std::max(usual, stratum.now / 2);
        const double chance = usual > 0 && std::isfinite(wanted) && wanted > 0 ? std::min(1.0, wanted) : 1 / width;
        forks_.resize(tree.depth() + 1);
        forks_.back() = {multiplier / chance, chance, static_cast<double>(random_.next() >> 11) * 0x1p-53};
        return Verdict::branch;
    }

    // Keeping every so-manieth branch from a random start varies less than tossing a coin for each.
    bool admit(Tree& tree, Step /*step*/) {
        Fork& fork = forks_[tree.depth() - 1];
        if ((fork.luck += fork.chance) < 1) return false;
        fork.luck -= 1;
        return true;
    }

    void solution(Tree& tree) { solutions_now_ += multiplier_at(tree.depth()); }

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
        double multiplier;  // Of each branch that is followed.
        double chance;
        double luck;
    };
    struct Stratum {
        double now = 0;     // Branches, in this probe.
        double before = 0;  // Summed over the earlier probes.
    };

    [[nodiscard]] double multiplier_at(std::size_t depth) const {
        return depth == 0 ? 1 : forks_[depth - 1].multiplier;
    }

    Random random_;
    std::vector<float> efforts_;
    std::vector<Fork> forks_;
    std::vector<Stratum> strata_{Tree::size_classes};
    double nodes_now_ = 0;
    double solutions_now_ = 0;
    Mean nodes_;
    Mean solutions_;
};

Forecast exactly(double value) { return {value, value, value}; }

Forecast scaled(const Forecast& forecast, double factor, double doubt) {
    return {forecast.expected * factor, forecast.low * factor / doubt, forecast.high * factor * doubt};
}

constexpr std::uint64_t slice = 16;
// Spending on looking ahead must count towards a limit on work.
constexpr std::uint64_t moves_per_node = 16;

Estimate estimate(Job& job) {
    const Settings& settings = job.settings();
    const Budget& budget = job.budget();
    std::uint64_t charged = 0;
    const auto spends = [&](const Budget& part, std::uint64_t work) {
        part.charge(work - std::exchange(charged, work));
        return part.is_spent();
    };

    // Probes spend their time near the root, so the speed is taken from a stretch of the real search.
    Search<Counting> stretch(job.root(), job.root(), nullptr);
    const Budget for_stretch = budget.part(0.2, 0.2);
    const bool complete = std::ranges::all_of(job.tasks(), [&](const Task& task) {
        stretch.begin(task);
        return advance_until(stretch, slice, [&] { return spends(for_stretch, stretch.nodes()); });
    });
    const auto nodes = static_cast<double>(stretch.nodes());
    const double seconds = job.statistics().elapsed.count();
    if (complete) return {exactly(nodes), exactly(stretch.tally().solutions.to_double()), exactly(seconds)};

    Search<Probing> search(job.root(), settings.seed, stretch.tree().usual_efforts());
    Probing& probing = search.question();
    // Without a first probe there would be nothing to say, so when that one runs late it only has to hurry.
    const auto spent = [&] {
        if (!spends(budget, stretch.nodes() + search.nodes() + search.tree().effort() / moves_per_node)) return false;
        search.tree().chooser().allow_scattering(false);
        return probing.nodes().count() > 0 || settings.limits.stop.stop_requested();
    };
    while (!spent()) {
        search.begin({});
        if (!advance_until(search, slice, spent)) break;
        probing.finish_probe();
    }

    // Shards differ in size, and what the real search learns on its way shapes its tree.
    const double fraction = 1.0 / settings.shard.count;
    const double imbalance = settings.shard.count > 1 ? 1.5 : 1;
    const double learning = job.root().may_shortcut() ? 1.5 : 1;
    const Forecast tree = scaled(probing.nodes().forecast(), fraction, imbalance * learning);
    return {tree, scaled(probing.solutions().forecast(), fraction, imbalance), scaled(tree, seconds / nodes, 1.5),
            probing.nodes().count()};
}

}  // namespace
}  // namespace detail

Estimate estimate(const Problem& problem, const Settings& settings) {
    Settings limited = settings;
    if (!limited.limits.time && !limited.limits.work) limited.limits.time = Seconds(1);
    detail::Job job(problem, limited, {settings.engine});
    return job.tasks().empty() ? Estimate{} : detail::estimate(job);
}

}  // namespace dlx
