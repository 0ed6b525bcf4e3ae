#include "dlx/formats.hpp"

#include <gmock/gmock.h>

#include <random>

#include "dlx/verify.hpp"
#include "support/files.hpp"

namespace dlx {
namespace {

using ::testing::HasSubstr;
using ::testing::Optional;
using ::testing::StartsWith;

/// The problem in its plainest spelling, or "LINE: cause".
std::string read(const std::string& text, Format format = Format::automatic) {
    try {
        const std::string written = write_problem(read_problem(text, format).problem);
        return written.substr(written.starts_with('|') ? written.find('\n') + 1 : 0);
    } catch (const ParseError& error) {
        return std::to_string(error.line()) + ": " + error.what();
    }
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

const std::string tea = "tea 2|cake 1:3|jam | oven\ntea cake oven:hot |5\ncake jam oven:hot\njam oven:cold |-2\n";

TEST(KnuthFormat, HoldsEveryFeature) {
    const Problem problem = read_problem("| note\n\n" + tea + "  // note\n").problem;
    ASSERT_EQ(problem.item_count(), 4);
    ASSERT_EQ(problem.option_count(), 3);
    EXPECT_EQ(problem.multiplicity(Item{1}), (Multiplicity{2, 2}));
    EXPECT_EQ(problem.multiplicity(Item{2}), (Multiplicity{1, 3}));
    EXPECT_FALSE(problem.is_primary(Item{3}));
    EXPECT_EQ(problem.name(problem.uses(Option{2})[1].colour), "cold");
    EXPECT_EQ(problem.cost(Option{2}), -2);
    EXPECT_EQ(write_problem(problem), tea);
}

TEST(KnuthFormat, AddsUpCosts) { EXPECT_EQ(read("a\na |5 |+2 |-1"), "a\na |6\n"); }

TEST(KnuthFormat, LetsTheBarTouchAName) {
    for (const std::string items : {"a b |c", "a b| c"}) EXPECT_EQ(read(items + "\na c\nb\n"), "a b | c\na c\nb\n");
}

TEST(KnuthFormat, TellsLongNamesApart) {
    const std::string text = "a_long_name_1 a_long_name_2 //x #y\na_long_name_2\n//x a_long_name_1\n#y\n";
    EXPECT_EQ(read(text), text);
    EXPECT_EQ(read("1|//x\n//x\n"), "1|//x\n//x\n");
}

TEST(KnuthFormat, WarnsOfAnOptionWithoutPrimaryItems) {
    const ReadResult result = read_problem("a | x\na\nx\n");
    EXPECT_EQ(result.problem.option_count(), 2);
    ASSERT_EQ(result.warnings.size(), 1);
    EXPECT_EQ(result.warnings[0].line, 3);
}

TEST(KnuthFormat, NamesTheLineAndTheCause) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"", "1: there is no problem here"},
        {"a b\n\na\nc\n", "4: unknown item 'c'"},
        {"a b\r\na\r\nb b\r\n", "3: item 'b' is twice"},
        {"```\na\na\n```\n", "1: the problem stands in a Markdown fence"},
        {"a a\n", "1: there are two items named 'a'"},
        {"a | x | y\n", "1: the line of items has a second lone bar"},
        {"a|x\n", "1: 'a|x' is not a multiplicity"},
        {"a |x |y\n", "1: the line of items has a second lone bar"},
        {"a ||\n", "1: '|' is not a multiplicity"},
        {"a | 2|x\n", "1: '2|x' is secondary"},
        {"2| a\n", "1: a name must follow"},
        {"3:2|a\n", "1: an item cannot be held from 3 to 2"},
        {"4294967296|a\n", "1: '4294967296|a' is not a multiplicity"},
        {"a\na:red\n", "2: item 'a' is primary"},
        {"a | x\na x:\n", "2: a colour needs a name"},
        {"a\na |2,5\n", "2: '|2,5' is not a cost"},
        {"a\na | 5\n", "2: '|' is not a cost"},
        {"a\na |99999999999999999999\n", "2: the cost '|99999999999999999999' would overflow"},
        {"a\na |3000000000000000000\na |3000000000000000000\n", "3: the costs could overflow"},
        {std::string(2000, 'n'), "1: a name is longer"},
        {std::string("a\n\0a", 4), "2: this is not UTF-8 text"},
        {"1 2 3\n1 9\n1\n2 3\n", "2: unknown item '9'"},
        {"1 2\n1\n3\n", "3: unknown item '3'"},
    };
    for (const auto& [text, message] : cases) EXPECT_THAT(read(text), StartsWith(message));
}

TEST(KnuthFormat, WritesRandomProblemsThatReadBackTheSame) {
    std::mt19937 random(1);
    for (int round = 0; round < 200; ++round) {
        Problem problem;
        for (int item = 0; item < 4; ++item) {
            const std::uint32_t low = random() % 3;
            problem.add_primary(item == 2 ? "i0" : "", {low, low + 1});
        }
        for (int item = 0; item < 3; ++item) problem.add_secondary();
        for (int option = 0; option < 6; ++option) {
            std::vector<Use> uses{static_cast<Item>(random() % 4)};
            for (const Item item : {Item{6}, Item{4}, Item{5}}) {
                const auto colour = random() % 4;
                if (colour > 0)
                    uses.emplace_back(item, colour > 1 ? problem.add_colour(std::to_string(colour)) : Colour::none);
            }
            problem.add_option(uses, static_cast<Cost>(random() % 5) - 2);
        }
        ASSERT_EQ(read_problem(write_problem(problem)).problem.fingerprint(), problem.fingerprint());
    }
}

TEST(KnuthFormat, RefusesToWriteWhatItCannotExpress) {
    Problem problem;
    problem.add_secondary("x");
    EXPECT_THROW((void)write_problem(problem), Error);
    problem.add_primary("a");
    EXPECT_EQ(write_problem(problem), "a | x\n");
    problem.add_option({});
    EXPECT_THROW((void)write_problem(problem), Error);
}

TEST(MatrixFormat, ReadsHeadersAsPeopleSaveThem) {
    for (const std::string text : {
             "a,b,c\n1,0,1\n0,1,0\n",
             "a b c\n1 0 1\n0 1 0",
             "a;b;c;\n1;0;1;\n;;;\n0;1;0;\n",
             "a\tb\tc\n1\t\t1\n\t1\t\n",
             "\"a\", \"b\", \"c\"\n\"1\", 0, 1.0\n0, 1, 0\n",
             "Weekly rota,,\n,,\na,b,c\n1,,1\n,1,\n",
             ",a,b,c\n0,1,0,1\n1,0,1,0\n",
             "option,a,b,c\nfirst,1,0,1\nsecond,,1,\n",
             "a,b,c,Remarks\n1,0,1,checked\n0,1,0,new\n",
             "# note\na   b   c\n1 \t 0\t1\n0\t\t1   0\n",
         }) {
        EXPECT_EQ(read(text), "a b c\na c\nb\n") << text;
    }
    EXPECT_EQ(read("early shift,\"a,b\"\n1,1\n"), "early_shift a,b\nearly_shift a,b\n");
    EXPECT_EQ(read("0,1,2\n1,0,1\n"), "0 1 2\n0 2\n");
}

TEST(MatrixFormat, TakesTruthValues) { EXPECT_EQ(read("a,b\nTRUE,FALSE\nFalse,True\n"), "a b\na\nb\n"); }

TEST(MatrixFormat, NumbersColumnsWithoutAHeader) {
    for (const std::string text :
         {"1,0,1\n0,1,0\n", "1 0 1\n0 1 0\n", ",1,0,1,\n,0,1,0,\n", "A title\n1 0 1\n0 1 0\n"}) {
        EXPECT_EQ(read(text), "1 2 3\n1 3\n2\n") << text;
    }
    EXPECT_EQ(read("1,1\n"), "1 2\n1 2\n");
}

TEST(MatrixFormat, NamesTheLineAndTheCause) {
    EXPECT_THAT(read("1,0,1\n0,2,1\n0,1,0\n"), StartsWith("2: '2' in column 2 is not 0 or 1"));
    EXPECT_THAT(read("a,b,c\n#REF!,0,1\n0,1,0\n"), StartsWith("2: '#REF!' in column 1"));
    EXPECT_THAT(read("a,b,c\nx,y,1\n0,1,0\n"), StartsWith("2: 'x' in column 1"));
    EXPECT_THAT(read("1,0,x\n0,1,1\n"), StartsWith("1: 'x' in column 3"));
    EXPECT_THAT(read("1 0 1\n0 1 0\n1 1\n"), StartsWith("3: this row has 2 cells, but the first has 3"));
    EXPECT_THAT(read("a,b\n1,0,1\n"), StartsWith("2: this row has 3 cells, but the header has 2"));
    EXPECT_THAT(read("a b\n", Format::matrix), HasSubstr("no row of zeros and ones"));
}

TEST(OrLibraryFormat, IgnoresLineBreaks) {
    for (const std::string text : {"3 2\n5 2 1 3\n-7 1 2\n", "3 2 5 2 1 3 -7 1 2", "3\n2\n5\n2 1\n3 -7\n1 2"}) {
        EXPECT_EQ(read(text), "1 2 3\n1 3 |5\n2 |-7\n") << text;
    }
}

TEST(OrLibraryFormat, DoesNotTrustItsHeader) {
    EXPECT_THAT(read("3 2\n5 2 1 3\n"), StartsWith("2: 2 options are promised, but the file has 1"));
    EXPECT_THAT(read("3 1\n5 2 1 3\n7 1 2\n"), StartsWith("3: '7' follows the 1 options"));
    EXPECT_THAT(read("3 1\n5 2 1\n"), StartsWith("2: the file ends where an item should be"));
    EXPECT_THAT(read("3 1\n5 2 1 4\n"), StartsWith("2: an item must be a whole number from 1 to 3"));
    EXPECT_THAT(read("99999999 1\n5 1 1\n"), StartsWith("1: 99999999 items are promised"));
    EXPECT_THAT(read("3 4000000000\n5 1 1\n"), StartsWith("1: the number of options must be"));
}

TEST(MiniexactFormat, HoldsColoursAndMultiplicities) {
    EXPECT_EQ(read("< a b:1;3 c : 2 >\n[ x y ]\na x:red;\nb\n c y ; a;"), "a 1:3|b 2|c | x y\na x:red\nb c y\na\n");
    EXPECT_EQ(read("<a b> a;b;"), "a b\na\nb\n");
}

TEST(MiniexactFormat, NamesTheLineAndTheCause) {
    EXPECT_THAT(read("< a b >\na;\nc;\nb;\n"), StartsWith("3: unknown item 'c'"));
    EXPECT_THAT(read("< a b >\na;\nb $2,5;\n"), StartsWith("3: '2,5' is not a cost"));
    EXPECT_THAT(read("< a b >\na $2 b;\n"), StartsWith("2: a cost ends its option"));
    EXPECT_THAT(read("< a b > a; c"), StartsWith("1: unknown item 'c'"));
    EXPECT_THAT(read("< a:x >\na;\n"), StartsWith("1: 'x' is not a multiplicity"));
    EXPECT_THAT(read("< a >\na ];\n"), StartsWith("2: expected an item or ';', not ']'"));
    EXPECT_THAT(read("a\n", Format::miniexact), HasSubstr("starts with '<'"));
}

TEST(MiniexactFormat, HoldsCosts) {
    EXPECT_EQ(read("< a b > [ x ] a x:r$3; b x:r$4;"), "a b | x\na x:r |3\nb x:r |4\n");
    EXPECT_EQ(read("< a b > a$3; b $-4 ; a b $ 5"), "a b\na |3\nb |-4\na b |5\n");
    EXPECT_EQ(read("< a a$3 $4 > a$3; a $4; a$3$5;"), "a a$3 $4\na$3\na $4\na$3 |5\n");
    EXPECT_EQ(read("< a > [ x ] x:r$3 a; a x:$3; a x:us$;"), "a | x\nx:r$3 a\na x:$3\na x:us$\n");
}

TEST(MiniexactFormat, TakesItsShorterSpellings) {
    EXPECT_EQ(read("< a:1:2 > a; a;"), "1:2|a\na\na\n");
    EXPECT_EQ(read("< a b > a; b"), "a b\na\nb\n");
    EXPECT_EQ(read("< a >\na\n"), "a\na\n");
    EXPECT_THAT(read("< a b >\na\nb\n"), HasSubstr("one option or several"));
}

TEST(MiniexactFormat, HasAFormLikeDimacs) {
    EXPECT_EQ(read("p xc 1 0\n1 0\n"), "1\n1\n");
    EXPECT_EQ(read("c note\np xcc 2 1\n1 3 -7 0 2\n3 -7 0\n"), "1 2 | 3\n1 3:7\n2 3:7\n");
    EXPECT_EQ(read("p xc 1 0\np xc\n1 0\n"), "p xc 1 0\np xc\n1 0\n");
    EXPECT_THAT(read("p xc 2 2\n1 0\n5 0\n"), StartsWith("3: an item, a colour or the final 0 must be"));
    EXPECT_THAT(read("p xc 3 0\n1 2 0\n3\n"), StartsWith("3: the file ends where"));
    EXPECT_THAT(read("p xc 99999999 0\n1 0 2 0\n"), StartsWith("1: 99999999 items are promised"));
}

TEST(SetCoveringFormats, LetItemsBeHeldManyTimes) {
    const std::string covering = "1:any|1 1:any|2\n1 |5\n1 2 |6\n2 |7\n";
    EXPECT_EQ(read("2 3\n5 6 7\n2\n1 2\n2\n2 3\n"), covering);
    EXPECT_EQ(read("2 3 5 6 7 2 1 2 2 3 2"), covering);
    EXPECT_EQ(read("2 3\n5 1 1\n6 2 1 2\n7 1 2\n", Format::rail), covering);
    EXPECT_THAT(read("2 3\n5 6 7\n2\n1 2\n"), StartsWith("4: 2 items are promised, but the file has 1"));
    EXPECT_THAT(read("2 3\n5 6 7\n2\n1 2\n2\n3 3\n"), StartsWith("6: item 2 lists option 3 twice"));
}

TEST(SetCoveringFormats, YieldOnlyToSetPartitioning) {
    const std::string both = "3 3\n1 2 1 2\n1 2 2 3\n1 2 1 3\n";
    EXPECT_EQ(read_problem(both).format, Format::or_library);
    EXPECT_EQ(read_problem(both, Format::scp).format, Format::scp);
    EXPECT_THROW((void)read_problem("1 2\n1\n2\n1\n2\n"), AmbiguousFormat);
}

TEST(NumpyFormat, IsReadAsItIsPrinted) {
    for (const std::string text : {"[[1 0 1]\n [0 1 0]]", "[[1, 0, 1], [0, 1, 0]]",
                                   R"([["1", "0", "1"], ['0' '1' '0']])", "[[1. 0.\n 1.]\n [0. 1. 0.]]\n",
                                   "# note\narray([[ True, False,  True],\n  [False,  True, False]], dtype=bool)",
                                   "[\n [\n  true,\n  false,\n  true\n ],\n [0,1,0],\n]\n"}) {
        EXPECT_EQ(read(text), "1 2 3\n1 3\n2\n") << text;
    }
    EXPECT_EQ(read("[[a b]]\n[[a\nb]]\n"), "[[a b]]\n[[a\nb]]\n");
}

TEST(NumpyFormat, NamesTheLineAndTheCause) {
    EXPECT_THAT(read("[[1 0 0 ... 0 0 0]\n [0 1 0 ... 0 0 0]]"), StartsWith("1: this print is elided"));
    EXPECT_THAT(read("[[1, 0],\n ...,\n [0, 1]]"), StartsWith("2: this print is elided"));
    EXPECT_THAT(read("[[1,4],[2,3]]"), StartsWith("1: '4' in column 2 is not 0 or 1"));
    EXPECT_THAT(read("[[1 0]\n [1]]"), StartsWith("2: this row has 1 cells, but the first has 2"));
    EXPECT_THAT(read("[[1 0]\n [0 1]"), StartsWith("2: the file ends"));
    EXPECT_THAT(read("[[1 0]]\n[[0 1]]"), StartsWith("2: '[' follows the end"));
}

const std::string banner = "%%MatrixMarket matrix ";

TEST(MatrixMarketFormat, TakesRowsAsOptions) {
    for (const std::string text : {"coordinate pattern general\n% note\n2 3 3\n2 2\n1 3\n1 1\n",
                                   "Coordinate Real General\n2 3 4\n1 1 1.0e+00\n2 1 0\n2 2 1\n1 3 1\n",
                                   "array integer general\n2 3\n1\n0\n0\n1\n1\n0\n"}) {
        EXPECT_EQ(read(banner + text), "1 2 3\n1 3\n2\n") << text;
    }
    for (const std::string text :
         {"coordinate pattern symmetric\n3 3 2\n3 1\n2 2\n", "array real symmetric\n3 3\n0\n0\n1\n1\n0\n0\n"}) {
        EXPECT_EQ(read(banner + text), "1 2 3\n3\n2\n1\n") << text;
    }
}

TEST(MatrixMarketFormat, NamesTheLineAndTheCause) {
    const std::string start = banner + "coordinate integer general\n";
    EXPECT_THAT(read(start + "2 2 2\n1 1 1\n2 2 5\n"), StartsWith("4: the value '5' is not 0 or 1"));
    EXPECT_THAT(read(start + "2 2 2\n1 1 1\n"), StartsWith("3: 2 entries are promised, but the file has 1"));
    EXPECT_THAT(read(start + "2 2 3\n1 1 1\n1 1 1\n2 2 1\n"), StartsWith("4: this repeats line 3"));
    EXPECT_THAT(read(start + "2 2 1\n0 1 1\n"), StartsWith("3: a row must be a whole number from 1 to 2"));
    EXPECT_THAT(read(start + "400000000 2 1\n1 1 1\n"), StartsWith("2: 400000000 rows are promised"));
    EXPECT_THAT(read(banner + "coordinate complex general\n1 1 1\n1 1 1 0\n"), StartsWith("1: expected '%%Matrix"));
}

TEST(Warnings, AreGivenForAProblemBuiltInCode) {
    Problem problem;
    const Item square = problem.add_secondary("square");
    problem.add_option({problem.add_primary("knight", {0, 1}), square});
    EXPECT_THAT(find_warnings(problem), ::testing::IsEmpty());
    problem.add_option({square});
    EXPECT_THAT(find_warnings(problem),
                ::testing::ElementsAre(StartsWith("option number 1, 'square', has no primary")));
}

TEST(Formats, IgnoreHowAFileWasSaved) {
    for (const std::string& text :
         {tea, std::string("a b c\n1 0 1\n0 1 0\n"), std::string("3 2\n5 2 1 3\n7 1 2\n"),
          std::string("< a b >\n[ x ]\na x:red ;\nb $2\n"), std::string("p xc 2 0\n1 0\n2 0\n"),
          std::string("2 3\n5 6 7\n2 1 2\n2 2 3\n"), std::string("[[1 0]\n [0 1]]\n"),
          banner + "coordinate pattern general\n2 2 2\n1 1\n2 2\n"}) {
        for (const std::string& variant :
             {replaced(text, "\n", "\r\n"), replaced(text, "\n", "\r"), "\xEF\xBB\xBF" + text,
              replaced(text, " ", "\t"), replaced(text, "\n", " \t\n\n "), text.substr(0, text.size() - 1)}) {
            EXPECT_EQ(read(variant), read(text)) << variant;
        }
    }
}

TEST(Formats, AreNotGuessed) {
    EXPECT_THROW((void)read_problem("1 0\n0 1\n"), AmbiguousFormat);
    EXPECT_EQ(read("1 0\n0 1\n"), "1: this could be Knuth's format or a 0/1 matrix");
    EXPECT_EQ(read("1 0\n0 1\n", Format::matrix), "1 2\n1\n2\n");
    EXPECT_EQ(read("1 0\n0 1\n", Format::knuth), "1 0\n0 1\n");
}

TEST(Formats, LeaveNumberedItemsToKnuthsFormat) {
    for (const std::string text :
         {"1 2 3\n1 2\n3\n", "1 2\n1\n2\n", "0 1 2\n0 1\n2\n", "0 1 2\n0 1\n", "0 1\n0\n1\n", "0,0 0,1\n0,0\n0,1\n",
          "0,0 0,1 1,0 1,1\n0,0 0,1\n1,0 1,1\n", "<a> <b>\n<a>\n<b>\n"}) {
        EXPECT_EQ(read(text), text);
    }
}

TEST(Formats, RecogniseThePublicCorpora) {
    DLX_REQUIRE_SHARED();
    const auto format_of = [](const std::string& name) {
        return read_problem(testing::contents(testing::shared_path("corpora/" + name))).format;
    };
    EXPECT_EQ(format_of("cover/dodecahedron.txt"), Format::knuth);
    EXPECT_EQ(format_of("cover/langford8.txt"), Format::knuth);
    EXPECT_EQ(format_of("cover/ex270.txt"), Format::miniexact);
    EXPECT_EQ(format_of("cover/pyramid.ccxc"), Format::miniexact);
    for (const std::string name : {"delta", "meteor", "sppaa06", "sppnw32", "sppnw34", "sppnw41"}) {
        EXPECT_EQ(format_of("partitioning/" + name + ".txt"), Format::or_library);
    }
    for (const std::string name : {"affine-4", "affine-5", "cube-7", "scp41", "scpa1", "scpb1", "scpd1"}) {
        EXPECT_EQ(format_of("covering/" + name + ".txt"), Format::scp);
    }
}

TEST(Verify, AcceptsSolutionsAndExplainsTheRest) {
    const Problem problem = read_problem("a 2|b | x\na b x:red\nb x:red\nb x:blue\nb x\nx\na\nb\n").problem;
    const auto fault = [&](std::initializer_list<std::uint32_t> numbers) {
        std::vector<Option> options;
        for (const std::uint32_t number : numbers) options.push_back(Option{number});
        return verify(problem, options);
    };
    EXPECT_EQ(fault({1, 0}), std::nullopt);
    EXPECT_EQ(fault({3, 5, 6}), std::nullopt);
    EXPECT_EQ(fault({}), "item 'a' is not covered");
    EXPECT_EQ(fault({0}), "item 'b' is covered once, but needs to be covered twice");
    EXPECT_THAT(fault({0, 1, 6}), Optional(HasSubstr("covered 3 times")));
    EXPECT_EQ(fault({0, 2}), "the options 'a b x:red' and 'b x:blue' clash on item 'x'");
    EXPECT_THAT(fault({3, 0}), Optional(HasSubstr("clash on item 'x'")));
    EXPECT_THAT(fault({0, 5}), Optional(HasSubstr("clash on item 'a'")));
    EXPECT_THAT(fault({5, 6, 6}), Optional(HasSubstr("chosen twice")));
    EXPECT_THAT(fault({4}), Optional(HasSubstr("no primary item")));
    EXPECT_THAT(fault({7}), Optional(HasSubstr("no option number 7")));
    EXPECT_EQ(verify(Problem(), {}), std::nullopt);
}

}  // namespace
}  // namespace dlx
