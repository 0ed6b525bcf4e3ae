#pragma once

/// What holds for the whole process: its clock, its signals and its standard streams.
///
/// A search minds the limits itself. Parsing a file and building a problem do not, so a thread watches for the time
/// limit and for SIGINT, SIGTERM and SIGHUP, and a moment after either it abandons such work by ending the process.

#include <functional>
#include <optional>
#include <stop_token>
#include <string>

#include "dlx/settings.hpp"
#include "support/exit.hpp"

namespace dlx::app {

/// Makes failures that would end the process in silence, or spoil a file, into ones that it can explain.
void prepare_process();

/// The time since the process started.
Seconds since_start();

/// Sets the limit on the whole run and starts to watch, before any other thread is started.
void watch_limits(std::optional<Seconds> limit);
/// What is left of that limit. Never negative.
std::optional<Seconds> time_left();
inline bool time_is_up() { return time_left() == Seconds(0); }

/// A token that the signals raise. Whoever takes it minds the limits from then on, so nothing is abandoned any more.
/// From a second after the first signal, another kills the process.
std::stop_token interruption();
/// Whether a signal has come.
bool interrupted();

/// Whether work that would soon be abandoned should give up by itself. It allows for a short overrun of the time.
bool is_overdue();
/// The failure of a run that a signal or the time limit stopped while it was `doing` something, such as "reading a".
Failure stopped_while(const std::string& doing);

/// Lets the work be abandoned, until this is destroyed or `interruption` is called. `last_words` then runs on another
/// thread, while the work goes on, to save and say what there is; the process ends with the status that it returns.
class Abandonable {
public:
    explicit Abandonable(std::function<Exit()> last_words);
    Abandonable(const Abandonable&) = delete;
    Abandonable& operator=(const Abandonable&) = delete;
    ~Abandonable();
};

/// The name of a file that is removed when this is destroyed, or when the run is abandoned.
class ScratchFile {
public:
    explicit ScratchFile(std::string path);
    ScratchFile(const ScratchFile&) = delete;
    ScratchFile& operator=(const ScratchFile&) = delete;
    ~ScratchFile();

    [[nodiscard]] const std::string& path() const { return path_; }

private:
    std::string path_;
};

}  // namespace dlx::app
