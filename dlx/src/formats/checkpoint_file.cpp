#include "dlx/checkpoint_file.hpp"

#include <sys/file.h>

#include <cerrno>
#include <fstream>
#include <iterator>

#include "common/files.hpp"
#include "dlx/error.hpp"

namespace dlx {
namespace {

[[noreturn]] void fail_to(const char* verb, int error = errno) {
    throw std::system_error(error, std::generic_category(), std::string("cannot ") + verb);
}

}  // namespace

CheckpointFile::CheckpointFile(const std::string& path) : path_(destination_of(path)), lock_path_(path_ + ".lock") {
    // A run that was just killed may take a moment to die.
    for (int tries = 0; tries < 50; ++tries, usleep(10'000)) {
        lock_ = open(lock_path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
        if (lock_ < 0) fail_to("write");
        // A file system without locks gives another error.
        const bool held = flock(lock_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
        // The last holder unlinks the file before it lets go, and a lock on that file keeps nobody out.
        struct stat locked {};
        struct stat named {};
        fstat(lock_, &locked);
        if (held && locked.st_size == 0 && stat(lock_path_.c_str(), &named) == 0 && named.st_ino == locked.st_ino)
            return;
        close(lock_);
        if (locked.st_size > 0) throw Error(lock_path_ + " is needed as a lock, but the file holds something else");
    }
    throw Error("another run is using this checkpoint");
}

CheckpointFile::~CheckpointFile() {
    unlink(lock_path_.c_str());
    close(lock_);
}

std::optional<Checkpoint> CheckpointFile::load() const {
    if (!std::filesystem::exists(path_)) return std::nullopt;
    std::ifstream file(path_, std::ios::binary);
    if (!file) fail_to("open");
    return Checkpoint::from_text(std::string(std::istreambuf_iterator(file), {}));
}

void CheckpointFile::save(const Checkpoint& checkpoint, std::string_view note) const {
    const std::string text = checkpoint.to_text(note);
    const std::string fresh = path_ + ".new";
    if (access(path_.c_str(), W_OK) != 0 && errno != ENOENT) fail_to("write");
    unlink(fresh.c_str());
    const int file = open(fresh.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0) fail_to("write");
    adopt_permissions(file, path_);
    const int error =
        write_all(file, text) && fsync(file) == 0 && rename(fresh.c_str(), path_.c_str()) == 0 ? 0 : errno;
    close(file);
    unlink(fresh.c_str());
    if (error != 0) fail_to("write", error);
    sync_folder_of(path_);
}

void CheckpointFile::remove() const {
    unlink((path_ + ".new").c_str());
    unlink(path_.c_str());
}

}  // namespace dlx
