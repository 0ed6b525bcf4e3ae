#include "sudoku/flags.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "support/input.hpp"

namespace dlx::app {
namespace {

sudoku::Shape parse_box(const Arguments& arguments, const std::string& text) {
    const std::size_t cross = text.find_first_of("xX");
    const int height = to_number<int>(text.substr(0, cross)).value_or(0);
    const int width = cross == std::string::npos ? height : to_number<int>(text.substr(cross + 1)).value_or(0);
    try {
        return {height, width};
    } catch (const Error&) {
        arguments.reject("box", "a size such as 2x3, of at most " + std::to_string(sudoku::max_side) + " cells");
    }
}

}  // namespace

sudoku::Variant read_variant(const Arguments& arguments) {
    sudoku::Variant variant{.diagonals = arguments.has("diagonal")};
    if (const auto path = arguments.text("regions")) variant.regions = Input(*path).parse(sudoku::read_regions);
    return variant;
}

sudoku::ReadSettings read_settings(const Arguments& arguments, const sudoku::Variant& variant) {
    using Zero = sudoku::ReadSettings::Zero;
    arguments.exclude("box", "regions");
    sudoku::ReadSettings settings{.skip_unknown = arguments.has("skip-unknown")};
    if (const auto form = choice(arguments, flag::sudoku_format, sudoku::form_names())) settings.form = *form;
    if (const auto zero = arguments.text("zero")) settings.zero = zero == "digit" ? Zero::digit : Zero::blank;
    if (const auto box = arguments.text("box")) settings.shape = parse_box(arguments, *box);
    if (variant.regions) settings.shape = variant.regions->shape();
    return settings;
}

std::vector<Cost> read_weights(const Arguments& arguments) {
    const auto path = arguments.text("weights");
    return path ? Input(*path).parse(sudoku::read_weights) : std::vector<Cost>();
}

}  // namespace dlx::app
