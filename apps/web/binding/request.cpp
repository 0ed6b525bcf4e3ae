#include "request.hpp"

namespace dlx::web {
namespace {

/// A phone closes a page that takes much more.
constexpr std::size_t memory_limit = std::size_t{256} << 20;

std::uint32_t whole_number(const Json& member, std::string_view key) {
    if (!std::in_range<std::uint32_t>(member.integer())) throw Error(quote(key) + " is out of range");
    return static_cast<std::uint32_t>(member.integer());
}

}  // namespace

std::string Request::text(std::string_view key) const { return members_.has(key) ? members_.at(key).text() : ""; }

bool Request::flag(std::string_view key) const { return members_.has(key) && members_.at(key).boolean(); }

std::optional<std::uint32_t> Request::number(std::string_view key) const {
    return members_.has(key) ? std::optional(whole_number(members_.at(key), key)) : std::nullopt;
}

std::vector<std::uint32_t> Request::numbers(std::string_view key) const {
    std::vector<std::uint32_t> numbers;
    if (!members_.has(key)) return numbers;
    for (const Json& element : members_.at(key).elements()) numbers.push_back(whole_number(element, key));
    return numbers;
}

Settings Request::settings(const std::function<std::string(Cost)>& write_cost) const {
    Settings settings{.seed = number("seed").value_or(0), .limits = {.memory = memory_limit}};
    if (members_.has("seconds")) settings.limits.time = Seconds(members_.at("seconds").real());
    settings.on_progress = [this, write_cost](const Progress& progress) {
        Json json = Json::object({{"fraction", progress.fraction}, {"count", progress.solutions}});
        if (write_cost && progress.cost) json.set("best", write_cost(*progress.cost));
        if (write_cost && progress.bound) json.set("bound", write_cost(*progress.bound));
        report(json);
    };
    return settings;
}

}  // namespace dlx::web
