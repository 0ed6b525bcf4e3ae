#include "formats/builder.hpp"

#include <algorithm>

#include "common/text.hpp"

namespace dlx::formats {

void Builder::add_use(std::string_view name, std::optional<std::string_view> colour) {
    const std::optional<Item> item = problem().find_item(name);
    if (!item) {
        const bool has_hash =
            name.starts_with('#') || (problem().item_count() > 0 && problem().name(Item{0}).starts_with('#'));
        throw Error("unknown item " + quote(name) +
                    (has_hash ? "; a comment starts with | or //, and not with #" : ""));
    }
    uses_.emplace_back(*item, colour ? problem().add_colour(*colour) : Colour::none);
}

void Builder::end_option(std::size_t line, Cost cost) {
    problem().add_option(uses_, cost);
    // Every format declares its primary items first. Asking the problem about each item would cost a cache miss.
    while (primaries_ < problem().item_count() && problem().is_primary(static_cast<Item>(primaries_))) ++primaries_;
    if (std::ranges::none_of(uses_, [&](Use use) { return index(use.item) < primaries_; })) {
        warn(line, "this option has no primary item, so it is never chosen");
    }
    uses_.clear();
}

}  // namespace dlx::formats
