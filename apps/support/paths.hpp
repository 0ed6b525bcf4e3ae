#pragma once

/// What a path leads to, and whether writing there would destroy something that the command line names.

#include <string>
#include <string_view>

#include "support/arguments.hpp"

namespace dlx::app {

/// Whether `path` is a device, a pipe or the like, which can be written but not replaced.
bool is_stream(const std::string& path);

/// Whether writing the one would change the other, which may be "-" for standard input.
bool same_file(const std::string& written, const std::string& other);

/// Throws `Failure` if `path`, which `flag` writes, is also an operand, standard input or another flag's FILE.
void refuse_clash(const Arguments& arguments, std::string_view flag, const std::string& path);

}  // namespace dlx::app
