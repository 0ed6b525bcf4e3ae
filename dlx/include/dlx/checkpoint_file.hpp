#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "dlx/checkpoint.hpp"

namespace dlx {

/// The version of the format that a checkpoint was read from, or else of the one that `to_text` writes.
[[nodiscard]] int format_of(const Checkpoint& checkpoint);

/// A checkpoint on disk, which survives a kill or a power cut at any moment. It is the library's only use of a disk.
///
/// It also uses the names PATH.new and PATH.lock. What the system refuses throws `std::system_error`. For one thread at
/// a time, as in `Checkpoints::save`.
class CheckpointFile {
public:
    /// Takes the lock, which the system frees even after a kill. Throws `Error` if another `CheckpointFile`, in any
    /// process, holds it, or if PATH.lock is someone else's file. A file system without locks keeps nobody out.
    explicit CheckpointFile(const std::string& path);
    CheckpointFile(const CheckpointFile&) = delete;
    CheckpointFile& operator=(const CheckpointFile&) = delete;
    ~CheckpointFile();

    /// Nothing if there is no file. Throws `Error` as `Checkpoint::from_text` does.
    [[nodiscard]] std::optional<Checkpoint> load() const;
    /// Replaces the file whole, or leaves it as it was. `note` is as in `Checkpoint::to_text`.
    void save(const Checkpoint& checkpoint, std::string_view note = {}) const;
    /// For when the search is finished.
    void remove() const;

private:
    std::string path_;
    std::string lock_path_;
    int lock_ = -1;
};

}  // namespace dlx
