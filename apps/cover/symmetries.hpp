#pragma once

#include <optional>
#include <string>

#include "common/json.hpp"
#include "dlx/symmetry.hpp"
#include "support/arguments.hpp"

namespace dlx::app {

namespace flag {

inline constexpr Flag distinct{"distinct", "", "take solutions that a symmetry turns into each other as one"};
inline constexpr Flag symmetries{"symmetries", "FILE",
                                 "the same, for just the group that the symmetries in FILE generate"};
inline constexpr Flag invariant{"invariant", "FILE", "take only solutions that each symmetry in FILE keeps"};

}  // namespace flag

/// What `--distinct`, `--symmetries` and `--invariant` ask for.
class SymmetryFlags {
public:
    explicit SymmetryFlags(const Arguments& arguments);

    /// Reads any file that they name, and notes in `identity` how they change the question.
    void load(const Problem& problem, Json& identity);

    [[nodiscard]] bool distinct() const { return arguments_.has("distinct") || arguments_.has("symmetries"); }
    [[nodiscard]] const Generators& generators() const { return generators_; }
    /// With `--invariant`: the problem to search instead, which takes over the forced and forbidden options.
    std::optional<InvariantProblem> invariant(const Problem& problem, Settings& settings) const;

private:
    const Arguments& arguments_;
    Generators generators_;
};

}  // namespace dlx::app
