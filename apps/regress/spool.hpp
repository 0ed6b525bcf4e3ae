#pragma once

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <string>
#include <system_error>

#include "support/output.hpp"

namespace dlx::regress {

/// The part of a report that must wait for the totals above it. Beyond a megabyte it waits in a temporary file.
class Spool {
public:
    void add(std::string_view text) {
        if ((tail_ += text).size() < std::size_t{1} << 20) return;
        if (!file_) file_.reset(std::tmpfile());
        if (!file_ || std::fwrite(tail_.data(), tail_.size(), 1, file_.get()) != 1 || std::fflush(file_.get()) != 0)
            fail();
        tail_.clear();
    }

    [[nodiscard]] bool is_empty() const { return !file_ && tail_.empty(); }

    void write_to(app::Output& output) const {
        if (file_) {
            std::rewind(file_.get());
            std::array<char, 1 << 16> piece;
            while (const std::size_t length = std::fread(piece.data(), 1, piece.size(), file_.get())) {
                output.write({piece.data(), length});
            }
            if (std::ferror(file_.get()) != 0) fail();
        }
        output.write(tail_);
    }

private:
    [[noreturn]] static void fail() {
        throw std::system_error(errno, std::generic_category(), "cannot keep the report in a temporary file");
    }

    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
    std::string tail_;
};

}  // namespace dlx::regress
