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

SavedRun::SavedRun(const Arguments& arguments, Json& identity)
    : arguments_(arguments), path_(checked_path(arguments)), output_(checked_output(arguments)), identity_(identity) {
    // A run that is killed leaves its lock, and perhaps output from before its first checkpoint.
    const bool was_killed = fs::exists(destination_of(path_) + ".lock");
    blaming(path_, [this] {
        latest_ = file_.emplace(path_).load();
        if (latest_) read();
    });
    if (bytes_ == 0 && !output_.empty() && !was_killed) set_aside_output();
}

// It may hold weeks of solutions that belong to another checkpoint, or to this one under its right name.
void SavedRun::set_aside_output() const {
    if (!fs::is_regular_file(partial()) || fs::is_empty(partial())) return;
    const std::string aside = vacant_partial(output_);
    fs::rename(partial(), aside);
    print_error("dlx: the old " + partial() + " is not from " + path_ + ", and is now " + aside);
}

void SavedRun::read() {
    if (!latest_->note().starts_with('{')) throw Error("this checkpoint was saved by another program");
    const Json note = Json::parse(latest_->note());
    check_version(note);
    if (!arguments_.has("split") && note.has("split") && identity_.has("split"))
        identity_.set("split", note.at("split").integer());
    if (const auto other = difference(note, identity_)) throw Error("this checkpoint is from " + *other);
    if (note.has("shard") && note.at("shard").integer() != identity_.at("shard").integer()) {
        throw Error("this checkpoint is from shard " + note.at("shard").dump());
    }
    printed_ = note.at("printed").integer();
    bytes_ = note.at("bytes").integer();
    done_ = note.at("done").boolean();
    if (printed_ > 0) find_output(note);
}

void SavedRun::find_output(const Json& note) const {
    if (const std::string earlier = note.at("destination").text(); earlier != destination()) {
        throw Error("this search has printed solutions " + earlier + ", so it cannot go on " + destination());
    }
    if (output_.empty()) return;
    const auto fits = [&](const std::string& file) {
        return checksum_before(file, bytes_) == note.at("checksum").integer();
    };
    if (done_ && !fs::exists(partial()) && fits(output_)) return;
    // Another run may have set it aside. A longer one that fits is of a run that came further.
    constexpr int most_set_aside = 100;
    std::string own;
    for (int number = 0; number <= most_set_aside; ++number) {
        const std::string file = number == 0 ? partial() : partial() + "." + std::to_string(number);
        if (fits(file) && (own.empty() || fs::file_size(file) < fs::file_size(own))) own = file;
    }
    if (own.empty()) {
        throw Error(partial() + ", which held the solutions found so far, is missing or changed; restore it, or " +
                    "remove this checkpoint to start again");
    }
    if (own == partial()) return;
    set_aside_output();
    fs::rename(own, partial());
}

std::string SavedRun::destination() const {
    return std::string(arguments_.has("json") ? "with --json" : "without --json") +
           (output_.empty() ? " to a stream" : " to a file");
}

void SavedRun::save(const Checkpoint& checkpoint, Output& output, std::uint64_t printed) {
    bytes_ = output.sync();
    printed_ = printed;
    latest_ = checkpoint;
    write();
}

Exit SavedRun::resume(Settings& settings, const std::function<Exit(Output&)>& search) {
    if (done_) {  // An earlier run was killed with only the tidying left.
        if (fs::exists(partial())) Output(arguments_, bytes_).finish();
        file_->remove();
        return Exit::answered;
    }
    if (latest_) note("dlx: resuming from " + path_);
    if (identity_.has("split")) settings.shard.split = static_cast<int>(identity_.at("split").integer());
    settings.checkpoints.resume = latest_;
    settings.checkpoints.interval = arguments_.seconds("checkpoint-interval").value_or(Checkpoints().interval);
    Output output(arguments_, bytes_);
    const Exit status = search(output);
    if (status == Exit::stopped) {
        output.finish(status);
        note("dlx: the same command resumes from " + path_);
        return status;
    }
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
