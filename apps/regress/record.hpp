#pragma once

#include <span>

#include "regress/runner.hpp"

namespace dlx::regress {

/// Writes what the verdicts record into the slots of their cases, replacing each file whole. Throws `app::Failure`.
void write_records(std::span<const Case> cases, std::span<const Verdict> verdicts);

}  // namespace dlx::regress
