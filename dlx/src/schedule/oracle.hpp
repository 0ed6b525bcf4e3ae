#pragma once

#include <span>

#include "dlx/technique.hpp"
#include "engine/step.hpp"

namespace dlx::detail {

/// A technique that is asked about one cube after another, and keeps what it learns from each. A cube is the solutions
/// that agree with some steps.
class Oracle : public Technique {
public:
    /// Its next turns seek one solution in this cube, or refute the cube. They end at the first answer.
    virtual void ask(std::span<const Step> cube) = 0;
    /// Asks that its next solution agree with the step, if that comes easily.
    virtual void prefer(Step step) = 0;
};

}  // namespace dlx::detail
