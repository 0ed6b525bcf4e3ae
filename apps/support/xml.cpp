#include "support/xml.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "support/json.hpp"

namespace dlx::app {

std::string xml_escaped(std::string_view text) {
    // The trip through JSON replaces bytes that are not UTF-8.
    const bool ascii = std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
    std::string escaped;
    for (const char character : ascii ? std::string(text) : Json::parse(Json(text).dump()).text()) {
        if (std::string_view("<>&\"'\t\n").find(character) != std::string_view::npos) {
            escaped.append("&#").append(std::to_string(character)).append(";");
        } else {
            escaped += static_cast<unsigned char>(character) < ' ' ? '?' : character;
        }
    }
    for (const std::string_view noncharacter : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"})
        replace_all(escaped, noncharacter, "?");
    return escaped;
}

}  // namespace dlx::app
