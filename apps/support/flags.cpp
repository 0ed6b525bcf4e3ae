#include "support/flags.hpp"

#include <random>

#include "common/threads.hpp"
#include "support/output.hpp"
#include "support/process.hpp"
#include "support/terminal.hpp"

namespace dlx::app {
namespace {

/// Even --quiet lets it through, since the run cannot be repeated without it.
std::uint64_t draw_seed() {
    const std::uint64_t seed = std::random_device()();
    print_error("dlx: --seed " + std::to_string(seed));
    return seed;
}

std::uint64_t seed_of(const Arguments& arguments) {
    if (arguments.text("seed") != "random") return arguments.number("seed").value_or(0);
    static const std::uint64_t drawn = draw_seed();
    return drawn;
}

}  // namespace

Settings search_settings(const Arguments& arguments, unsigned usual_threads) {
    Settings settings;
    settings.limits.time = time_left();
    settings.limits.work = arguments.number("work-limit");
    settings.limits.memory = arguments.bytes("memory-limit").value_or(settings.limits.memory);
    settings.limits.stop = interruption();
    if (arguments.text("engine") == "links") settings.engine = Engine::links;
    if (arguments.text("engine") == "bits") settings.engine = Engine::bits;
    settings.threads = thread_count(arguments.number("threads", 0, max_threads).value_or(usual_threads));
    settings.seed = seed_of(arguments);
    return settings;
}

std::string incomplete(const Arguments& arguments, const std::string& caveat) {
    const char* limit = time_is_up() ? "the time limit" : arguments.has("work-limit") ? "the work limit" : "a limit";
    return std::string("incomplete: stopped by ") + (interrupted() ? "a signal" : limit) +
           (caveat.empty() ? "" : "; " + caveat);
}

Exit end_early(const Arguments& arguments, const Failure& cause) {
    report(cause);
    if (arguments.text("output").value_or("-") != "-") return Exit::stopped;
    Output output;
    if (arguments.has("json")) {
        output.write("{\"status\":\"stopped\"}\n");
    } else if (arguments.command().marks_stops && !arguments.has("checkpoint")) {
        output.write("| incomplete: stopped before the search began\n");
    }
    return output.finish(Exit::stopped);
}

}  // namespace dlx::app
