#include <gtest/gtest.h>

#include <sstream>
#include <string>
#include <vector>

#include "support/sandbox.hpp"

namespace dlx::testing {
namespace {

struct Example {
    int line = 0;
    std::string command;
    std::string output;
};

// The commands of a page's `console` blocks, each with the output that follows it.
std::vector<Example> examples_in(const std::string& page) {
    std::vector<Example> examples;
    std::istringstream lines(page);
    bool inside = false;
    int number = 0;
    for (std::string line; std::getline(lines, line);) {
        ++number;
        if (line.starts_with("```")) {
            inside = line == "```console";
        } else if (inside && line.starts_with("$ ")) {
            examples.push_back({number, line.substr(2), ""});
        } else if (inside) {
            examples.at(examples.size() - 1).output += line + "\n";
        }
    }
    return examples;
}

TEST(Manual, ShowsWhatItsExamplesPrint) {
    std::vector<std::filesystem::path> pages{source_path("README.md")};
    for (const auto& entry : std::filesystem::directory_iterator(source_path("docs"))) {
        if (entry.path().extension() == ".md") pages.push_back(entry.path());
    }
    std::size_t tried = 0;
    for (const std::filesystem::path& page : pages) {
        const Sandbox sandbox;
        std::filesystem::copy(source_path("puzzles"), sandbox.path("puzzles"),
                              std::filesystem::copy_options::recursive);
        for (const Example& example : examples_in(contents(page))) {
            const Outcome outcome = sandbox.run(example.command);
            EXPECT_EQ(outcome.out, example.output) << page << ":" << example.line << "\n" << outcome.err;
            ++tried;
        }
    }
    EXPECT_GT(tried, 20U);
}

}  // namespace
}  // namespace dlx::testing
