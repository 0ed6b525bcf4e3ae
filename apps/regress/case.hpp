#pragma once

#include <cstddef>
#include <optional>
#include <string>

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

struct Case {
    /// Where the expectation stands.
    std::string file;
    std::size_t line = 0;
    /// Why the case cannot be read. If this is set, nothing below is.
    std::string fault = {};

    const Job* job = nullptr;
    /// The puzzle is in this file or, if there is none, in `input`.
    std::string input_file = {};
    std::string input = {};

    /// The expected result. If there is none, it is the result of the model answer.
    std::optional<std::string> expected = {};
    /// An answer that the corpus gives as right. It is verified like any other.
    std::optional<std::string> model = {};
    std::optional<Slot> slot = {};
    /// `std::hash` of the text of `file`, to which the slot refers.
    std::size_t file_hash = 0;
};

}  // namespace dlx::regress
