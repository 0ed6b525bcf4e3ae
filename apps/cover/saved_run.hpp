#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "dlx/checkpoint_file.hpp"
#include "support/arguments.hpp"
#include "support/json.hpp"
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
    SavedRun(const Arguments& arguments, Json identity);

    [[nodiscard]] const std::string& path() const { return path_; }
    /// As it was given, but with the split of the checkpoint unless `--split` names one.
    [[nodiscard]] const Json& identity() const { return identity_; }
    /// The latest checkpoint, read or saved.
    [[nodiscard]] const std::optional<Checkpoint>& latest() const { return latest_; }
    /// The solutions that earlier runs printed, and the bytes that these take in FILE.partial.
    [[nodiscard]] std::uint64_t printed() const { return printed_; }
    [[nodiscard]] std::uint64_t bytes() const { return bytes_; }
    [[nodiscard]] bool has_output_file() const { return !output_.empty(); }

    /// If an earlier run was killed with only the tidying left, does that and returns true.
    bool tidy_if_done(const Arguments& arguments);

    void save(const Checkpoint& checkpoint, Output& output, std::uint64_t printed);

    /// Completes the output and, unless the search was stopped, removes the checkpoint.
    Exit finish(Output& output, Exit status);

private:
    void read();
    void check_output(const Json& note) const;
    void set_aside_stray_output() const;
    void write() const;
    [[nodiscard]] std::string partial() const { return output_ + ".partial"; }
    [[nodiscard]] std::string destination() const;

    std::string path_;
    std::string output_;  // Empty unless the answer goes to a file.
    bool json_;
    bool adopts_split_;
    Json identity_;
    std::optional<CheckpointFile> file_;
    std::optional<Checkpoint> latest_;
    std::uint64_t printed_ = 0;
    std::uint64_t bytes_ = 0;
    bool done_ = false;
};

}  // namespace dlx::app
