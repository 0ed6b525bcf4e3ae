#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "regress/runner.hpp"
#include "support/json.hpp"
#include "support/output.hpp"

namespace dlx::regress {

/// Shows what did not pass in the order of the cases, as soon as that order allows.
class Reporter {
public:
    /// Without an `output`, it shows only the cases that cannot be read, which go to standard error.
    Reporter(std::span<const Case> cases, app::Output* output)
        : cases_(cases), verdicts_(cases.size()), output_(output) {}

    void add(std::size_t number, Verdict verdict);

    /// Shows the rest, and returns a verdict for each case.
    std::vector<Verdict> finish() &&;

private:
    void show_next();

    std::span<const Case> cases_;
    std::vector<Verdict> verdicts_;
    app::Output* output_;
    std::size_t done_ = 0;
    std::size_t shown_ = 0;
};

/// A line such as "3 passed, 1 failed".
std::string summary(std::span<const Verdict> verdicts);

/// The same tallies, and every verdict that has something to say.
app::Json to_json(std::span<const Case> cases, std::span<const Verdict> verdicts);

}  // namespace dlx::regress
