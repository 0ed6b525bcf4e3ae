#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "common/identity.hpp"
#include "cover/problem_file.hpp"
#include "support/output.hpp"

namespace dlx::app {

/// How a search ended.
struct Ending {
    Status status = Status::solved;
    Statistics statistics;
    /// The solutions counted or visited, if the question keeps count.
    std::optional<Count> count = {};
    /// What a stopped search can still promise, as in "no solution costs less than 7".
    std::string caveat = {};
    /// The question's own members of the JSON result. They may include a status.
    Json members = Json::object();
};

/// Prints a search's answer as it grows: as text, or as one JSON object on one line.
class Answer {
public:
    /// Discards everything.
    explicit Answer(const ProblemFile& file) : file_(file) {}
    /// It is text if there is no writer of `json`. Earlier runs have `printed` so many solutions.
    Answer(const ProblemFile& file, Output& output, std::optional<ResultWriter> json, std::uint64_t printed)
        : file_(file), output_(&output), json_(std::move(json)), printed_(printed) {}

    /// A solution, under a line such as "| cost 7" if `heading` is not empty. JSON tells any number of `symmetries`.
    void add(std::span<const Option> options, std::string_view heading = {}, const Count& symmetries = 0);
    /// Text that JSON has no place for.
    void add_text(std::string_view text);
    /// May be called while another thread adds.
    void flush();
    /// Keeps `flush` away from the output.
    [[nodiscard]] std::unique_lock<std::mutex> lock() { return std::unique_lock(writing_); }
    void close(const Ending& ending);

    /// Leaves out a program's helper options. The result lasts until the next call.
    std::span<const Option> shown(std::span<const Option> options);
    const std::string& text_of(Option option);

    [[nodiscard]] const ZeroOneProgram& program() const { return file_.program; }
    [[nodiscard]] std::uint64_t printed() const { return printed_; }

private:
    const ProblemFile& file_;
    Output* output_ = nullptr;
    std::optional<ResultWriter> json_;
    std::uint64_t printed_ = 0;
    std::vector<std::string> texts_;  // Of the options, each made when first needed.
    std::vector<Option> shown_;
    std::string scratch_;
    std::mutex writing_;
};

/// Throws `ParseError` if an answer that is to be read back was printed as JSON.
void refuse_json(std::string_view answer);

}  // namespace dlx::app
