#include "dlx/sudoku/editing.hpp"

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "common/random.hpp"
#include "dlx/sudoku/links.hpp"
#include "texts.hpp"

namespace dlx::sudoku {
namespace {

using Picked = std::vector<std::uint32_t>;

TEST(Draft, ChangesNothingButTheEdit) {
    const std::string head = "# Mine\nsize 4\ncage 3 r1c1 r1c2\n", foot = "--+--\n2.|..\n..|..\n";
    const Draft draft(head + "..|.4\n..|..\n" + foot);
    EXPECT_EQ(draft.with_digit(Picked{4}, 3), head + "..|.4\n3.|..\n" + foot);
    EXPECT_EQ(draft.with_rule("thermo", "", Picked{5, 4}), head + "thermo r2c2 r2c1\n..|.4\n..|..\n" + foot);
    EXPECT_EQ(draft.without_rule("cage 3 r1c1 r1c2"), "# Mine\nsize 4\n..|.4\n..|..\n" + foot);
}

TEST(Draft, KeepsAFrameWhole) {
    Grid grid = read_grid(texts::classic);
    const std::string framed = write_grid(grid, {Layout::Style::pretty});
    EXPECT_EQ(Draft(framed).with_rule("anti-king", "", {}), "anti-king\n" + framed);
    grid.cells()[1] = 5;
    EXPECT_EQ(Draft(texts::replaced(framed + '\n' + framed, "\n", "\r\n"), 1).with_digit(Picked{1}, 5),
              framed + '\n' + write_grid(grid, {Layout::Style::pretty}));
}

TEST(Draft, KeepsTheRestOfAList) {
    const Draft draft(texts::stacked({texts::other, texts::classic, texts::other}), 1);
    EXPECT_EQ(draft.puzzle_count(), 3U);
    EXPECT_EQ(draft.with_digit(Picked{0}, 0),
              texts::stacked({texts::other, '.' + texts::classic.substr(1), texts::other, ""}));
}

TEST(Draft, ChangesOnePuzzleOfAnyList) {
    const std::string &same = texts::classic, &other = texts::other;
    const std::string marks = write_pencil_marks(read_grid(same), std::vector<Placement>{{1, 2}});
    for (const std::string& list :
         {texts::stacked({"# Mine", same, other, same}), texts::times(3, marks),
          texts::replaced(R"(["?","?","?"])", "?", same), texts::replaced("id,puzzle\n1,?\n2,?\n3,?\n", "?", same)}) {
        for (const std::size_t edited : {0, 1, 2}) {
            const std::string text =
                Draft(Draft(list, edited).with_rule("odd", "", Picked{1}), edited).with_digit(Picked{2}, 8);
            for (const std::size_t index : {0, 1, 2}) {
                Grid expected = Draft(list, index).puzzle().grid;
                if (index == edited) expected.cells()[2] = 8;
                const Draft draft(text, index);
                EXPECT_EQ(draft.puzzle_count(), 3U) << text;
                EXPECT_EQ(draft.puzzle().grid, expected) << text;
                EXPECT_EQ(draft.rules().size(), index == edited ? 1U : 0U) << text;
            }
        }
    }
}

TEST(Draft, TakesOnlyCommentsForAnEmptyGrid) {
    EXPECT_EQ(Draft("# Mine\n\n").puzzle().grid, Grid());
    EXPECT_THROW(Draft("# Mine\nhello"), ReadError);
    EXPECT_THAT(texts::read_all("board 6x10"), ::testing::ElementsAre("1: this title stands above no puzzle"));
}

TEST(Draft, TypesEachFormOfRule) {
    const auto typed = [](std::string_view name, std::string_view value, const Picked& cells) {
        return Draft(Draft("").with_rule(name, value, cells)).rules().at(0);
    };
    EXPECT_EQ(typed("cage", " 7 ", {1, 0}), "cage 7 r1c2 r1c1");
    EXPECT_EQ(typed("quad", "1 2", {11, 10, 1, 2}), "quad r1c2 1 2");
    EXPECT_EQ(typed("sandwich", "10", {2, 11}), "sandwich 10 c3");
    EXPECT_EQ(typed("x-sum", "20", {17, 16}), "x-sum r2 - 20");
    EXPECT_EQ(typed("clone", "", {0, 1, 30, 31}), "clone r1c1 r1c2 | r4c4 r4c5");
    EXPECT_EQ(typed("regex", "1.", {0, 1}), "regex /1./ r1c1 r1c2");
    EXPECT_EQ(typed("diagonal", "rising", {}), "diagonal rising");
    EXPECT_THROW(typed("cage", "99", {0, 1}), Error);
    EXPECT_THROW(typed("sandwich", "10", {0, 10}), Error);
    EXPECT_THROW(typed("quad", "1 2", {0, 40, 80}), Error);
    EXPECT_THROW(typed("thermo", "", {}), Error);
    EXPECT_THROW(typed("thermo", "", {0, 81}), Error);
    EXPECT_THROW(typed("cage", "3 r1c1 r1c2\ngiven r5c5 1\ncage 3", {9, 10}), Error);
}

TEST(Draft, FollowsRandomEditsInAnyForm) {
    const Grid grid = read_grid(texts::classic);
    const Variant dotted{.rules = {{"white-dot", {}, {1, 2}}}};
    const std::vector<std::string> forms{"",
                                         texts::replaced(texts::classic, ".", "0"),
                                         write_grid(grid, {Layout::Style::numbers}),
                                         write_pencil_marks(grid, std::vector<Placement>{{1, 2}}),
                                         write_puzzle(grid, dotted),
                                         write_link(grid, dotted, Site::fpuzzles),
                                         "[\"" + texts::classic + "\"]",
                                         "id,puzzle\n1," + texts::classic,
                                         "2 1\n1 1 3",
                                         "size 6 0-5",
                                         "size 16",
                                         "size 4\nno-boxes\njigsaw aaabacbbccdbcddd",
                                         "shape twodoku"};
    Random random(1);
    for (std::string text : forms) {
        Grid expected = Draft(text).puzzle().grid;
        std::vector<std::string> rules = Draft(text).rules();
        for (int edit = 0; edit < 8; ++edit) {
            const auto cell = static_cast<std::uint32_t>(random.below(4) * expected.side() + random.below(4));
            if (edit % 4 == 1) {
                rules.push_back(write_rule({"odd", {}, {cell}}, expected.shape()));
                text = Draft(text).with_rule("odd", "", Picked{cell});
            } else if (edit % 4 == 3) {
                text = Draft(text).without_rule(rules.back());
                rules.pop_back();
            } else {
                text = Draft(text).with_digit(Picked{cell}, expected.cells()[cell] = random.below(5));
            }
            ASSERT_EQ(Draft(text).puzzle().grid, expected) << text;
            ASSERT_THAT(Draft(text).rules(), ::testing::UnorderedElementsAreArray(rules)) << text;
        }
    }
}

}  // namespace
}  // namespace dlx::sudoku
