#pragma once

#include <map>
#include <utility>

#include "regress/runner.hpp"
#include "regress/scoreboard.hpp"
#include "regress/spool.hpp"
#include "support/output.hpp"

namespace dlx::regress {

/// Shows what did not pass, the scoreboard and the tallies, as lines or as one JSON object.
class Reporter {
public:
    Reporter(app::Output& output, bool json, Scoreboard scoreboard)
        : output_(output), json_(json), scoreboard_(std::move(scoreboard)) {}

    /// A case that cannot be read goes to standard error.
    void add(const Case& entry, const Verdict& verdict);
    void finish();

    [[nodiscard]] const Tally& tally() const { return tally_; }

private:
    app::Output& output_;
    bool json_;
    Scoreboard scoreboard_;
    Tally tally_;
    std::size_t cases_ = 0;
    std::map<Verdict::Kind, Spool> findings_;
};

}  // namespace dlx::regress
