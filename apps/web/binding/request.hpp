#pragma once

/// The questions of src/questions.ts, as JSON.

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/json.hpp"
#include "common/text.hpp"
#include "dlx/error.hpp"
#include "dlx/search.hpp"

namespace dlx::web {

using Reporter = void (*)(const char* progress);

/// What is asked. Any member may be missing, and one of the wrong kind throws `Error`.
class Request {
public:
    Request(Json members, Reporter reporter) : members_(std::move(members)), reporter_(reporter) {}

    [[nodiscard]] std::string text(std::string_view key = "text") const;
    [[nodiscard]] bool flag(std::string_view key) const;
    [[nodiscard]] std::optional<std::uint32_t> number(std::string_view key) const;
    [[nodiscard]] std::vector<std::uint32_t> numbers(std::string_view key) const;

    /// The value that a table pairs with the member's word.
    template <class Names>
    [[nodiscard]] auto choice(std::string_view key, const Names& names) const {
        const std::string word = text(key);
        std::optional<decltype(std::begin(names)->second)> chosen;
        for (const auto& [name, value] : names) {
            if (name == word) chosen = value;
        }
        if (!chosen && members_.has(key)) throw Error("there is no " + std::string(key) + ' ' + quote(word));
        return chosen;
    }

    /// With its limit and its seed. Costs are reported as `write_cost` has them.
    [[nodiscard]] Settings settings(const std::function<std::string(Cost)>& write_cost = {}) const;
    void report(const Json& progress) const { reporter_(progress.dump().c_str()); }

private:
    Json members_;
    Reporter reporter_;
};

struct Question {
    std::string_view name;
    Json (*answer)(const Request&);
};

std::span<const Question> sudoku_questions();
/// With those of tilings.
std::span<const Question> cover_questions();

}  // namespace dlx::web
