#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "support/arguments.hpp"
#include "support/process.hpp"

namespace dlx::app {

/// The first of FILE.partial, FILE.partial.1 and so on that does not exist. One that does may be what a checkpoint
/// needs.
std::string vacant_partial(const std::string& file);

/// Where an answer goes. Whatever goes wrong with it throws `Failure`. For one thread at a time.
///
/// A file is written under another name and takes its own only in `finish`, so a failed run leaves it as it was.
class Output {
public:
    /// Standard output.
    Output();
    /// The file that `flag` names, or standard output if it is absent or "-". Refuses a file that the command line
    /// also names as an operand, as standard input or in another FILE flag. Open it before searching, to fail early.
    explicit Output(const Arguments& arguments, std::string_view flag = "output");
    /// The same, but the answer gathers in FILE.partial, after its first `keep` bytes, and stays there unless finished.
    Output(const Arguments& arguments, std::uint64_t keep);
    /// Replaces the file at `path`, with no check against the inputs.
    explicit Output(const std::string& path);
    Output(const Output&) = delete;
    Output& operator=(const Output&) = delete;
    ~Output();

    /// Buffered, except to a terminal.
    void write(std::string_view text);
    void flush();
    /// Puts all that was written on the disk, and returns the length of the file.
    std::uint64_t sync();

    /// Completes the output and returns `status`. The answer of a run that was stopped or met bad input never replaces
    /// a file: if there is one, it goes to `vacant_partial`.
    Exit finish(Exit status = Exit::answered);

    [[nodiscard]] bool is_terminal() const { return terminal_; }
    [[nodiscard]] bool is_file() const { return !target_.empty(); }
    /// Whether this is a terminal and NO_COLOR is not set.
    [[nodiscard]] bool colour() const;

private:
    /// Returns false if `path` is a device or pipe, which is then open. A file is left for `open_temporary`.
    bool aim_at(const std::string& path);
    void open_temporary();
    [[noreturn]] void fail() const;

    std::string name_ = "<stdout>";
    std::string target_;     // The file to replace, after following links.
    std::string temporary_;  // Where its replacement gathers. Empty when writing directly.
    std::optional<ScratchFile> scratch_;
    std::string buffer_;
    std::size_t unsynced_ = 0;
    int descriptor_;
    bool terminal_ = false;
    bool gathering_ = false;  // Whether the temporary file outlives an unfinished run.
};

}  // namespace dlx::app
