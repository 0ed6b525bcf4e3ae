#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "common/json.hpp"
#include "regress/runner.hpp"

namespace dlx::regress {

/// The scores of the `fill` cases, beside those of an earlier run if there is one.
class Scoreboard {
public:
    /// Reads what an earlier run printed under --json. Throws `Failure`.
    void compare_with(const std::string& path);

    void add(const Case& entry, const Verdict& verdict);

    [[nodiscard]] bool is_empty() const { return scores_.empty() && !earlier_; }
    [[nodiscard]] std::string table() const;
    [[nodiscard]] Json json() const;

private:
    /// Of the cases that both runs scored.
    struct Comparison {
        std::size_t better = 0;
        std::size_t worse = 0;
        std::size_t same = 0;
        std::int64_t change = 0;
    };

    [[nodiscard]] std::optional<std::size_t> earlier_penalty(const std::string& name) const;
    [[nodiscard]] Score total() const;
    [[nodiscard]] Comparison comparison() const;

    std::vector<std::pair<std::string, Score>> scores_;
    std::optional<std::map<std::string, std::size_t>> earlier_;
};

}  // namespace dlx::regress
