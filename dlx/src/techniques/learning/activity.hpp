#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "techniques/learning/formula.hpp"

namespace dlx::detail::learning {

/// VSIDS: a heap of variables, by how often and how lately they took part in conflicts.
class Activity {
public:
    /// The heap starts empty.
    explicit Activity(std::size_t variables) : scores_(variables), places_(variables, absent) {}

    [[nodiscard]] bool empty() const { return heap_.empty(); }
    [[nodiscard]] Variable top() const { return heap_.front(); }
    [[nodiscard]] double score(Variable variable) const { return scores_[variable]; }

    void insert(Variable variable) {
        if (places_[variable] != absent) return;
        heap_.push_back(variable);
        sift_up(variable, heap_.size() - 1);
    }

    void pop() {
        places_[top()] = absent;
        const Variable last = heap_.back();
        heap_.pop_back();
        if (heap_.empty()) return;
        std::size_t place = 0;
        for (std::size_t child = 1; child < heap_.size(); child = 2 * place + 1) {
            if (child + 1 < heap_.size()) child += scores_[heap_[child + 1]] > scores_[heap_[child]] ? 1 : 0;
            if (scores_[heap_[child]] <= scores_[last]) break;
            put(heap_[child], place);
            place = child;
        }
        put(last, place);
    }

    /// A `weight` of 1 is worth one conflict.
    void bump(Variable variable, double weight = 1) {
        scores_[variable] += weight * increment_;
        if (places_[variable] != absent) sift_up(variable, places_[variable]);
    }

    /// In effect multiplies every score by `factor`.
    void decay(double factor) {
        constexpr double largest = 1e150;
        increment_ /= factor;
        if (increment_ < largest) return;
        for (double& score : scores_) score /= largest;
        increment_ /= largest;
    }

private:
    static constexpr std::uint32_t absent = UINT32_MAX;

    void put(Variable variable, std::size_t place) {
        heap_[place] = variable;
        places_[variable] = place;
    }

    void sift_up(Variable variable, std::size_t place) {
        for (; place > 0 && scores_[heap_[(place - 1) / 2]] < scores_[variable]; place = (place - 1) / 2) {
            put(heap_[(place - 1) / 2], place);
        }
        put(variable, place);
    }

    std::vector<double> scores_;
    std::vector<std::uint32_t> places_;
    std::vector<Variable> heap_;
    double increment_ = 1;
};

}  // namespace dlx::detail::learning
