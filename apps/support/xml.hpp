#pragma once

#include <string>
#include <string_view>

namespace dlx::app {

/// `text` as the content of an XML element or attribute. Characters that XML cannot hold become `?`, and bytes that
/// are not UTF-8 become U+FFFD.
std::string xml_escaped(std::string_view text);

}  // namespace dlx::app
