#include <gmock/gmock.h>

#include <set>

#include "commands.hpp"
#include "common/text.hpp"
#include "support/sandbox.hpp"

namespace dlx::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::MatchesRegex;
using ::testing::StartsWith;

/// A fenced block of one of the manual's pages.
struct Block {
    std::string page;
    std::size_t line = 0;
    std::string language;
    std::vector<std::string> lines = {};

    [[nodiscard]] std::string text() const {
        std::string joined;
        for (const std::string& each : lines) joined += each + "\n";
        return joined;
    }
    friend std::ostream& operator<<(std::ostream& out, const Block& block) {
        return out << block.page << ":" << block.line;
    }
};

std::vector<Block> all_blocks() {
    std::set<std::string> pages{"README.md"};
    for (const auto& entry : std::filesystem::directory_iterator(source_path("docs"))) {
        if (entry.path().extension() == ".md") pages.insert("docs" / entry.path().filename());
    }
    std::vector<Block> blocks;
    for (const std::string& page : pages) {
        const std::string text = contents(source_path(page));
        bool inside = false;
        for (std::size_t number = 1; const std::string_view line : lines_of(text)) {
            if (line.starts_with("```")) {
                inside = !inside;
                if (inside) blocks.push_back({page, number, std::string(line.substr(3))});
            } else if (inside) {
                blocks.back().lines.emplace_back(line);
            }
            ++number;
        }
    }
    return blocks;
}

void copy_samples(const Sandbox& sandbox) {
    sandbox.run(R"(cp -r "$SOURCE/puzzles" . && ln -s "$SOURCE/recipes" "$SOURCE/bench" "$SOURCE/apps" .)");
}

/// Runs each `$ command` of a block. Its output is the lines that follow, in which `…` stands for what may vary.
void expect_as_shown(const Block& block) {
    const Sandbox sandbox;
    copy_samples(sandbox);
    for (auto line = block.lines.begin(); line != block.lines.end();) {
        ASSERT_THAT(*line, StartsWith("$ ")) << block;
        const Outcome outcome =
            sandbox.run("HOME=$PWD PYTHONDONTWRITEBYTECODE=1; export HOME PYTHONDONTWRITEBYTECODE; " + line->substr(2));
        std::string pattern;
        for (++line; line != block.lines.end() && !line->starts_with("$ "); ++line) pattern += *line + "\n";
        for (const char special : std::string_view(R"(\^$.|?*+()[{)"))
            replace_all(pattern, {&special, 1}, {"\\" + std::string(1, special)});
        replace_all(pattern, "…", "[^\n]*");
        EXPECT_THAT(outcome.out, MatchesRegex("(" + pattern + ")")) << block << "\n" << outcome.err;
    }
}

TEST(Manual, ShowsWhatItsCommandsPrint) {
    std::size_t tried = 0;
    for (const Block& block : all_blocks()) {
        if (block.language != "console") continue;
        expect_as_shown(block);
        ++tried;
    }
    EXPECT_GT(tried, 20U);
}

TEST(Manual, QuotesProgramsThatAreBuiltAndRun) {
    std::multiset<std::string> quoted;
    std::string commands;
    for (const Block& block : all_blocks()) {
        if (block.language == "cpp") quoted.insert(block.text());
        if (block.language == "console") commands += block.text();
    }
    std::multiset<std::string> built;
    for (const auto& entry : std::filesystem::directory_iterator(source_path("apps/examples"))) {
        if (entry.path().extension() != ".cpp") continue;
        built.insert(contents(entry.path()));
        EXPECT_THAT(commands, HasSubstr("$ dlx_example_" + entry.path().stem().string() + "\n"));
    }
    EXPECT_EQ(quoted, built);
}

TEST(Manual, HasNoBlockThatNothingRuns) {
    const std::set<std::pair<std::string, std::string>> run_elsewhere{
        {"README.md", "sh"},                // By .ci/run.
        {"docs/install.md", "sh"},          // By scripts/check-consumers.
        {"docs/install.md", "cmake"},       // Likewise.
        {"docs/c-interface.md", "python"},  // By tests/c.
        {"README.md", "pycon"},             // By tests/python.
        {"docs/python.md", "pycon"},        // Likewise.
        {"docs/gallery.md", "pycon"},       // Likewise.
        {"docs/python.md", "sh"},           // By scripts/test-python.
        {"docs/web.md", "sh"},              // By scripts/test-web.
        {"docs/web.md", "js"},              // Likewise.
    };
    for (const Block& block : all_blocks()) {
        EXPECT_TRUE(block.language == "console" || block.language == "cpp" ||
                    run_elsewhere.contains({block.page, block.language}))
            << block;
    }
}

TEST(Manual, HasHelpWhoseExamplesWork) {
    const Sandbox sandbox;
    copy_samples(sandbox);
    // The files that the examples suppose.
    const Outcome made = sandbox.run(R"(set -e; cd puzzles
        cp cover/queens-8.dlx ../queens.dlx; cp cover/crews.spp ../crews.txt; cp cover/packing.dlx ../board.dlx
        for name in daily.sdk puzzle.txt puzzles.txt sparse.sdk; do cp sudoku/classic.txt ../$name; done
        cp target/example.txt ../sudoku.in; cp target/example.txt ../grid.txt; cp relaxed/clash.txt ../givens.txt
        cd ..; printf 'day night1\nday |1\nnight1 |2\n' >rota.dlx; echo day 3 >prices.txt
        dlx tile --export puzzles/tile/dominoes-6x6.txt >dominoes.dlx; dlx solve queens.dlx >answer.txt
        dlx sudoku solve daily.sdk >mine.sdk; cp mine.sdk weights.txt; sed -i 's/[1-9]/& /g' weights.txt
        dlx sudoku solve daily.sdk --layout line >my-puzzles.txt
        cp puzzles/sudoku/regions.txt .; dlx sudoku generate --regions regions.txt >jigsaw.txt
        mkdir results; for i in 1 2; do dlx count queens.dlx --shard $i/2 --json >results/$i.json; done
        printf '#!/bin/sh\nexec dlx sudoku target\n' >a.out; chmod +x a.out)");
    ASSERT_EQ(made.status, 0) << made.err;
    for (const app::Command& command : app::commands()) {
        for (const std::string_view example : command.examples) {
            const Outcome outcome = sandbox.run("export HOME=$PWD; " + std::string(example));
            EXPECT_EQ(outcome.status, 0) << example << "\n" << outcome;
        }
    }
}

TEST(Manual, ListsEveryCommandAndFlag) {
    std::string page = contents(DLX_MANUAL_DIR "/dlx.1");
    std::erase(page, '\\');
    for (const app::Command& command : app::commands()) {
        EXPECT_THAT(page, HasSubstr(".SS\n&dlx " + std::string(command.name)));
        for (const app::Flag& flag : command.flags) EXPECT_THAT(page, HasSubstr("--" + std::string(flag.name)));
    }
}

TEST(Manual, CompletesCommandsFlagsAndChoices) {
    const auto complete = [](const std::string& words) {
        return run("bash -s", "source " + shell_word(DLX_MANUAL_DIR "/dlx.bash") + "; COMP_WORDS=(dlx " + words +
                                  "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _dlx dlx \"${COMP_WORDS[-1]}\" "
                                  "\"${COMP_WORDS[-2]}\"; echo ${COMPREPLY[*]}")
            .out;
    };
    EXPECT_EQ(complete("su"), "sudoku\n");
    EXPECT_EQ(complete("sudoku ta"), "target\n");
    EXPECT_EQ(complete("best file --max"), "--maximize\n");
    EXPECT_EQ(complete("count --engine ''"), "auto links bits\n");
    EXPECT_EQ(complete("count --output ''"), "\n");
}

}  // namespace
}  // namespace dlx::testing
