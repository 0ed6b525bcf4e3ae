#include "search/saved.hpp"

#include <algorithm>

#include "common/hash.hpp"

namespace dlx::detail {

Identity identify(const Problem& problem, const Settings& settings, const std::string& question) {
    Hash restrictions;
    for (std::vector<Option> options : {settings.forced, settings.forbidden}) {
        std::ranges::sort(options);
        options.erase(std::unique(options.begin(), options.end()), options.end());
        restrictions.add(options.size());
        for (const Option option : options) restrictions.add(index(option));
    }
    Shard shard = settings.shard.count > 1 ? settings.shard : Shard{};
    shard.split = shard.version();
    return {problem.fingerprint(), question, restrictions.value(), shard};
}

const Saved& open_checkpoint(const Checkpoint& checkpoint, const Identity& identity, const Problem& problem) {
    const Saved& saved = CheckpointAccess::contents(checkpoint);
    const Identity& theirs = saved.identity;
    if (theirs.problem != identity.problem) throw Error("the checkpoint belongs to another problem");
    if (theirs.question != identity.question) {
        throw Error("the checkpoint belongs to another question: " + theirs.question + ", not " + identity.question);
    }
    if (theirs.restrictions != identity.restrictions) {
        throw Error("the checkpoint belongs to a search with other forced or forbidden options");
    }
    if (theirs.shard.index != identity.shard.index || theirs.shard.count != identity.shard.count) {
        throw Error("the checkpoint belongs to shard " + std::to_string(theirs.shard.index) + "/" +
                    std::to_string(theirs.shard.count));
    }
    if (theirs.shard.version() != identity.shard.version()) {
        throw Error("the checkpoint belongs to version " + std::to_string(theirs.shard.version()) + " of the split");
    }
    const auto known = [&](Option option) { return index(option) < problem.option_count(); };
    const auto fits = [&](const Task& task) { return std::ranges::all_of(task.steps, known, &Step::option); };
    const auto holds_known = [&](const Solution& solution) { return std::ranges::all_of(solution, known); };
    if (!std::ranges::all_of(saved.tasks, fits) || !std::ranges::all_of(saved.solutions, holds_known)) {
        throw Error("the checkpoint is damaged: it names an option that the problem lacks");
    }
    return saved;
}

}  // namespace dlx::detail
