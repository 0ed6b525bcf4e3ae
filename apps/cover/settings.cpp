#include "cover/settings.hpp"

#include <algorithm>
#include <utility>

#include "common/text.hpp"
#include "dlx/answers.hpp"
#include "support/flags.hpp"

namespace dlx::app {
namespace {

std::vector<Option> look_up(const std::string& flag, const std::string& text, const Problem& problem,
                            std::vector<Option> found) {
    if (found.empty() && text.starts_with('@')) {
        const std::size_t number = to_number<std::size_t>(text.substr(1)).value_or(0);
        if (number >= 1 && number <= problem.option_count()) found.push_back(static_cast<Option>(number - 1));
    }
    if (found.empty()) {
        throw Failure("--" + flag + ": there is no option " + quote(text) +
                      "; give it as it is printed, or its number from @1 to @" +
                      std::to_string(problem.option_count()));
    }
    if (found.size() > 1 && flag == "force") {
        throw Failure("--force: " + quote(text) + " fits several options; give a number, such as @" +
                      std::to_string(index(found.front()) + 1));
    }
    return found;
}

/// In ascending order, so that the order of the flags does not change which search this is.
std::vector<Option> named_options(const Arguments& arguments, const std::string& flag, const Problem& problem,
                                  const ZeroOneProgram& program) {
    if (!arguments.has(flag)) return {};
    const std::vector<std::string> texts = arguments.texts(flag);
    const std::vector<std::vector<Option>> found = find_options(problem, texts, program);
    std::vector<Option> options;
    for (std::size_t place = 0; place < texts.size(); ++place) {
        for (const Option option : look_up(flag, texts[place], problem, found[place])) options.push_back(option);
    }
    std::ranges::sort(options);
    options.erase(std::unique(options.begin(), options.end()), options.end());
    return options;
}

Shard wanted_shard(const Arguments& arguments) {
    const std::string text = arguments.text("shard").value_or("1/1");
    const std::size_t slash = text.find('/');
    Shard shard{to_number<std::uint32_t>(text.substr(0, slash)).value_or(0),
                to_number<std::uint32_t>(text.substr(slash + 1)).value_or(0)};
    if (slash == std::string::npos || shard.index < 1 || shard.index > shard.count || shard.count > Shard::max_count) {
        arguments.reject("shard", "I/N, with I from 1 to N and N at most " + std::to_string(Shard::max_count));
    }
    if (arguments.has("split") && !arguments.has("shard")) throw Failure("--split needs --shard");
    shard.split = static_cast<int>(arguments.number("split").value_or(shard.version()));
    return shard;
}

}  // namespace

Settings cover_settings(const Arguments& arguments, const Problem& problem, unsigned usual_threads,
                        const ZeroOneProgram& program) {
    // Looking options up may take long, and can be abandoned only before `search_settings`.
    std::vector<Option> forced = named_options(arguments, "force", problem, program);
    std::vector<Option> forbidden = named_options(arguments, "forbid", problem, program);
    Settings settings = search_settings(arguments, usual_threads);
    settings.forced = std::move(forced);
    settings.forbidden = std::move(forbidden);
    settings.shard = wanted_shard(arguments);
    return settings;
}

}  // namespace dlx::app
