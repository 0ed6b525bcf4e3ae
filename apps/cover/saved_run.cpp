#include "cover/saved_run.hpp"

#include <algorithm>
#include <boost/crc.hpp>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "common/files.hpp"
#include "common/identity.hpp"
#include "support/paths.hpp"
#include "support/terminal.hpp"

namespace dlx::app {
namespace {

namespace fs = std::filesystem;

/// Runs `action`, and blames `file` for what the library throws.
void blaming(const std::string& file, const auto& action) {
    try {
        action();
    } catch (const Error& error) {
        throw Failure(file, 0, error.what());
    } catch (const std::system_error& error) {
        throw Failure(file, 0, error.what());
    }
}

std::string checked_path(const Arguments& arguments) {
    std::string path = *arguments.text("checkpoint");
    if (is_stream(path)) arguments.reject("checkpoint", "a plain file");
    const std::string real = fs::is_symlink(path) ? destination_of(path) : path;
    for (const char* suffix : {"", ".new", ".lock"}) refuse_clash(arguments, "checkpoint", real + suffix);
    return path;
}

std::string checked_output(const Arguments& arguments) {
    std::string path = arguments.text("output").value_or("-");
    if (is_stream(path)) return {};
    for (const char* suffix : {"", ".partial"}) refuse_clash(arguments, "output", path + suffix);
    return path;
}

/// A checksum of what comes just before byte `end` of a file, or -1 if it is shorter. That tells our output from
/// another search's without reading what may be terabytes.
std::int64_t checksum_before(const std::string& path, std::uint64_t end) {
    std::string tail(std::min<std::uint64_t>(end, 4096), '\0');
    std::ifstream file(path, std::ios::binary);
    file.seekg(static_cast<std::streamoff>(end - tail.size()));
    if (!file.read(tail.data(), static_cast<std::streamsize>(tail.size()))) return -1;
    boost::crc_32_type crc;
    crc.process_bytes(tail.data(), tail.size());
    return crc.checksum();
}

}  // namespace

SavedRun::SavedRun(const Arguments& arguments, Json identity)
    : path_(checked_path(arguments)),
      output_(checked_output(arguments)),
      json_(arguments.has("json")),
      adopts_split_(!arguments.has("split")),
      identity_(std::move(identity)) {
    // A run that is killed leaves its lock, and perhaps output from before its first checkpoint.
    const bool was_killed = fs::exists(destination_of(path_) + ".lock");
    blaming(path_, [this] {
        latest_ = file_.emplace(path_).load();
        if (latest_) read();
    });
    if (!latest_ && has_output_file() && !was_killed) set_aside_stray_output();
}

// A mistyped checkpoint name must not wipe out the weeks of solutions that belong to the real one.
void SavedRun::set_aside_stray_output() const {
    if (!fs::is_regular_file(partial()) || fs::is_empty(partial())) return;
    const std::string aside = vacant_partial(output_);
    fs::rename(partial(), aside);
    print_error("dlx: " + path_ + " does not exist, so this search starts afresh; the old " + partial() + " is now " +
                aside);
}

void SavedRun::read() {
    if (!latest_->note().starts_with('{')) throw Error("this checkpoint was saved by another program");
    const Json note = Json::parse(latest_->note());
    check_version(note);
    if (adopts_split_ && note.has("split") && identity_.has("split"))
        identity_.set("split", note.at("split").integer());
    if (const auto other = difference(note, identity_)) throw Error("this checkpoint is from " + *other);
    if (note.has("shard") && note.at("shard").integer() != identity_.at("shard").integer()) {
        throw Error("this checkpoint is from shard " + note.at("shard").dump());
    }
    printed_ = note.at("printed").integer();
    bytes_ = note.at("bytes").integer();
    done_ = note.at("done").boolean();
    if (printed_ > 0) check_output(note);
}

void SavedRun::check_output(const Json& note) const {
    if (const std::string earlier = note.at("destination").text(); earlier != destination()) {
        throw Error("this search has printed solutions " + earlier + ", so it cannot go on " + destination());
    }
    if (!has_output_file()) return;
    const std::string file = done_ && !fs::exists(partial()) ? output_ : partial();
    if (checksum_before(file, bytes_) != note.at("checksum").integer()) {
        throw Error(file + ", which held the solutions found so far, is missing or changed; restore it, or remove " +
                    "this checkpoint to start again");
    }
}

std::string SavedRun::destination() const {
    return std::string(json_ ? "with --json" : "without --json") + (has_output_file() ? " to a file" : " to a stream");
}

bool SavedRun::tidy_if_done(const Arguments& arguments) {
    if (!done_) return false;
    if (fs::exists(partial())) Output(arguments, bytes_).finish();
    file_->remove();
    return true;
}

void SavedRun::save(const Checkpoint& checkpoint, Output& output, std::uint64_t printed) {
    bytes_ = output.sync();
    printed_ = printed;
    latest_ = checkpoint;
    write();
}

Exit SavedRun::finish(Output& output, Exit status) {
    if (status == Exit::stopped) return output.finish(status);
    if (bytes_ > 0) {
        bytes_ = output.sync();
        done_ = true;
        write();
    }
    output.finish(status);
    file_->remove();
    return status;
}

void SavedRun::write() const {
    Json note = identity_;
    note.set("printed", printed_);
    note.set("destination", destination());
    note.set("bytes", bytes_);
    note.set("checksum", bytes_ == 0 ? 0 : checksum_before(partial(), bytes_));
    note.set("done", done_);
    blaming(path_, [&] { file_->save(*latest_, note.dump()); });
}

}  // namespace dlx::app
