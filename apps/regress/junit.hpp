#pragma once

#include "regress/runner.hpp"
#include "regress/spool.hpp"

namespace dlx::regress {

/// A JUnit XML report with one suite. A case's class is its file, and one that did not finish is skipped.
class Junit {
public:
    void add(const Case& entry, const Verdict& verdict);
    void write_to(app::Output& output, Tally tally) const;

private:
    Spool elements_;
    std::size_t cases_ = 0;
    Seconds elapsed_{};
};

}  // namespace dlx::regress
