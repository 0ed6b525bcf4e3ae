#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "techniques/learning/propagator.hpp"

namespace dlx::detail::learning {

/// Learned clauses of at most this glue are kept for good, and up to the next they are kept for longer than the rest.
inline constexpr std::uint32_t core_glue = 2;
inline constexpr std::uint32_t middle_glue = 6;

/// Turns a conflict into a clause: resolution to the first unique implication point, then minimisation and shrinking.
class Analysis {
public:
    explicit Analysis(Propagator& propagator);

    /// Analyses the propagator's conflict, which must not be at level 0.
    void run();

    /// The clause, by descending level. Only its first literal is of the conflict's level.
    [[nodiscard]] Literals clause() const { return clause_; }
    [[nodiscard]] std::uint32_t glue() const { return glue_; }
    /// The variables that took part.
    [[nodiscard]] std::span<const Variable> involved() const { return {marked_.data(), involved_}; }

private:
    enum class Mark : std::uint8_t {
        none,
        implied,  // By the falsity of the clause's literals.
        not_implied,
    };

    void mark(Variable variable, Mark mark);
    void resolve();
    void note_use(const Reason& reason);
    std::uint32_t count_levels(Literals literals);
    void shorten();
    bool is_implied(Variable variable, unsigned depth);
    bool follows_from_the_rest(Variable variable, unsigned depth);
    Literal dominator(Literals block);

    Propagator& propagator_;
    std::vector<Literal> clause_;
    std::uint32_t glue_ = 0;
    std::vector<Mark> marks_;
    std::vector<Variable> marked_;
    std::size_t involved_ = 0;
    std::vector<std::uint64_t> level_stamps_;  // Equal to `stamp_` for the levels that were last counted.
    std::uint64_t stamp_ = 0;
    std::vector<std::uint64_t> open_stamps_;  // By trail position. Equal to `search_` if `dominator` has met it.
    std::uint64_t search_ = 0;
};

}  // namespace dlx::detail::learning
