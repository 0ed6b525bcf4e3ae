#include "model/implied_sums.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <set>
#include <utility>

#include "model/constraints/constraints.hpp"

namespace dlx::modelling {
namespace {

/// Unless its terms differ, a longer implied sum says too little.
constexpr std::size_t most_terms_implied = 6;
/// Each search for implied sums looks at about so many terms at most.
constexpr std::size_t most_implying_work = 20'000'000;

/// The sums of a house's lowest 0, 1, 2 and so on values.
std::vector<Value> running_sums(const Vars& house, const Domains& domains) {
    std::vector<Value> sums{0};
    const Word values = union_of(house, domains);
    for_each_bit({&values, 1}, [&](std::size_t value) { sums.push_back(sums.back() + static_cast<Value>(value)); });
    return sums;
}

/// A run of houses that grows, and the cages that lie mostly within it.
class Area {
public:
    Area(const std::vector<const Equation*>& cages, const Domains& domains)
        : cages_(cages), weights_(domains.size()), cages_of_(domains.size(), [&](auto add) {
              for (std::uint32_t cage = 0; cage < cages.size(); ++cage) {
                  for (const Var var : cages[cage]->left) add(var, cage);
              }
          }) {}

    void clear() {
        for (const Var var : touched_) weights_[var] = 0;
        touched_.clear();
        inside_.assign(cages_.size(), 0);
        total_ = 0;
        terms_ = 0;
        work += cages_.size();
    }

    /// A cage is taken off the area's sum as soon as that makes the equation shorter.
    void add(const Vars& house, Value sum) {
        total_ += sum;
        for (const Var var : house) shift(var, 1);
        for (const Var var : house) {
            for (const std::uint32_t number : cages_of_[var]) {
                const Equation& cage = *cages_[number];
                work += cage.left.size();
                if (inside_[number] < 0 || 2 * ++inside_[number] <= std::ssize(cage.left)) continue;
                const auto left_over = std::ranges::count_if(cage.left, [&](Var term) { return weights_[term] > 0; });
                if (2 * left_over <= std::ssize(cage.left)) continue;
                inside_[number] = -1;
                for (const Var term : cage.left) shift(term, -1);
                total_ -= cage.excess;
            }
        }
        work += house.size();
    }

    [[nodiscard]] std::size_t terms() const { return terms_; }
    Equation leftover() {
        Equation equation{.left = {}, .excess = total_};
        touched_ = sorted_set(std::move(touched_));
        work += touched_.size();
        for (const Var var : touched_) {
            Vars& side = weights_[var] > 0 ? equation.left : equation.right;
            side.insert(side.end(), std::abs(weights_[var]), var);
        }
        if (equation.left < equation.right) return {equation.right, equation.left, -equation.excess};
        return equation;
    }

    std::size_t work = 0;

private:
    void shift(Var var, int by) {
        if (weights_[var] == 0) touched_.push_back(var);
        terms_ += std::abs(weights_[var] + by) - std::abs(weights_[var]);
        weights_[var] += by;
    }

    const std::vector<const Equation*>& cages_;
    std::vector<int> weights_;
    detail::FlatLists<std::uint32_t> cages_of_;
    std::vector<int> inside_;  // By cage: its terms in the area, or -1 once it is taken off.
    Vars touched_;
    Value total_ = 0;
    std::size_t terms_ = 0;
};

/// Looks for tight sets of long sums, each of which is a bit, by houses that do not overlap.
class Combiner {
public:
    Combiner(const std::vector<const Equation*>& sums, const std::vector<Vars>& houses, const Domains& domains)
        : sums_(sums), houses_(houses), counts_(domains.size()) {
        for (const Vars& house : houses) lowest_.push_back(running_sums(house, domains));
    }

    void add_tight_sets(std::vector<SplitSum>& combined) {
        std::set<Word> seen;
        for (const bool is_high : {true, false}) {
            for (std::size_t first = 0; first <= sums_.size() && work_ < most_implying_work; ++first) {
                const Word all = ~Word{0} >> (word_size - sums_.size());
                const Word set = tighten(first == sums_.size() ? all : only(first), is_high);
                if (is_single(set) || slack(set, is_high) > std::ssize(houses_[0]) || !seen.insert(set).second)
                    continue;
                SplitSum& sum = combined.emplace_back();
                sum.total = split(set, [&](std::size_t, const Vars& part) { sum.parts.push_back(part); });
            }
        }
    }

private:
    /// Adds or drops one sum at a time, for as long as that takes up slack.
    Word tighten(Word set, bool is_high) {
        for (Value least = slack(set, is_high);;) {
            Word best = set;
            for (std::size_t at = 0; at < sums_.size(); ++at) {
                const Word other = set ^ only(at);
                if (is_single(other)) continue;
                if (const Value left = slack(other, is_high); left < least) {
                    least = left;
                    best = other;
                }
            }
            if (best == set) return set;
            set = best;
        }
    }

    /// How far the total is from the highest, or the lowest, that the houses allow.
    Value slack(Word set, bool is_high) {
        Value bound = 0;
        const Value total = split(set, [&](std::size_t house, const Vars& part) {
            const std::vector<Value>& sums = lowest_[house];
            bound += is_high ? sums.back() - sums[sums.size() - 1 - part.size()] : sums[part.size()];
        });
        return is_high ? bound - total : total - bound;
    }

    /// Returns the total. A variable that is in several sums is in as many parts of its house.
    template <class Visit>
    Value split(Word set, const Visit& visit) {
        Value total = 0;
        for_each_bit({&set, 1}, [&](std::size_t number) {
            total += sums_[number]->excess;
            for (const Var var : sums_[number]->left) ++counts_[var];
        });
        for (std::size_t house = 0; house < houses_.size(); ++house) {
            for (bool has_more = true; has_more;) {
                part_.clear();
                has_more = false;
                for (const Var var : houses_[house]) {
                    if (counts_[var] == 0) continue;
                    part_.push_back(var);
                    has_more = --counts_[var] > 0 || has_more;
                }
                work_ += houses_[house].size();
                if (!part_.empty()) visit(house, part_);
            }
        }
        return total;
    }

    const std::vector<const Equation*>& sums_;
    const std::vector<Vars>& houses_;
    std::vector<std::vector<Value>> lowest_;
    std::vector<int> counts_;
    Vars part_;
    std::size_t work_ = 0;
};

}  // namespace

std::vector<Equation> innies_and_outies(const std::vector<Equation>& equations,
                                        const std::vector<std::vector<Vars>>& layers, const Groups& groups,
                                        const Domains& domains) {
    std::vector<const Equation*> cages;
    std::set<std::pair<Vars, Vars>> seen;
    for (const Equation& equation : equations) {
        if (equation.right.empty()) cages.push_back(&equation);
    }
    std::vector<Equation> implied;
    if (cages.empty()) return implied;
    Area area(cages, domains);
    const auto consider = [&](std::size_t house_size) {
        if (area.terms() >= std::max(house_size, most_terms_implied + 1)) return;
        Equation equation = area.leftover();
        const bool is_cage = equation.right.empty() && groups.are_different(equation.left);
        // A cage that leaves out just one variable of a house says no more than that does.
        const bool is_useful = is_cage ? area.terms() + 1 < house_size : area.terms() <= most_terms_implied;
        const bool are_small = (union_of(equation.left, domains) | union_of(equation.right, domains)) <= small_values;
        const bool is_trivial = area.terms() == 0 && equation.excess == 0;
        if (is_useful && are_small && !is_trivial && seen.emplace(equation.left, equation.right).second)
            implied.push_back(std::move(equation));
    };
    for (const std::vector<Vars>& layer : layers) {
        std::vector<Value> sums;
        sums.reserve(layer.size());
        for (const Vars& house : layer) sums.push_back(running_sums(house, domains).back());
        for (std::size_t first = 0; first < layer.size() && area.work < most_implying_work; ++first) {
            area.clear();
            for (std::size_t last = first; last < layer.size(); ++last) {
                area.add(layer[last], sums[last]);
                consider(layer[last].size());
            }
        }
    }
    return implied;
}

std::vector<SplitSum> combined_sums(const std::vector<Equation>& equations,
                                    const std::vector<std::vector<Vars>>& layers, const Groups& groups,
                                    const Domains& domains) {
    constexpr std::size_t most_layers = 4;
    std::vector<SplitSum> combined;
    for (const std::vector<Vars>& layer : std::span(layers).first(std::min(most_layers, layers.size()))) {
        std::vector<bool> is_covered(domains.size());
        for (const Vars& house : layer) {
            for (const Var var : house) is_covered[var] = true;
        }
        std::vector<const Equation*> sums;
        for (const Equation& sum : equations) {
            if (sums.size() < word_size && sum.right.empty() && sum.left.size() > 2 &&
                std::ranges::all_of(sum.left, [&](Var var) -> bool { return is_covered[var]; }) &&
                !groups.are_different(sum.left)) {
                sums.push_back(&sum);
            }
        }
        if (sums.size() >= 2) Combiner(sums, layer, domains).add_tight_sets(combined);
    }
    return combined;
}

}  // namespace dlx::modelling
