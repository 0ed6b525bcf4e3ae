#include "support/paths.hpp"

#include <filesystem>

#include "common/files.hpp"

namespace dlx::app {

namespace fs = std::filesystem;

bool is_stream(const std::string& path) {
    // What stands behind a descriptor may be a file, but it is the caller's, and not ours to replace.
    if (path == "-" || path.starts_with("/dev/std") || path.starts_with("/dev/fd/") || path.starts_with("/proc/"))
        return true;
    return fs::exists(path) && !fs::is_regular_file(path);
}

bool same_file(const std::string& written, const std::string& other) {
    std::error_code ignored;
    if (!fs::exists(written, ignored)) return destination_of(written) == destination_of(other);
    return fs::is_regular_file(written, ignored) &&
           fs::equivalent(written, other == "-" ? "/dev/stdin" : other, ignored);
}

void refuse_clash(const Arguments& arguments, std::string_view own_flag, const std::string& path) {
    const std::string own = "--" + std::string(own_flag);
    for (const std::string& file : arguments.files()) {
        if (same_file(path, file)) throw Failure(path, 0, own + " would overwrite the input");
    }
    for (const Flag& flag : arguments.command().flags) {
        if (flag.value != "FILE" || flag.name == own_flag) continue;
        for (const std::string& file : arguments.texts(flag.name)) {
            if (same_file(path, file))
                throw Failure(path, 0, own + " and --" + std::string(flag.name) + " name one file");
        }
    }
}

}  // namespace dlx::app
