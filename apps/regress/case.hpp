#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <system_error>

#include "regress/job.hpp"

namespace dlx::regress {

/// The bytes of a case's file that hold its expectation, or where one would go. Recording touches no others.
struct Slot {
    enum class Holds { result, answer, answer_line };

    std::size_t offset = 0;
    std::size_t length = 0;
    /// What has to be written first, such as a separator that is not there yet.
    std::string prefix = {};
    Holds holds = Holds::result;
};

/// Shows whether a file is still as it was, or still missing.
struct Stamp {
    static Stamp of(const std::filesystem::path& path) {
        std::error_code missing;
        return {std::filesystem::file_size(path, missing), std::filesystem::last_write_time(path, missing)};
    }
    friend bool operator==(const Stamp&, const Stamp&) = default;

    std::uintmax_t size = 0;
    std::filesystem::file_time_type written;
};

struct Case {
    /// Where the expectation stands.
    std::string file;
    std::size_t line = 0;
    /// Why the case cannot be read. If this is set, it has no job, puzzle or expectation.
    std::string fault = {};
    /// Whether the fault says where it lies.
    bool is_placed = false;

    const Job* job = nullptr;
    /// The puzzle is in this file or, if there is none, in `input`.
    std::string input_file = {};
    std::string input = {};

    /// The expected result. If there is none, it is the result of the model answer.
    std::optional<std::string> expected = {};
    /// An answer that the corpus gives as right. It is verified like any other.
    std::optional<std::string> model = {};
    std::optional<Slot> slot = {};
    /// Of `file`, from before it was read.
    Stamp stamp = {};
};

}  // namespace dlx::regress
