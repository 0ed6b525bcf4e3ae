#include <gmock/gmock.h>

#include <random>

#include "dlx/answers.hpp"
#include "dlx/certificate.hpp"
#include "dlx/formats.hpp"
#include "dlx/stored_results.hpp"

namespace dlx {
namespace {

TEST(WrittenProblems, ReadBackWithoutAFlagWhateverTheirNames) {
    const std::vector<std::string> names{"0",  "1", "2",    "3",   "0,1",   "1;0",           "p",
                                         "xc", "<", ">",    "a;",  "[[1]]", "[[1",           "0]]",
                                         "//", "#", "cost", "yes", "\"",    "\xEF\xBB\xBFz", "%%MatrixMarket",
                                         "```"};
    std::mt19937 random(1);
    for (int round = 0; round < 3000; ++round) {
        Problem problem;
        for (auto left = 1 + random() % 3; left > 0; --left) {
            const std::string& name = names[random() % names.size()];
            if (!problem.find_item(name)) problem.add_primary(name);
        }
        for (auto left = random() % 4; left > 0; --left) {
            std::vector<Use> uses;
            for (std::uint32_t item = random() % problem.item_count(); item < problem.item_count();
                 item += 1 + random() % 2) {
                uses.emplace_back(Item{item});
            }
            const Option option = problem.add_option(uses);
            const std::string line = write_option(problem, option);
            ASSERT_THAT(check_answer(problem, line)[0].fault.value_or(""),
                        ::testing::Not(::testing::HasSubstr("not an option")))
                << line;
        }
        const std::string text = write_problem(problem);
        SCOPED_TRACE(text);
        ASSERT_EQ(write_problem(read_problem(text).problem), text);
    }
}

TEST(StoredResults, AreWrittenReadAndMerged) {
    const Problem problem = read_problem("a b\na |1.5\nb |2\na b |4\nb |3\n").problem;
    std::string counts;
    std::string bests;
    for (std::uint32_t shard = 1; shard <= 3; ++shard) {
        Settings settings;
        settings.shard = {shard, 3};
        counts += write_result(store_result(problem, settings, count(problem, settings)));
        bests += write_result(store_result(problem, {}, settings, best(problem, {}, settings)));
    }
    EXPECT_EQ(merge_results(read_results(counts)).counted.count, 3);
    EXPECT_EQ(merge_results(read_results(bests)).best.solutions.at(0).cost, 35);
    EXPECT_THROW((void)merge_results(read_results(counts.substr(counts.find('\n')))), Error);
    EXPECT_THROW((void)merge_results(read_results(counts + bests)), Error);
}

TEST(StoredCertificates, StillProve) {
    const Problem problem = read_problem("a b c\na b\nb c\na c\n").problem;
    const std::string text = write_certificate(problem, why(problem).argument.value(), "a triangle");
    EXPECT_EQ(check_argument(problem, read_certificate(text, problem).argument).fault, std::nullopt);
}

}  // namespace
}  // namespace dlx
