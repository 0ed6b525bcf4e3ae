#pragma once

#include <string>
#include <string_view>

#include "common/json.hpp"
#include "common/xml.hpp"

namespace dlx::app {

/// A trip through JSON turns bytes that are not UTF-8 into U+FFFD. An XML parser would refuse them.
inline std::string valid_utf8(std::string_view text) { return Json::parse(Json(text).dump()).text(); }

/// Any bytes as the content of an XML element or attribute.
inline std::string xml_escaped(std::string_view text) { return escape_markup(valid_utf8(text)); }

}  // namespace dlx::app
