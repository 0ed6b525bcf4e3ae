#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/command.hpp"

namespace dlx::app {

/// A parsed command line. A flag that the command does not declare reads as absent. Bad usage throws `Failure`.
class Arguments {
public:
    /// `words` follow the command's name. The command must outlive this.
    Arguments(const Command& command, std::span<const std::string> words);

    [[nodiscard]] const Command& command() const { return *command_; }

    /// The operands. If there are none, it is "-" alone: standard input.
    [[nodiscard]] const std::vector<std::string>& files() const { return files_; }

    [[nodiscard]] bool has(std::string_view flag) const { return values_.contains(flag); }
    [[nodiscard]] std::optional<std::string> text(std::string_view flag) const;
    /// Every value of a repeatable flag.
    [[nodiscard]] std::vector<std::string> texts(std::string_view flag) const;
    /// A whole number from `low` to `high`.
    [[nodiscard]] std::optional<std::uint64_t> number(
        std::string_view flag, std::uint64_t low = 0,
        std::uint64_t high = std::numeric_limits<std::uint64_t>::max()) const;
    [[nodiscard]] std::optional<Seconds> seconds(std::string_view flag) const;
    /// A size such as 512M or 2G.
    [[nodiscard]] std::optional<std::size_t> bytes(std::string_view flag) const;

    /// Throws the failure for a flag whose value is not what is `wanted`, such as "a whole number".
    [[noreturn]] void reject(std::string_view flag, const std::string& wanted) const;
    /// Throws if both flags are given.
    void exclude(std::string_view one, std::string_view other) const;

private:
    void check_operands() const;
    void check_values() const;
    [[noreturn]] void misuse(const std::string& cause) const;

    const Command* command_;
    std::vector<std::string> files_;
    std::map<std::string, std::vector<std::string>, std::less<>> values_;
};

}  // namespace dlx::app
