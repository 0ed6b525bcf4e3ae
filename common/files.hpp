#pragma once

/// The steps of replacing a file safely.

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>

namespace dlx {

/// Where `path` leads, through links, whether or not a file is there yet.
inline std::string destination_of(const std::string& path) {
    namespace fs = std::filesystem;
    constexpr int most_links = 40;
    std::error_code ignored;
    fs::path end = fs::absolute(path, ignored);
    for (int links = 0; links < most_links && fs::is_symlink(end, ignored); ++links) {
        end = end.parent_path() / fs::read_symlink(end, ignored);
    }
    const fs::path canonical = fs::weakly_canonical(end, ignored);
    return canonical.empty() ? end : canonical;
}

/// False, with `errno` set, on a failure.
inline bool write_all(int descriptor, std::string_view text) {
    for (ssize_t written = 0; !text.empty(); text.remove_prefix(written)) {
        if (written = write(descriptor, text.data(), text.size()); written < 0) return false;
    }
    return true;
}

inline void adopt_permissions(int descriptor, const std::string& replaced) {
    if (struct stat old{}; stat(replaced.c_str(), &old) == 0) fchmod(descriptor, old.st_mode & 0777);
}

/// A rename survives a power cut only once its folder is on the disk. Not every file system can promise that.
inline void sync_folder_of(const std::string& path) {
    const int folder = open(std::filesystem::absolute(path).parent_path().c_str(), O_RDONLY | O_CLOEXEC);
    if (folder < 0) return;
    fsync(folder);
    close(folder);
}

}  // namespace dlx
