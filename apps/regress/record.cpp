#include "regress/record.hpp"

#include <algorithm>
#include <array>

namespace dlx::regress {

void Recorder::add(const Case& entry, const std::string& text) {
    if (entry.file != file_) {
        finish();
        file_ = entry.file;
        stamp_ = entry.stamp;
        old_ = std::ifstream(file_, std::ios::binary);
        position_ = 0;
        revised_.emplace(file_);
    }
    const Slot& slot = entry.slot.value();
    copy_up_to(slot.offset);
    revised_->write(text);
    old_.ignore(static_cast<std::streamsize>(slot.length));
    position_ += slot.length;
}

void Recorder::finish() {
    if (!revised_) return;
    if (Stamp::of(file_) != stamp_)
        throw app::Failure(file_, 0, "it changed during the run, so nothing was recorded in it");
    if (std::filesystem::exists(file_)) copy_up_to(stamp_.size);
    revised_->finish();
    revised_.reset();
}

void Recorder::copy_up_to(std::size_t offset) {
    for (std::array<char, 1 << 12> piece; position_ < offset;) {
        const std::size_t length = std::min(piece.size(), offset - position_);
        if (!old_.read(piece.data(), static_cast<std::streamsize>(length))) {
            throw app::Failure(file_, 0, "it cannot be read again, so nothing was recorded in it");
        }
        revised_->write({piece.data(), length});
        position_ += length;
    }
}

}  // namespace dlx::regress
