#pragma once

#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <ostream>
#include <string>

#include "support/files.hpp"

namespace dlx::testing {

struct Outcome {
    int status = 0;
    std::string out;
    std::string err;

    friend bool operator==(const Outcome&, const Outcome&) = default;
    friend std::ostream& operator<<(std::ostream& stream, const Outcome& outcome) {
        return stream << "status " << outcome.status << "\nout: " << outcome.out << "\nerr: " << outcome.err;
    }
};

/// `text` as one word for the shell.
inline std::string shell_word(const std::string& text) {
    std::string word = "'";
    for (const char letter : text) word += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    return word + "'";
}

/// A temporary folder in which to run the built command.
class Sandbox {
public:
    Sandbox() {
        std::string pattern = std::filesystem::temp_directory_path() / "dlx-test-XXXXXX";
        if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
        root_ = pattern;
        std::filesystem::create_directory(path());
    }
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;
    ~Sandbox() {
        std::error_code ignored;
        std::filesystem::remove_all(root_, ignored);
    }

    [[nodiscard]] std::filesystem::path path(const std::string& name = "") const { return root_ / "work" / name; }
    [[nodiscard]] bool has(const std::string& name) const { return std::filesystem::exists(path(name)); }
    [[nodiscard]] std::string read(const std::string& name) const { return contents(path(name)); }
    void write(const std::string& name, const std::string& text) const {
        std::filesystem::create_directories(path(name).parent_path());
        std::ofstream(path(name), std::ios::binary) << text;
    }

    /// Runs a shell line, such as "dlx count a.dlx", with the built programs on PATH and the checkout in $SOURCE.
    Outcome run(const std::string& line, const std::string& input = "") const {
        std::ofstream(root_ / "in", std::ios::binary) << input;
        const std::string script = "cd " + shell_word(path()) + " && export PATH=" + shell_word(DLX_BIN_DIR) +
                                   ":\"$PATH\" SOURCE=" + shell_word(DLX_SOURCE_DIR) + " && (" + line +
                                   "\n) <../in >../out 2>../err";
        const int status = std::system(script.c_str());
        return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, contents(root_ / "out"), contents(root_ / "err")};
    }

private:
    std::filesystem::path root_;
};

/// Runs a shell line in a sandbox of its own.
inline Outcome run(const std::string& line, const std::string& input = "") { return Sandbox().run(line, input); }

inline Outcome answered(const std::string& out) { return {0, out, ""}; }

/// The start of a shell line that caps its memory. It is empty for a sanitizer, which cannot start under any cap.
inline std::string memory_cap(int megabytes) {
    static const bool is_possible = run("ulimit -v 1000000; dlx --version").status == 0;
    return is_possible ? "ulimit -v " + std::to_string(1000 * megabytes) + "; " : "";
}

}  // namespace dlx::testing
