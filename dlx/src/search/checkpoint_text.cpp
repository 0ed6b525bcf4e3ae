// A checkpoint as text. Every version must stay readable.

#include <algorithm>
#include <chrono>
#include <string>
#include <utility>

#include "common/hash.hpp"
#include "common/text.hpp"
#include "dlx/checkpoint_file.hpp"
#include "search/saved.hpp"

namespace dlx {
namespace {

using detail::Saved;
using detail::Step;
using detail::Task;

constexpr std::string_view signature = "dlx-checkpoint ";
constexpr std::string_view checksum_label = "checksum ";
// Version 2 adds the line `split`, and version 3 a weight to each step.
constexpr int newest_version = 3;

std::uint64_t checksum(std::string_view text) {
    Hash hash;
    for (const unsigned char byte : text) hash.add(byte);
    return hash.value();
}

[[noreturn]] void damaged() { throw Error("the checkpoint is damaged"); }

// Words, each followed by one blank or line break.
class Writer {
public:
    template <class... Words>
    void line(const Words&... words) {
        (word(words), ...);
        text_.back() = '\n';
    }
    void word(std::string_view text) { (text_ += text) += ' '; }
    void word(std::uint64_t number) { word(std::to_string(number)); }

    std::string finish() {
        line(std::string(checksum_label) + std::to_string(checksum(text_)));
        return std::move(text_);
    }

private:
    std::string text_;
};

class Reader {
public:
    explicit Reader(std::string_view text) : rest_(text) {}

    [[nodiscard]] bool at_end() const { return rest_.empty(); }

    std::string_view bytes(std::size_t count) {
        if (count >= rest_.size()) damaged();
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(count + 1);
        return taken;
    }
    std::string_view word() { return bytes(rest_.find_first_of(" \n")); }

    Reader& expect(std::string_view label) {
        if (word() != label) damaged();
        return *this;
    }

    template <class Number = std::uint64_t>
    Number number() {
        const std::optional<Number> value = to_number<Number>(word());
        if (!value) damaged();
        return *value;
    }

    Option option() {
        const std::uint64_t value = number();
        if (value >= max_options) damaged();
        return static_cast<Option>(value);
    }

private:
    std::string_view rest_;
};

void write_task(Writer& out, const Task& task) {
    out.line("task", task.levels.size(), task.factors.size());
    for (std::size_t level = 0; level < task.levels.size(); ++level) {
        out.word(task.levels[level].width);
        out.word(task.branches(level).size());
        for (const Step& step : task.branches(level)) {
            out.word(step.takes() ? "+" : "-");
            out.word(index(step.option()));
            out.word(task.weight(step));
        }
        out.line();
    }
    for (const Task::Factor& factor : task.factors) out.line(factor.level, factor.value.to_string());
}

Task read_task(Reader& in, int version) {
    Task task;
    const std::uint64_t levels = in.expect("task").number();
    const std::uint64_t factors = in.number();
    std::vector<Step> branches;
    while (task.levels.size() < levels) {
        const auto width = in.number<std::uint32_t>();
        branches.clear();
        for (std::uint64_t left = in.number(); left > 0; --left) {
            const bool takes = in.word() == "+";
            branches.push_back(takes ? Step::take(in.option()) : Step::drop(in.option()));
            task.weights.push_back(version >= 3 ? in.number<std::uint32_t>() : 1);
        }
        if (branches.empty() || branches.size() > width) damaged();
        task.add_level(branches, width);
    }
    if (std::ranges::all_of(task.weights, [](std::uint32_t weight) { return weight == 1; })) task.weights.clear();
    while (task.factors.size() < factors) {
        const auto level = in.number<std::uint32_t>();
        task.factors.push_back({level, Count::parse(in.word())});
    }
    return task;
}

// The version, and the text between it and the checksum, once both are checked.
std::pair<int, std::string_view> checked_body(std::string_view text) {
    if (!text.starts_with(signature)) throw Error("this is not a dlx checkpoint");
    const std::size_t end = text.rfind(checksum_label);
    if (end == std::string_view::npos) damaged();
    if (Reader last(text.substr(end + checksum_label.size()));
        last.number() != checksum(text.substr(0, end)) || !last.at_end()) {
        damaged();
    }
    const std::size_t body = text.find('\n') + 1;
    const int version = Reader(text.substr(signature.size())).number<int>();
    if (version < 1 || version > newest_version) {
        throw Error("the checkpoint has format version " + std::to_string(version) + ", which needs a newer dlx");
    }
    if (body > end) damaged();
    return {version, text.substr(body, end - body)};
}

}  // namespace

std::string Checkpoint::to_text(std::string_view note) const {
    const Saved& saved = *contents_;
    Writer out;
    out.line(std::string(signature) + std::to_string(newest_version));
    out.line("problem", saved.identity.problem);
    out.line("question", saved.identity.question);
    out.line("restrictions", saved.identity.restrictions);
    out.line("shard", saved.identity.shard.index, saved.identity.shard.count);
    out.line("split", saved.identity.shard.version(), saved.has_tasks ? "cut" : "uncut");
    out.line("found", saved.tally.solutions.to_string());
    out.line("nodes", saved.tally.nodes);
    out.line("remembered", saved.tally.remembered);
    out.line("microseconds", std::chrono::duration_cast<std::chrono::microseconds>(saved.elapsed).count());
    out.line("note", note.size(), note);
    out.line("solutions", saved.solutions.size());
    for (const Solution& solution : saved.solutions) {
        out.word(solution.size());
        for (const Option option : solution) out.word(index(option));
        out.line();
    }
    out.line("tasks", saved.tasks.size());
    for (const Task& task : saved.tasks) write_task(out, task);
    return out.finish();
}

Checkpoint Checkpoint::from_text(std::string_view text) {
    const auto [version, body] = checked_body(text);
    Reader in(body);
    Saved saved;
    saved.format = version;
    saved.identity.problem = in.expect("problem").number();
    saved.identity.question = in.expect("question").word();
    saved.identity.restrictions = in.expect("restrictions").number();
    saved.identity.shard.index = in.expect("shard").number<std::uint32_t>();
    saved.identity.shard.count = in.number<std::uint32_t>();
    saved.identity.shard.split = 1;  // Format 1 has no other.
    if (version >= 2) {
        saved.identity.shard.split = in.expect("split").number<int>();
        saved.has_tasks = in.word() == "cut";
    }
    saved.tally.solutions = Count::parse(in.expect("found").word());
    saved.tally.nodes = in.expect("nodes").number();
    saved.tally.remembered = in.expect("remembered").number();
    const std::uint64_t microseconds = in.expect("microseconds").number();
    if (microseconds >> 60 != 0) damaged();
    saved.elapsed = std::chrono::microseconds(microseconds);
    saved.note = in.bytes(in.expect("note").number());
    for (std::uint64_t left = in.expect("solutions").number(); left > 0; --left) {
        Solution& solution = saved.solutions.emplace_back();
        for (std::uint64_t size = in.number(); size > 0; --size) solution.push_back(in.option());
    }
    for (std::uint64_t left = in.expect("tasks").number(); left > 0; --left)
        saved.tasks.push_back(read_task(in, version));
    if (!in.at_end()) damaged();
    return detail::CheckpointAccess::wrap(std::move(saved));
}

const std::string& Checkpoint::note() const { return contents_->note; }

int format_of(const Checkpoint& checkpoint) {
    return detail::CheckpointAccess::contents(checkpoint).format.value_or(newest_version);
}

}  // namespace dlx
