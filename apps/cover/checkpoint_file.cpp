#include "cover/checkpoint_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <boost/crc.hpp>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>

#include "cover/identity.hpp"
#include "support/input.hpp"
#include "support/paths.hpp"
#include "support/terminal.hpp"

namespace dlx::app {
namespace {

namespace fs = std::filesystem;

constexpr const char* new_suffix = ".new";
constexpr const char* lock_suffix = ".lock";

std::string checked_path(const Arguments& arguments) {
    std::string path = *arguments.text("checkpoint");
    if (is_stream(path)) arguments.reject("checkpoint", "a plain file");
    const std::string real = fs::is_symlink(path) ? destination_of(path) : path;
    for (const char* suffix : {"", new_suffix, lock_suffix}) refuse_clash(arguments, "checkpoint", real + suffix);
    if (const std::string lock = real + lock_suffix; fs::is_regular_file(lock) && !fs::is_empty(lock)) {
        throw Failure(lock, 0, "--checkpoint needs this name for its lock, but the file holds something else");
    }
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

CheckpointFile::Lock::Lock(const std::string& checkpoint) : path_(destination_of(checkpoint) + lock_suffix) {
    // A run that was just killed may take a moment to die.
    for (int tries = 0; tries < 50; ++tries, usleep(10'000)) {
        was_left_ = fs::exists(path_);
        descriptor_ = open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
        if (descriptor_ < 0) throw Failure(checkpoint, 0, std::string("cannot write: ") + std::strerror(errno));
        // A file system without locks gives another error.
        const bool held = flock(descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
        // The last holder unlinks the file before it lets go, and a lock on that file keeps nobody out.
        struct stat locked {};
        struct stat named {};
        fstat(descriptor_, &locked);
        if (held && stat(path_.c_str(), &named) == 0 && named.st_ino == locked.st_ino) return;
        close(descriptor_);
    }
    throw Failure(checkpoint, 0, "another run is using this checkpoint");
}

CheckpointFile::Lock::~Lock() {
    unlink(path_.c_str());
    close(descriptor_);
}

CheckpointFile::CheckpointFile(const Arguments& arguments, Json identity)
    : path_(checked_path(arguments)),
      output_(checked_output(arguments)),
      json_(arguments.has("json")),
      adopts_split_(!arguments.has("split")),
      identity_(std::move(identity)),
      lock_(path_) {
    if (fs::exists(path_)) {
        Input(path_).parse([this](const std::string& text) { read(text); });
    } else if (has_output_file() && !lock_.was_left()) {
        set_aside_stray_output();
    }
}

// A mistyped checkpoint name must not wipe out the weeks of solutions that belong to the real one.
void CheckpointFile::set_aside_stray_output() const {
    if (!fs::is_regular_file(partial()) || fs::is_empty(partial())) return;
    std::string aside;
    for (int number = 1; aside.empty() || fs::exists(aside); ++number) aside = partial() + "." + std::to_string(number);
    fs::rename(partial(), aside);
    print_error("dlx: " + path_ + " does not exist, so this search starts afresh; the old " + partial() + " is now " +
                aside);
}

void CheckpointFile::read(const std::string& text) {
    latest_ = Checkpoint::from_text(text);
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

void CheckpointFile::check_output(const Json& note) const {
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

std::string CheckpointFile::destination() const {
    return std::string(json_ ? "with --json" : "without --json") + (has_output_file() ? " to a file" : " to a stream");
}

bool CheckpointFile::tidy_if_done(const Arguments& arguments) {
    if (!done_) return false;
    if (fs::exists(partial())) Output(arguments, bytes_).finish();
    remove();
    return true;
}

void CheckpointFile::save(const Checkpoint& checkpoint, Output& output, std::uint64_t printed) {
    bytes_ = output.sync();
    printed_ = printed;
    latest_ = checkpoint;
    write();
}

Exit CheckpointFile::finish(Output& output, Exit status) {
    if (status == Exit::stopped) return output.finish(status);
    if (bytes_ > 0) {
        bytes_ = output.sync();
        done_ = true;
        write();
    }
    output.finish(status);
    remove();
    return status;
}

void CheckpointFile::write() const {
    Json note = identity_;
    note.set("printed", printed_);
    note.set("destination", destination());
    note.set("bytes", bytes_);
    note.set("checksum", bytes_ == 0 ? 0 : checksum_before(partial(), bytes_));
    note.set("done", done_);
    Output file(path_, new_suffix);
    file.write(latest_->to_text(note.dump()));
    file.finish();
}

void CheckpointFile::remove() const {
    unlink((path_ + new_suffix).c_str());
    unlink(path_.c_str());
}

}  // namespace dlx::app
