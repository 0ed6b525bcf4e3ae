#pragma once

/// Chains in a solver's words. Each function gives a step with its reason, premises and links, and with nothing
/// removed.

#include <span>

#include "hints/implications.hpp"

namespace dlx::sudoku::hinting {

/// What a node of a trail rests on.
struct Proof {
    const Trail* trail;
    Node node;
};

/// The alternating chain by which a trail refutes its supposition, with the name that solvers have for its form.
Step describe_chain(const Trail& trail, const Matrix& matrix);

Step describe_clash(const Trail& trail, const Matrix& matrix);

/// Each case supposes an option of the item or, with `no_item`, the truth and the falsehood of one option.
Step describe_cases(std::span<const Proof> cases, Item item, const Matrix& matrix);

}  // namespace dlx::sudoku::hinting
