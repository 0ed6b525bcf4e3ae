#pragma once

/// A search's identity is a JSON object that says which search it is. Results and checkpoints start with it.

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "common/decimal.hpp"
#include "common/json.hpp"
#include "dlx/search.hpp"

namespace dlx {

/// Raised when an earlier release would misread what this one stores.
inline constexpr int result_version = 1;

/// `goal` is for the question "best" alone.
Json identify(std::string_view question, const Problem& problem, const Settings& settings,
              const std::optional<Goal>& goal);

/// Throws `Error` unless `stored` has an identity that this release can read.
void check_version(const Json& stored);

/// How two searches differ in anything but the number of their shard, as in "another problem".
std::optional<std::string> difference(const Json& one, const Json& other);

/// The members of `stored` that say which search it is from.
Json identity_in(const Json& stored);

/// The identity of the unsplit search of which `shard` is a share.
Json whole_of(const Json& shard);

/// Sets a member to a cost in the user's units. Where a `double` might round it, it is also set as text.
void set_cost(Json& object, std::string_view key, Decimal cost);
/// Reads it back, in the units of so many decimals. Throws `Error`.
Cost stored_cost(const Json& object, std::string_view key, unsigned decimals);

/// Options as users count them: from 1.
Json option_numbers(std::span<const Option> options);

/// The cost and bound of `best`, and its status if that is "within_gap".
Json optimum_members(const BestResult& result, unsigned decimals);

/// Writes a result piece by piece, as one line, so that its solutions need not be kept.
class ResultWriter {
public:
    /// It `goes_on` from an earlier one that has written solutions.
    explicit ResultWriter(const Json& identity, bool goes_on = false);

    [[nodiscard]] std::string solution(std::span<const Option> options, Decimal cost,
                                       const std::function<const std::string&(Option)>& text_of,
                                       const Count& symmetries = 0);
    /// `members` may have a status of their own.
    [[nodiscard]] std::string end(Json members, Status status, const std::optional<Count>& count,
                                  const Statistics& statistics) const;

private:
    std::string opening_;  // Empty once it is written.
};

}  // namespace dlx
