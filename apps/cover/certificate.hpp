#pragma once

/// A certificate is a counting argument as text, in the names of the items. docs/why.md has the format.

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dlx/why.hpp"

namespace dlx::app {

/// The names of an argument's items, from the highest number down.
using NamesByNumber = std::map<std::int32_t, std::vector<std::string>, std::greater<>>;
NamesByNumber names_by_number(const Problem& problem, const Argument& argument);

/// Each line of `remarks` becomes a comment.
std::string write_certificate(const Problem& problem, const Argument& argument, std::string_view remarks);

struct Certificate {
    Argument argument;
    /// The first name that is no item of the problem. The text is then sound, but about another problem.
    std::optional<std::string> stranger;
};

/// Throws `ParseError` for text that is not a certificate.
Certificate read_certificate(std::string_view text, const Problem& problem);

}  // namespace dlx::app
