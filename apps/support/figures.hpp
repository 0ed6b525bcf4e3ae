#pragma once

#include <cstdio>
#include <string>

namespace dlx::app {

/// `number` with a fixed number of decimals.
inline std::string fixed(double number, int decimals) {
    std::string text(std::snprintf(nullptr, 0, "%.*f", decimals, number), ' ');
    std::snprintf(text.data(), text.size() + 1, "%.*f", decimals, number);
    return text;
}

}  // namespace dlx::app
