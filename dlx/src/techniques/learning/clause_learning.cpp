#include "techniques/learning/clause_learning.hpp"

#include <optional>

#include "techniques/learning/encoding.hpp"
#include "techniques/learning/solver.hpp"
#include "techniques/learning/symmetry.hpp"

namespace dlx::detail {
namespace learning {
namespace {

// In literals. Beyond it, one step of the search for symmetries would not get far enough.
constexpr std::size_t longest_for_symmetry = 400'000;

class ClauseLearning final : public Technique {
public:
    ClauseLearning(const Problem& problem, std::uint64_t seed)
        : problem_(problem), seed_(seed), set_up_(set_up_ticks(problem)) {}

    Outcome advance(Ticks ticks) override {
        if (set_up_ > longest_set_up) return {Outcome::given_up};
        // Work that cannot be sliced waits until it has been paid for, so an easy problem never starts it.
        granted_ += ticks;
        if (granted_ <= spent()) return {};
        if (!encoding_) encoding_.emplace(problem_, Encoding::Tables::as_clauses);
        if (!solver_) solver_.emplace(encoding_->formula(), seed_);
        break_symmetry();
        if (granted_ <= spent()) return {};
        const Solver::Answer answer = solver_->solve(granted_ - spent());
        if (answer == Solver::Answer::unknown) return {};
        if (answer == Solver::Answer::unsatisfiable) return {Outcome::refuted};
        return {Outcome::solved, encoding_->decode([&](Literal literal) { return solver_->is_true(literal); })};
    }

private:
    [[nodiscard]] Ticks spent() const { return set_up_ + symmetry_ticks_ + (solver_ ? solver_->ticks() : 0); }

    // It takes turns with the search until it has nothing more to find.
    void break_symmetry() {
        const Formula& formula = encoding_->formula();
        if (symmetry_done_ || formula.length() > longest_for_symmetry || solver_->ticks() <= symmetry_ticks_) return;
        if (!symmetry_) symmetry_.emplace(formula);
        for (const Literal literal : symmetry_->step()) solver_->fix(literal);
        symmetry_ticks_ = symmetry_->ticks();
        symmetry_done_ = symmetry_->exhausted();
        if (symmetry_done_) symmetry_.reset();
    }

    const Problem& problem_;
    std::uint64_t seed_;
    Ticks set_up_;
    Ticks granted_ = 0;
    std::optional<Encoding> encoding_;
    std::optional<Solver> solver_;
    std::optional<Symmetry> symmetry_;
    Ticks symmetry_ticks_ = 0;
    bool symmetry_done_ = false;
};

}  // namespace
}  // namespace learning

std::unique_ptr<Technique> clause_learning(const Problem& problem, std::uint64_t seed) {
    return std::make_unique<learning::ClauseLearning>(problem, seed);
}

}  // namespace dlx::detail
