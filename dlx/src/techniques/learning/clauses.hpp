#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "techniques/learning/formula.hpp"

namespace dlx::detail::learning {

/// Where a clause starts in its arena.
using ClauseRef = std::uint32_t;

/// A view of one clause, which lasts until its arena changes.
class Clause {
public:
    static constexpr std::size_t header_size = 4;

    explicit Clause(std::uint32_t* words) : words_(words) {}

    /// The first two are watched. If the clause is a reason, the first is what it implies.
    [[nodiscard]] std::span<Literal> literals() const { return {words_ + header_size, words_[0]}; }
    /// The fewest decision levels that it has been seen to span. It is 0 unless the clause was learned.
    [[nodiscard]] std::uint32_t& glue() const { return words_[1]; }
    /// How many more reductions it survives without being used.
    [[nodiscard]] std::uint32_t& grace() const { return words_[2]; }
    /// Where the last search for a literal to watch ended.
    [[nodiscard]] std::uint32_t& cursor() const { return words_[3]; }

private:
    std::uint32_t* words_;
};

/// Clauses, end to end in one array.
class ClauseArena {
public:
    ClauseRef add(Literals literals, std::uint32_t glue, std::uint32_t grace) {
        const ClauseRef start = end();
        words_.insert(words_.end(), {static_cast<std::uint32_t>(literals.size()), glue, grace, 2});
        words_.insert(words_.end(), literals.begin(), literals.end());
        return start;
    }

    Clause operator[](ClauseRef clause) { return Clause(words_.data() + clause); }
    [[nodiscard]] ClauseRef after(ClauseRef clause) const { return clause + Clause::header_size + words_[clause]; }
    [[nodiscard]] ClauseRef end() const { return words_.size(); }

private:
    std::vector<std::uint32_t> words_;
};

}  // namespace dlx::detail::learning
