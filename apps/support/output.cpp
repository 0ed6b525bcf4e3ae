#include "support/output.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "support/process.hpp"
#include "support/terminal.hpp"

namespace dlx::app {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t buffer_size = std::size_t{1} << 16;

bool same_file(const std::string& written, const std::string& other) {
    std::error_code ignored;
    if (fs::exists(written, ignored)) {
        return fs::is_regular_file(written, ignored) &&
               fs::equivalent(written, other == "-" ? "/dev/stdin" : other, ignored);
    }
    return fs::absolute(written, ignored).lexically_normal() == fs::absolute(other, ignored).lexically_normal();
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

}  // namespace

Output::Output() : descriptor_(STDOUT_FILENO), terminal_(isatty(STDOUT_FILENO) != 0) {}

Output::Output(const Arguments& arguments, std::string_view flag) : Output() {
    const std::string path = arguments.text(flag).value_or("-");
    if (path == "-") return;
    refuse_clash(arguments, flag, path);
    refuse_clash(arguments, flag, path + ".partial");
    interruption();  // A signal must unwind from here on, or the temporary file would stay behind.
    open_file(path);
}

Output::Output(const std::string& path) : Output() { open_file(path); }

Output::~Output() {
    if (!temporary_.empty()) {
        unlink(temporary_.c_str());
    } else if (!buffer_.empty()) {
        // The answers given before a failure are still answers.
        [[maybe_unused]] const ssize_t written = ::write(descriptor_, buffer_.data(), buffer_.size());
    }
    if (descriptor_ > STDERR_FILENO) close(descriptor_);
}

void Output::open_file(const std::string& path) {
    if (path == "/dev/stdout") return;
    name_ = path;
    struct stat old {};
    const bool exists = stat(path.c_str(), &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        descriptor_ = open(path.c_str(), O_WRONLY | O_CLOEXEC);
    } else {
        if (exists && access(path.c_str(), W_OK) != 0) fail();
        target_ = exists ? fs::canonical(path).string() : path;
        temporary_ = target_ + ".tmp" + std::to_string(getpid());
        unlink(temporary_.c_str());
        descriptor_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (exists && descriptor_ >= 0) fchmod(descriptor_, old.st_mode & 0777);
    }
    if (descriptor_ < 0) fail();
    terminal_ = isatty(descriptor_) != 0;
}

void Output::write(std::string_view text) {
    buffer_ += text;
    if (terminal_ || buffer_.size() >= buffer_size) flush();
}

void Output::flush() {
    if (terminal_) clear_progress();
    for (std::size_t done = 0; done < buffer_.size();) {
        const ssize_t written = ::write(descriptor_, buffer_.data() + done, buffer_.size() - done);
        if (written < 0) {
            buffer_.clear();
            fail();
        }
        done += written;
    }
    buffer_.clear();
}

Exit Output::finish(Exit status) {
    flush();
    if (temporary_.empty()) return status;
    const bool beside = status == Exit::stopped && fs::exists(target_);
    const std::string path = beside ? name_ + ".partial" : target_;
    if (fsync(descriptor_) != 0 || rename(temporary_.c_str(), path.c_str()) != 0) fail();
    temporary_.clear();
    if (beside) print_error("dlx: " + name_ + " is left as it was; the incomplete answer is in " + path);
    return status;
}

bool Output::colour() const {
    const char* refusal = std::getenv("NO_COLOR");
    return terminal_ && (refusal == nullptr || *refusal == '\0');
}

void Output::fail() const { throw Failure(name_, 0, std::string("cannot write: ") + std::strerror(errno)); }

}  // namespace dlx::app
