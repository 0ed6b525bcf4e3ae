#include "support/sudoku_input.hpp"

#include <utility>

#include "support/text.hpp"

namespace dlx::app {
namespace {

template <class Read>
auto read_map(const std::string& path, Read read) {
    InputBuffer buffer(path);
    std::istream stream(&buffer);
    try {
        return read(stream);
    } catch (const ParseError& error) {
        throw Failure(buffer.name(), error.line(), error.what());
    }
}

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
    if (const auto path = arguments.text("regions")) variant.regions = read_map(*path, sudoku::read_regions);
    return variant;
}

sudoku::ReadSettings read_settings(const Arguments& arguments, const sudoku::Variant& variant) {
    using Form = sudoku::ReadSettings::Form;
    using Zero = sudoku::ReadSettings::Zero;
    arguments.exclude("box", "regions");
    sudoku::ReadSettings settings;
    if (const auto form = arguments.text("format")) settings.form = form == "line" ? Form::line : Form::block;
    if (const auto zero = arguments.text("zero")) settings.zero = zero == "digit" ? Zero::digit : Zero::blank;
    if (const auto box = arguments.text("box")) settings.shape = parse_box(arguments, *box);
    if (variant.regions) settings.shape = variant.regions->shape();
    return settings;
}

std::vector<Cost> read_weights(const Arguments& arguments) {
    const auto path = arguments.text("weights");
    return path ? read_map(*path, sudoku::read_weights) : std::vector<Cost>();
}

InputBuffer::int_type InputBuffer::underflow() {
    const std::size_t length = input_.read(bytes_);
    setg(bytes_.data(), bytes_.data(), bytes_.data() + length);
    return length == 0 ? traits_type::eof() : traits_type::to_int_type(bytes_.front());
}

PuzzleFile::PuzzleFile(const std::string& path, const sudoku::ReadSettings& settings)
    : buffer_(path), stream_(&buffer_), reader_(stream_, settings) {}

bool PuzzleFile::next(sudoku::Puzzle& puzzle) {
    if (is_broken_) return false;
    const bool is_first = std::exchange(is_at_start_, false);
    try {
        if (reader_.next(puzzle)) return true;
    } catch (const ParseError& error) {
        throw Failure(name(), error.line(), error.what());
    } catch (const Failure&) {
        is_broken_ = true;
        throw;
    }
    if (is_first) throw Failure(name(), 1, "no puzzle found");
    return false;
}

sudoku::Puzzle PuzzleFile::only() {
    sudoku::Puzzle puzzle;
    next(puzzle);
    if (sudoku::Puzzle other; next(other)) {
        throw Failure(name(), other.line, "expected one puzzle, but here is a second");
    }
    return puzzle;
}

}  // namespace dlx::app
