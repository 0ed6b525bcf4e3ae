#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>

namespace dlx {
namespace detail {
struct CheckpointAccess;
}

/// What an unfinished search has found and what it has left to do. Immutable, so threads may share one.
///
/// It is tied to the problem, the question, the shard and the forced and forbidden options. A search may resume on
/// another machine, with another engine or another number of threads, but the caller must see that its hooks prune the
/// same solutions. Only `from_text` throws `Error`.
class Checkpoint {
public:
    /// Copies share their contents. There is no move, which would leave an empty checkpoint behind.
    Checkpoint(const Checkpoint&) = default;
    Checkpoint& operator=(const Checkpoint&) = default;

    /// Reads what `to_text` wrote in this or any earlier release. Throws `Error` if the text is damaged or newer.
    static Checkpoint from_text(std::string_view text);

    /// Text with a format version and a checksum. `note` is the caller's own, such as the length of an output file.
    [[nodiscard]] std::string to_text(std::string_view note = {}) const;

    /// The note in the text from which this checkpoint was read, or an empty one.
    [[nodiscard]] const std::string& note() const;

private:
    struct Contents;
    friend struct detail::CheckpointAccess;

    explicit Checkpoint(std::shared_ptr<const Contents> contents) : contents_(std::move(contents)) {}

    std::shared_ptr<const Contents> contents_;
};

}  // namespace dlx
