#include "regress/window.hpp"

#include <algorithm>
#include <utility>

#include "common/text.hpp"

namespace dlx::regress {

Window::Window(std::string start, More more)
    : text_(std::move(start)),
      more_(std::move(more)),
      line_start_(text_.size() - without_byte_order_mark(text_).size()) {}

std::string_view Window::line(std::size_t number) {
    while (true) {
        std::string_view rest = std::string_view(text_).substr(line_start_);
        const std::string_view current = take_line(rest);
        // Only what follows shows that a line is whole, and that its CR has no LF.
        if (rest.empty() && more_) {
            grow();
        } else if (line_number_ < number) {
            line_start_ = text_.size() - rest.size();
            ++line_number_;
        } else {
            return current;
        }
    }
}

Window::int_type Window::underflow() {
    if (served_ == text_.size() && !grow()) return traits_type::eof();
    const std::size_t length = text_.copy(piece_.data(), piece_.size(), served_);
    served_ += length;
    setg(piece_.data(), piece_.data(), piece_.data() + length);
    return traits_type::to_int_type(piece_.front());
}

bool Window::grow() {
    const std::size_t done = std::min(line_start_, served_);
    text_.erase(0, done);
    dropped_ += done;
    line_start_ -= done;
    served_ -= done;
    if (more_ && !more_(text_)) more_ = nullptr;
    return more_ != nullptr;
}

}  // namespace dlx::regress
