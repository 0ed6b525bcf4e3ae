#pragma once

#include <optional>
#include <utility>

#include "dlx/technique.hpp"
#include "dlx/why.hpp"

namespace dlx::arguments {

/// About the length of a step that could be cut anywhere.
inline constexpr Ticks step_length = 200'000;

/// A search for one kind of argument, in short steps.
class Finder {
public:
    virtual ~Finder() = default;

    /// Returns what it took.
    Ticks step() {
        const Ticks ticks = work();
        spent_ += ticks;
        return ticks;
    }

    [[nodiscard]] Ticks spent() const { return spent_; }
    [[nodiscard]] bool ended() const { return ended_; }
    /// Not yet checked.
    [[nodiscard]] const std::optional<Argument>& found() const { return found_; }

protected:
    void end(std::optional<Argument> found = std::nullopt) {
        ended_ = true;
        found_ = std::move(found);
    }

private:
    virtual Ticks work() = 0;

    Ticks spent_ = 0;
    bool ended_ = false;
    std::optional<Argument> found_;
};

}  // namespace dlx::arguments
