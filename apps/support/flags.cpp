#include "support/flags.hpp"

#include "common/threads.hpp"
#include "support/output.hpp"
#include "support/process.hpp"
#include "support/terminal.hpp"

namespace dlx::app {

Settings search_settings(const Arguments& arguments, unsigned usual_threads) {
    Settings settings;
    settings.limits.time = time_left();
    settings.limits.work = arguments.number("work-limit");
    settings.limits.memory = arguments.bytes("memory-limit").value_or(settings.limits.memory);
    settings.limits.stop = interruption();
    if (arguments.text("engine") == "links") settings.engine = Engine::links;
    if (arguments.text("engine") == "bits") settings.engine = Engine::bits;
    settings.threads = thread_count(arguments.number("threads", 0, max_threads).value_or(usual_threads));
    settings.seed = arguments.number("seed").value_or(0);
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
