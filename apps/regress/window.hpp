#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <streambuf>
#include <string>
#include <string_view>

namespace dlx::regress {

/// Appends the next piece of a text, or returns false at its end.
using More = std::function<bool(std::string&)>;

/// A text as a stream's buffer, which keeps the lines that a reader has taken until they have been looked at again.
class Window : public std::streambuf {
public:
    Window(std::string start, More more);

    /// Forgets the lines before this one. The view lasts until the next call, or until the buffer is read.
    std::string_view line(std::size_t number);
    /// Where a part of that line lies in the whole text.
    [[nodiscard]] std::size_t offset_of(std::string_view part) const { return dropped_ + (part.data() - text_.data()); }

private:
    int_type underflow() override;
    std::streamsize showmanyc() override { return 1; }  // Nobody is waiting for an answer.
    bool grow();

    std::string text_;
    More more_;
    std::size_t dropped_ = 0;  // Bytes before `text_`.
    std::size_t served_ = 0;   // How far the reader has come in `text_`.
    std::size_t line_start_;
    std::size_t line_number_ = 1;
    std::array<char, 1 << 16> piece_;
};

}  // namespace dlx::regress
