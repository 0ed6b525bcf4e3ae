#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "dlx/problem.hpp"
#include "support/json.hpp"
#include "support/output.hpp"

namespace dlx::app {

/// Prints a search's answer as it grows: as text, or as one JSON object on one line.
class Answer {
public:
    /// Discards everything.
    explicit Answer(const Problem& problem) : problem_(problem) {}
    /// JSON if there is an `identity` to start it with. `printed` solutions are in the output already.
    Answer(const Problem& problem, Output& output, std::optional<Json> identity, std::uint64_t printed);

    /// A solution, under a line such as "| cost 7" if `heading` is not empty.
    void add(std::span<const Option> options, std::string_view heading = {});
    /// Text that JSON has no place for.
    void add_text(std::string_view text);
    /// May be called while another thread adds.
    void flush();
    /// Keeps `flush` away from the output.
    [[nodiscard]] std::unique_lock<std::mutex> lock() { return std::unique_lock(writing_); }
    /// Makes JSON start afresh, whatever was printed before.
    void start_document() { opened_ = false; }
    /// Ends the answer. `members`, a non-empty object, is left out of text.
    void close(const Json& members);

    [[nodiscard]] std::uint64_t printed() const { return printed_; }

private:
    void add_json(std::span<const Option> options);
    [[nodiscard]] std::string opening() const;
    const std::string& text_of(Option option);

    const Problem& problem_;
    Output* output_ = nullptr;
    std::optional<Json> identity_;
    std::uint64_t printed_ = 0;
    bool opened_ = false;             // Whether the JSON has come as far as its first solution.
    std::vector<std::string> texts_;  // Of the options, each made when first needed.
    std::string scratch_;
    std::mutex writing_;
};

/// Throws `ParseError` if an answer that is to be read back was printed as JSON.
void refuse_json(std::string_view answer);

}  // namespace dlx::app
