#pragma once

#include <string>
#include <string_view>

#include "common/text.hpp"

namespace dlx {

/// UTF-8 as the content of an XML element or attribute. Characters that XML cannot hold become `?`.
inline std::string escape_markup(std::string_view text) {
    std::string escaped;
    for (const char character : text) {
        if (std::string_view("<>&\"'\t\n").find(character) != std::string_view::npos) {
            escaped.append("&#").append(std::to_string(character)).append(";");
        } else {
            escaped += static_cast<unsigned char>(character) < ' ' ? '?' : character;
        }
    }
    for (const char* noncharacter : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"}) replace_all(escaped, noncharacter, "?");
    return escaped;
}

}  // namespace dlx
