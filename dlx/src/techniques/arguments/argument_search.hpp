#pragma once

#include <optional>
#include <utility>

#include "dlx/technique.hpp"
#include "techniques/arguments/elimination.hpp"
#include "techniques/arguments/least_squares.hpp"
#include "techniques/arguments/peeling.hpp"
#include "techniques/arguments/system_builder.hpp"

namespace dlx::arguments {

/// Gives the finders equal time, and checks what they find.
class ArgumentSearch final : public Technique {
public:
    explicit ArgumentSearch(const Problem& problem);

    Outcome advance(Ticks ticks) override;

    /// Once it has refuted the problem.
    [[nodiscard]] const Argument& argument() const { return argument_; }

private:
    /// They refer to one another, so they stay where they are made.
    struct Finders {
        explicit Finders(System built) : system(std::move(built)) {}

        System system;
        Peeling peeling{system};
        Elimination elimination{peeling, common_modulus};
        LeastSquares least_squares{system};
    };

    Outcome::Kind begin();
    Outcome::Kind build();
    Outcome::Kind find();
    bool accept(const std::optional<Argument>& found);

    const Problem& problem_;
    Ticks spent_;
    Ticks granted_ = 0;
    std::optional<SystemBuilder> builder_;
    std::optional<Finders> finders_;
    Argument argument_;
};

}  // namespace dlx::arguments
