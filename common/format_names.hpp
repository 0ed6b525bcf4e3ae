#pragma once

/// What the command and Python call each exact-cover format.

#include <algorithm>
#include <string_view>
#include <utility>

#include "dlx/formats.hpp"

namespace dlx {

using FormatName = std::pair<std::string_view, Format>;

inline constexpr FormatName format_names[] = {{"auto", Format::automatic},
                                              {"dlx", Format::knuth},
                                              {"matrix", Format::matrix},
                                              {"orlib", Format::or_library},
                                              {"miniexact", Format::miniexact},
                                              {"scp", Format::scp},
                                              {"rail", Format::rail},
                                              {"mtx", Format::matrix_market},
                                              {"numpy", Format::numpy},
                                              {"mps", Format::mps},
                                              {"lp", Format::lp}};

inline std::string_view name_of_format(Format format) {
    return std::ranges::find(format_names, format, &FormatName::second)->first;
}

}  // namespace dlx
