#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "common/json.hpp"
#include "dlx/checkpoint_file.hpp"
#include "support/arguments.hpp"
#include "support/output.hpp"

namespace dlx::app {

/// The file of `--checkpoint`, kept in step with the FILE.partial of `--output`.
///
/// The process may be killed at any moment, so every step leaves a state from which the same command goes on:
/// - Output reaches the disk before the checkpoint that counts it. What lies beyond is cut off on resuming.
/// - At the end the checkpoint is marked as done, then FILE.partial is renamed, then the checkpoint is removed.
///   Without the mark, a kill after the rename would look like the loss of FILE.partial.
class SavedRun {
public:
    /// Reads the file if it exists. Throws `Failure`, having changed nothing, unless it fits the search and its output.
    /// The `identity` takes the split of the checkpoint, unless `--split` names one.
    SavedRun(const Arguments& arguments, Json& identity);

    /// Makes the `settings` go on from the checkpoint, and calls `search`, which must have them call `save`. Unless
    /// that is stopped, it then completes the output and removes the checkpoint.
    Exit resume(Settings& settings, const std::function<Exit(Output&)>& search);
    void save(const Checkpoint& checkpoint, Output& output, std::uint64_t printed);

    /// How many solutions earlier runs printed.
    [[nodiscard]] std::uint64_t printed() const { return printed_; }

private:
    void read();
    void find_output(const Json& note) const;
    void set_aside_output() const;
    void write() const;
    [[nodiscard]] std::string partial() const { return output_ + ".partial"; }
    [[nodiscard]] std::string destination() const;

    const Arguments& arguments_;
    std::string path_;
    std::string output_;  // Empty unless the answer goes to a file.
    Json& identity_;
    std::optional<CheckpointFile> file_;
    std::optional<Checkpoint> latest_;
    std::uint64_t printed_ = 0;
    std::uint64_t bytes_ = 0;  // Of FILE.partial.
    bool done_ = false;
};

}  // namespace dlx::app
