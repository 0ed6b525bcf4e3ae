// Good inputs of every form get a row, a statement, a digit, a line break or an indent at a random place. What is read
// must then change as it should, or the input be refused. DLX_SEEDS="FIRST COUNT" runs other seeds.

#include <gmock/gmock.h>

#include <cstdint>
#include <cstdlib>
#include <functional>
#include <optional>
#include <random>
#include <sstream>
#include <string>
#include <vector>

#include "common/text.hpp"
#include "dlx/answers.hpp"
#include "dlx/formats.hpp"
#include "dlx/prices.hpp"
#include "dlx/tiling/solve.hpp"
#include "regress/job.hpp"
#include "regress/manifest.hpp"
#include "support/scale.hpp"

namespace dlx::slips {
namespace {

using Random = std::mt19937_64;
using Texts = std::vector<std::string>;

template <class Element>
Element any_of(const std::vector<Element>& choices, Random& random) {
    return choices[random() % choices.size()];
}

/// A good input. What means nothing in it stands between ` and ´, which are taken out before it is read.
struct Sample {
    std::string marked;
    /// Says all that was read, or throws.
    std::function<std::string(const std::string&)> read;
    /// What that must say, if it is known.
    std::string meaning = {};
    /// Lines that mean something wherever they stand.
    Texts additions = {};
    /// Whether a line break between words means nothing.
    bool flows = false;
};

std::string idle(const std::string& text) { return "`" + text + "´"; }

std::string joined(const Texts& cells, const std::string& separator) {
    std::string text;
    for (const std::string& cell : cells) text += (&cell == cells.data() ? "" : separator) + cell;
    return text;
}

/// A random matrix with costs, which can spell itself in each form.
class Cover {
public:
    explicit Cover(Random& random) : random_(random), rows_(2 + random() % 4, std::vector<bool>(3 + random() % 3)) {
        for (std::vector<bool>& row : rows_) {
            for (std::size_t item = 0; item < width(); ++item) row[item] = random() % 2 == 0;
            row[random() % width()] = true;
            costs_.push_back(std::to_string(random() % 4 == 0 ? random() % 2 : 10 + random() % 30));
        }
        for (std::size_t item = 0; item < width(); ++item) rows_[random() % rows_.size()][item] = true;
    }

    Sample knuth() const { return {meaning(true, true), read, meaning(true, true), {"a b", "c |3"}}; }

    Sample table() const {
        const std::string separator = any_of<std::string>({",", ";", "\t", " ", ", "}, random_);
        const bool named = random_() % 4 > 0;
        const bool costed = named && random_() % 2 == 0;
        const bool labelled = named && random_() % 2 == 0;
        const Texts bits = any_of<Texts>({{"0", "1"}, {"0", "1"}, {"no", "yes"}, {"FALSE", "TRUE"}}, random_);
        const std::string prefix = any_of<std::string>({"#", "Al", "//", "|", "r"}, random_);
        const auto line = [&](const std::string& label, Texts cells, const std::string& cost) {
            if (labelled) cells.insert(cells.begin(), label);
            if (costed) cells.push_back(cost);
            return joined(cells, separator);
        };
        std::string text = random_() % 4 == 0 ? idle("# a remark\n") : "";
        if (named) text += line(idle("crew"), names(true), "cost") + "\n";
        for (std::size_t row = 0; row < rows_.size(); ++row) {
            text += line(idle(prefix + std::to_string(row)), cells(row, bits), costs_[row]) + "\n";
        }
        return {text, read, meaning(named, costed), {line(prefix + "9", cells(0, bits), "4")}};
    }

    Sample frame() const {
        std::string text = "   " + joined(names(true), "  ") + "\n";
        for (std::size_t row = 0; row < rows_.size(); ++row) {
            text += idle(std::to_string(row)) + "  " + joined(cells(row), "  ") + "\n";
        }
        return {text, read, meaning(true, false), {"9  " + joined(cells(0), "  ")}};
    }

    Sample brackets() const {
        const std::string comma = any_of<std::string>({", ", " "}, random_);
        const Texts around = any_of<Texts>({{"", ""}, {idle("A") + " = ", ""}, {idle("array") + "(", ")"}}, random_);
        Texts rows;
        for (std::size_t row = 0; row < rows_.size(); ++row) rows.push_back("[" + joined(cells(row), comma) + "]");
        return {around[0] + "[" + joined(rows, comma + "\n") + "]" + around[1] + "\n",
                read,
                meaning(false, false),
                {rows[0]},
                true};
    }

    Sample numbered(const std::string& top, const std::function<std::string(std::size_t)>& spell) const {
        std::string text = top + "\n";
        for (std::size_t row = 0; row < rows_.size(); ++row) text += spell(row) + "\n";
        return {text, read, meaning(false, true), {spell(0)}, true};
    }

    Sample partitioning() const {
        return numbered(std::to_string(width()) + " " + std::to_string(rows_.size()), [&](std::size_t row) {
            return costs_[row] + " " + std::to_string(held(row, false).size()) + " " + joined(held(row, false), " ");
        });
    }

    Sample dimacs() const {
        return numbered("p xc " + std::to_string(width()) + " 0",
                        [&](std::size_t row) { return joined(held(row, false), " ") + " $" + costs_[row] + " 0"; });
    }

    Sample miniexact() const {
        return numbered("< " + joined(names(false), " ") + " >",
                        [&](std::size_t row) { return joined(held(row, false), " ") + " $" + costs_[row] + ";"; });
    }

    Sample market() const {
        Texts entries;
        for (std::size_t row = 0; row < rows_.size(); ++row) {
            for (const std::string& item : held(row, false)) entries.push_back(std::to_string(row + 1) + " " + item);
        }
        const Texts sizes{std::to_string(rows_.size()), std::to_string(width()), std::to_string(entries.size())};
        return {"%%MatrixMarket matrix coordinate pattern general\n" + joined(sizes, " ") + "\n" +
                    joined(entries, "\n") + "\n",
                read,
                meaning(false, false),
                {"1 1"},
                true};
    }

    /// As `meaning` spells it, and also for an option without items.
    static std::string read(const std::string& text) {
        const Problem problem = read_problem(text).problem;
        Texts items;
        for (std::uint32_t item = 0; item < problem.item_count(); ++item) {
            items.push_back(problem.name(Item{item}) + (problem.multiplicity(Item{item}).high > 1 ? "+" : ""));
        }
        std::string all = joined(items, " ") + "\n";
        for (std::uint32_t option = 0; option < problem.option_count(); ++option)
            all += write_option(problem, Option{option}) + "\n";
        return all;
    }

private:
    [[nodiscard]] std::size_t width() const { return rows_[0].size(); }

    [[nodiscard]] Texts names(bool named) const {
        Texts all;
        for (std::size_t item = 0; item < width(); ++item) all.emplace_back(1, (named ? "abcde" : "12345")[item]);
        return all;
    }

    [[nodiscard]] Texts cells(std::size_t row, const Texts& bits = {"0", "1"}) const {
        Texts all;
        for (const bool is_held : rows_[row]) all.push_back(bits[is_held ? 1 : 0]);
        return all;
    }

    [[nodiscard]] Texts held(std::size_t row, bool named) const {
        Texts all;
        for (std::size_t item = 0; item < width(); ++item) {
            if (rows_[row][item]) all.push_back(names(named)[item]);
        }
        return all;
    }

    [[nodiscard]] std::string meaning(bool named, bool costed) const {
        std::string text = joined(names(named), " ") + "\n";
        for (std::size_t row = 0; row < rows_.size(); ++row) {
            text += joined(held(row, named), " ") + (costed && costs_[row] != "0" ? " |" + costs_[row] : "") + "\n";
        }
        return text;
    }

    Random& random_;
    std::vector<std::vector<bool>> rows_;
    Texts costs_;
};

Sample covering() {
    return {"3 4\n15 16 17 18\n2 1 2\n2 2 3\n1 4\n",
            Cover::read,
            "1+ 2+ 3+\n1 |15\n1 2 |16\n2 |17\n3 |18\n",
            {"1 2"},
            true};
}

Sample prices(Random& random) {
    const std::string separator = any_of<std::string>({",", ";", " ", "\t"}, random);
    const std::string point = separator == ";" ? "," : ".";
    const std::string header = random() % 2 == 0 ? idle("item" + separator + "price\n") : "";
    const auto read = [](const std::string& text) {
        Problem problem = read_problem("east west #1 north\neast\n").problem;
        std::string all;
        for (const Waiver& waiver : read_prices(text, problem))
            all += problem.name(waiver.item) + "=" + std::to_string(waiver.price) + " ";
        return all + std::to_string(problem.cost_decimals());
    };
    return {header + "east" + separator + "12" + point + "5\nwest" + separator + "3\n",
            read,
            "east=125 west=30 1",
            {"#1" + separator + "4", "north" + separator + "2", "nroth" + separator + "2", "north"}};
}

Sample answer() {
    const auto read = [](const std::string& text) {
        const std::vector<Judgement> found = check_answer(read_problem("a b c\na b |5\nc |2\nc\n").problem, text);
        if (found[0].fault) throw Error(*found[0].fault);
        return std::to_string(found.size()) + " of " + std::to_string(found[0].cost);
    };
    return {idle("| cost ") + "7\na b |5\nc |2\n", read, "1 of 7", {"| cost 8", "c", "|2"}};
}

Sample tiling_puzzle(Random& random) {
    const std::string board = any_of<std::string>(
        {"board 3x4\n", "board\n####\n###.\n####\n", "####\n####\n##.#\n", "board\n# # # #\n# # # #\n# # # .\n"},
        random);
    const std::string piece =
        any_of<std::string>({"piece L\n###\n#..\n", "piece L\nLLL\nL..\n", "pieces tetrominoes:l\n"}, random);
    const auto read = [](const std::string& text) {
        return write_problem(tiling::to_problem(tiling::Puzzle(text)).value());
    };
    return {(random() % 2 == 0 ? idle("A small puzzle\n") : "") + board + piece + "piece D 1x2\n",
            read,
            "",
            {"flip off", "turn off", "spare on", "piece Z 1x1", "peice Z 1x1", "no flipping", "grid hexagon", "####",
             "XXXX", "# # # top", "# LL", "5x5"}};
}

Sample manifest() {
    const auto read = [](const std::string& text) {
        const regress::Manifest found = regress::read_manifest(text, "list.regress");
        std::string all;
        for (const regress::Case& entry : found.cases) {
            if (!entry.fault.empty()) throw Error(entry.fault);
            all += std::string(entry.job->name) + " " + entry.input_file + " " + entry.expected.value_or("?") + "\n";
        }
        for (const auto& [line, path] : found.includes) all += path + "\n";
        return all;
    };
    return {"dlx-regress 1\ncount a.dlx = 92\nfill b.txt <= 20\ninclude more\n",
            read,
            "count a.dlx 92\nfill b.txt 20\nmore\n",
            {"count c.dlx", "count c.dlx=4", "cuont c.dlx = 4", "include others"}};
}

class Trial {
public:
    Trial(Sample sample, Random& random) : sample_(std::move(sample)), random_(random) {
        const std::string_view closing = "´";
        bool is_idle = false;
        for (std::size_t at = 0; at < sample_.marked.size(); ++at) {
            if (sample_.marked[at] == '`') {
                is_idle = true;
            } else if (sample_.marked.compare(at, closing.size(), closing) == 0) {
                at += closing.size() - 1;
                is_idle = false;
                if (!text_.ends_with('\n')) text_ += sample_.marked[++at];
            } else {
                if (!is_idle) places_.push_back(text_.size());
                text_ += sample_.marked[at];
            }
        }
    }

    /// Returns whether the good input could be read, which it cannot if it happens to fit two formats.
    bool run() {
        try {
            before_ = sample_.read(text_);
        } catch (const AmbiguousFormat&) {
            return false;
        }
        EXPECT_EQ(before_, sample_.meaning.empty() ? before_ : sample_.meaning) << text_;
        expect(false, any_of(places_, random_), std::to_string(2 + random_() % 8));
        expect(false, line_start(true), any_of(sample_.additions, random_) + "\n");
        expect(true, line_start(false), any_of<std::string>({" ", "    ", "\t"}, random_));
        const std::size_t at = any_of(places_, random_);
        const bool is_at_edge = at == 0 || text_[at - 1] == '\n' || text_[text_.find_first_not_of(". ", at)] == '\n';
        if (!is_at_edge && (text_[at] == ' ' || !sample_.flows)) expect(sample_.flows, at, "\n");
        return true;
    }

private:
    std::size_t line_start(bool or_end) {
        std::vector<std::size_t> starts{0};
        for (std::size_t at = 0; at + (or_end ? 0 : 1) < text_.size(); ++at) {
            if (text_[at] == '\n') starts.push_back(at + 1);
        }
        return any_of(starts, random_);
    }

    void expect(bool is_same, std::size_t at, const std::string& slip) {
        const std::string changed = std::string(text_).insert(at, slip);
        std::string after;
        try {
            after = sample_.read(changed);
        } catch (const Error&) {
            return;
        }
        // A line break in a header may part only the heading of the labels, and an indent may move a row that is drawn.
        const bool is_harmless = slip == "\n" && at < text_.find('\n', places_[0]) && after == before_;
        const bool is_moved = is_same && sample_.meaning.empty() && text_[at] == '#';
        EXPECT_TRUE((after == before_) == is_same || is_harmless || is_moved) << changed << "is read as\n" << after;
    }

    Sample sample_;
    Random& random_;
    std::string text_;
    std::vector<std::size_t> places_;  // Where a slip changes what is meant.
    std::string before_;
};

TEST(Slips, AreNeverPassedOver) {
    std::uint64_t first_seed = 1;
    unsigned seeds = testing::scaled(200);
    if (const char* const wanted = std::getenv("DLX_SEEDS")) std::istringstream(wanted) >> first_seed >> seeds;
    std::size_t tried = 0;
    std::size_t read = 0;
    for (std::uint64_t seed = first_seed; seed < first_seed + seeds && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const Cover cover(random);
        for (const Sample& sample : {cover.knuth(), cover.table(), cover.table(), cover.frame(), cover.brackets(),
                                     cover.partitioning(), cover.dimacs(), cover.miniexact(), cover.market(),
                                     covering(), prices(random), answer(), tiling_puzzle(random), manifest()}) {
            ++tried;
            read += Trial(sample, random).run() ? 1 : 0;
        }
    }
    EXPECT_GE(read, tried * 9 / 10);
}

}  // namespace
}  // namespace dlx::slips
