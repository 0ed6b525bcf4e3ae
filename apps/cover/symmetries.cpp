#include "cover/symmetries.hpp"

#include "common/hash.hpp"
#include "support/input.hpp"

namespace dlx::app {

SymmetryFlags::SymmetryFlags(const Arguments& arguments) : arguments_(arguments) {
    for (const char* flag : {"distinct", "symmetries"}) {
        for (const char* other : {"invariant", "estimate", "start"}) arguments.exclude(flag, other);
    }
    arguments.exclude("invariant", "estimate");
}

void SymmetryFlags::load(const Problem& problem, Json& identity) {
    if (distinct()) identity.set("distinct", true);
    for (const char* flag : {"symmetries", "invariant"}) {
        const std::optional<std::string> path = arguments_.text(flag);
        if (!path) continue;
        generators_ = Input(*path).parse([&](std::string_view text) { return read_symmetries(problem, text); });
        Hash hash;
        for (const Symmetry& symmetry : *generators_) {
            for (const Option image : symmetry.options) hash.add(index(image));
        }
        identity.set(flag == std::string_view("invariant") ? "invariant" : "generators", std::to_string(hash.value()));
    }
}

std::optional<InvariantProblem> SymmetryFlags::invariant(const Problem& problem, Settings& settings) const {
    if (!arguments_.has("invariant")) return std::nullopt;
    InvariantProblem orbits = invariant_problem(problem, *generators_, settings);
    settings.forced.clear();
    settings.forbidden.clear();
    return orbits;
}

}  // namespace dlx::app
