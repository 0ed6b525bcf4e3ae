#include "support/output.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "common/files.hpp"
#include "support/paths.hpp"
#include "support/terminal.hpp"

namespace dlx::app {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t buffer_size = std::size_t{1} << 16;
constexpr std::size_t writeback_size = std::size_t{1} << 22;

/// Left to itself, the system holds back gigabytes, for which the fsync after Ctrl-C would have to wait.
void start_writeback([[maybe_unused]] int descriptor) {
#ifdef __linux__
    sync_file_range(descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
#endif
}

bool is_standard_output(const std::string& path) {
    return path == "-" || path == "/dev/stdout" || same_file(path, "/dev/stdout");
}

}  // namespace

std::string vacant_partial(const std::string& file) {
    std::string name = file + ".partial";
    for (int number = 1; fs::exists(name); ++number) name = file + ".partial." + std::to_string(number);
    return name;
}

Output::Output() : descriptor_(STDOUT_FILENO), terminal_(isatty(STDOUT_FILENO) != 0) {}

Output::Output(const Arguments& arguments, std::string_view flag) : Output() {
    const std::string path = arguments.text(flag).value_or("-");
    if (flag != "output" && is_standard_output(path) && is_standard_output(arguments.text("output").value_or("-"))) {
        throw Failure("--" + std::string(flag) + " would go where the answer goes; give the answer an --output");
    }
    if (path == "-") return;
    refuse_clash(arguments, flag, path);
    refuse_clash(arguments, flag, path + ".partial");
    if (aim_at(path)) open_temporary();
}

Output::Output(const Arguments& arguments, std::uint64_t keep) : Output() {
    const std::string path = arguments.text("output").value_or("-");
    if (path == "-" || !aim_at(path)) return;
    gathering_ = true;
    temporary_ = path + ".partial";
    descriptor_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (descriptor_ < 0 || ftruncate(descriptor_, static_cast<off_t>(keep)) != 0) fail();
    adopt_permissions(descriptor_, target_);
    sync_folder_of(temporary_);
}

Output::Output(const std::string& path) : Output() {
    if (aim_at(path)) open_temporary();
}

Output::~Output() {
    // The answers given before a failure are still answers.
    if (temporary_.empty()) write_all(descriptor_, buffer_);
    if (descriptor_ > STDERR_FILENO) close(descriptor_);
}

bool Output::aim_at(const std::string& path) {
    if (path == "/dev/stdout") return false;
    name_ = path;
    terminal_ = false;
    if (is_stream(path)) {
        descriptor_ = open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
        if (descriptor_ < 0) fail();
        terminal_ = isatty(descriptor_) != 0;
        return false;
    }
    if (fs::exists(path) && access(path.c_str(), W_OK) != 0) fail();
    target_ = destination_of(path);
    return true;
}

void Output::open_temporary() {
    temporary_ = target_ + ".tmp" + std::to_string(getpid());
    scratch_.emplace(temporary_);
    unlink(temporary_.c_str());
    descriptor_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor_ < 0) fail();
    adopt_permissions(descriptor_, target_);
}

void Output::write(std::string_view text) {
    buffer_ += text;
    if (terminal_ || buffer_.size() >= buffer_size) flush();
}

void Output::flush() {
    if (terminal_) clear_progress();
    const bool written = write_all(descriptor_, buffer_);
    unsynced_ += buffer_.size();
    buffer_.clear();
    if (!written) fail();
    if (!temporary_.empty() && unsynced_ >= writeback_size) {
        start_writeback(descriptor_);
        unsynced_ = 0;
    }
}

std::uint64_t Output::sync() {
    flush();
    if (temporary_.empty()) return 0;
    if (fsync(descriptor_) != 0) fail();
    return lseek(descriptor_, 0, SEEK_END);
}

Exit Output::finish(Exit status) {
    sync();
    if (temporary_.empty() || (gathering_ && status == Exit::stopped)) return status;
    const bool beside = (status == Exit::stopped || status == Exit::bad_input) && fs::exists(target_);
    const std::string path = beside ? vacant_partial(name_) : target_;
    if (rename(temporary_.c_str(), path.c_str()) != 0) fail();
    temporary_.clear();
    sync_folder_of(path);
    if (beside) print_error("dlx: " + name_ + " is left as it was; the incomplete answer is in " + path);
    return status;
}

bool Output::colour() const {
    const char* refusal = std::getenv("NO_COLOR");
    return terminal_ && (refusal == nullptr || *refusal == '\0');
}

void Output::fail() const {
    if (errno == EPIPE) throw Failure("the reader of " + name_ + " has gone", Exit::closed_pipe);
    throw Failure(gathering_ ? temporary_ : name_, 0, std::string("cannot write: ") + std::strerror(errno));
}

}  // namespace dlx::app
