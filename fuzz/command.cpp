/// The command's own parsers: command lines, answers, prices, shard results, tiling puzzles and regression corpora.
/// None of them opens a file.

#include <string>
#include <vector>

#include "commands.hpp"
#include "cover/prices.hpp"
#include "cover/shard_results.hpp"
#include "cover/verdict.hpp"
#include "dlx/formats.hpp"
#include "fuzz.hpp"
#include "regress/listing.hpp"
#include "regress/manifest.hpp"
#include "support/text.hpp"
#include "tile/reader.hpp"

namespace dlx::fuzz {
namespace {

const std::string cover_input =
    "tea 2|cake 1:3|jam | oven\ntea cake oven:hot |5\ncake jam oven:hot |2\ntea\ncake\njam\njam\n";
const std::string sudoku_input = "1.....2..3.....4\n";

void parse_command_line(std::string_view text) {
    static const std::vector<app::Command> commands = app::commands();
    const app::Command& command = commands[text.size() % commands.size()];
    const std::vector<std::string_view> words = app::split(text.substr(0, 200), " \n");
    may_refuse<app::Failure>([&] {
        const app::Arguments arguments(command, std::vector<std::string>(words.begin(), words.end()));
        for (const app::Flag& flag : command.flags) {
            may_refuse<app::Failure>([&] { (void)arguments.number(flag.name); });
            may_refuse<app::Failure>([&] { (void)arguments.integer(flag.name); });
            may_refuse<app::Failure>([&] { (void)arguments.seconds(flag.name); });
            may_refuse<app::Failure>([&] { (void)arguments.bytes(flag.name); });
        }
    });
}

void read_cover_files(std::string_view text) {
    static const Problem problem = read_problem(cover_input).problem;
    require(!app::judge(problem, text).empty(), "every answer gets a verdict");
    may_refuse<ParseError>([&] { app::read_prices(text, problem); });
    may_refuse([&] {
        const std::vector<app::ShardResult> results = app::read_results(text, "results");
        if (app::find_faults(results).empty()) app::join(results);
    });
}

void read_corpora(const std::string& text) {
    may_refuse<ParseError>([&] { regress::read_manifest(text, "manifest"); });
    may_refuse([&] { regress::read_listing(text, "listing", nullptr); });
    // The answers of someone else's solver.
    for (const regress::Job& job : regress::cover_jobs()) {
        may_refuse<regress::WrongAnswer>([&] { job.judge(cover_input, text); });
    }
    for (const regress::Job& job : regress::sudoku_jobs()) {
        may_refuse<regress::WrongAnswer>([&] { may_refuse([&] { job.judge(sudoku_input, text); }); });
    }
}

}  // namespace
}  // namespace dlx::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace dlx::fuzz;
    const std::string text(as_text(data, size));
    parse_command_line(text);
    read_cover_files(text);
    read_corpora(text);
    may_refuse<dlx::ParseError>([&] { dlx::tile::read_puzzle(text); });
    return 0;
}
