#include "support/flags.hpp"

#include <algorithm>

#include "support/process.hpp"

namespace dlx::app {
namespace {

unsigned thread_count(const Arguments& arguments) {
    constexpr unsigned most = 1024;
    const std::vector<Flag>& flags = arguments.command().flags;
    const bool one_by_default = std::ranges::count(flags, flag::threads_default_one.help, &Flag::help) > 0;
    const auto wanted = static_cast<unsigned>(arguments.number("threads", 0, most).value_or(one_by_default ? 1 : 0));
    return wanted == 0 ? usable_cores() : wanted;
}

}  // namespace

Settings search_settings(const Arguments& arguments) {
    Settings settings;
    settings.limits.time = time_left(arguments);
    settings.limits.work = arguments.number("work-limit");
    settings.limits.memory = arguments.bytes("memory-limit").value_or(settings.limits.memory);
    settings.limits.stop = interruption();
    if (arguments.text("engine") == "links") settings.engine = Engine::links;
    if (arguments.text("engine") == "bits") settings.engine = Engine::bits;
    settings.threads = thread_count(arguments);
    settings.seed = arguments.number("seed").value_or(0);
    return settings;
}

std::optional<Seconds> time_left(const Arguments& arguments) {
    const auto limit = arguments.seconds("time-limit");
    if (!limit) return std::nullopt;
    return std::max(*limit - since_start(), Seconds(0));
}

}  // namespace dlx::app
