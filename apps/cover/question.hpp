#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "cover/answer.hpp"
#include "cover/symmetries.hpp"
#include "dlx/search.hpp"
#include "support/flags.hpp"

namespace dlx::app {

/// What sets one exact-cover command apart from the others.
struct Question {
    /// As results and checkpoints name it.
    std::string_view name;
    /// Calls the library, and adds what it finds to the answer.
    std::function<Ending(const Problem&, const Settings&, Answer&)> search;
    /// For `best`. It is called once, before the search.
    std::function<Goal(const ProblemFile&)> goal = {};
    /// Without --threads. It is 1 where more could change which solutions are printed.
    unsigned threads = all_cores;
    /// If it takes them. They are loaded before the search.
    SymmetryFlags* symmetries = nullptr;
};

/// Reads the problem, asks the question as the flags say, and reports how it ended.
Exit ask(const Arguments& arguments, const Question& question);

}  // namespace dlx::app
