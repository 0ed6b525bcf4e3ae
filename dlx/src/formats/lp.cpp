#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "common/decimal.hpp"
#include "dlx/export.hpp"
#include "techniques/learning/encoding.hpp"

namespace dlx {
namespace {

std::string variable_for(Option option) { return "x" + std::to_string(index(option) + 1); }

class LpWriter {
public:
    explicit LpWriter(const Problem& problem) : problem_(problem), holders_(problem.item_count()) {}

    std::string write(bool maximize) && {
        text_ = "\\ Exact cover. The variables x1, x2, ... are the options, and each y gives an item a colour.\n";
        text_ += maximize ? "Maximize\n" : "Minimize\n";
        add_objective();
        text_ += "Subject To\n";
        if (problem_.option_count() == 0) add_row({any_variable()}, "= 0");
        for (std::uint32_t option = 0; option < problem_.option_count(); ++option) read_option(Option{option});
        for (std::uint32_t item = 0; item < problem_.item_count(); ++item) add_item(Item{item});
        if (rows_ == 0) add_row({}, "= 0");  // The format wants at least one.
        text_ += "Binary\n";
        for (std::size_t option = 0; option < std::max<std::size_t>(1, problem_.option_count()); ++option) {
            add_word(any_variable(option));
        }
        for (std::size_t colour = 1; colour <= colours_; ++colour) add_word("y" + std::to_string(colour));
        return std::move(text_) + "\nEnd\n";
    }

private:
    struct Holder {
        Option option;
        Colour colour;
        // Options with the same key exclude each other.
        std::size_t clique;
    };

    // The format has no empty sums, so a problem without options needs a variable all the same.
    [[nodiscard]] std::string any_variable(std::size_t option = 0) const {
        return problem_.option_count() == 0 ? "unused" : variable_for(static_cast<Option>(option));
    }

    // Readers limit the length of a line.
    void add_word(std::string_view word) {
        constexpr std::size_t width = 100;
        if (text_.size() - text_.rfind('\n') > width) text_ += '\n';
        text_.append(" ").append(word);
    }

    void add_row(const std::vector<std::string>& variables, const std::string& rest) {
        add_word("c" + std::to_string(++rows_) + ":");
        if (variables.empty()) add_word("0 " + any_variable());
        for (const std::string& variable : variables)
            add_word(&variable == variables.data() ? variable : "+ " + variable);
        add_word(rest);
        text_ += '\n';
    }

    // It names every option, even at no cost, since readers number variables as they meet them.
    void add_objective() {
        text_ += " cost:";
        if (problem_.option_count() == 0) add_word("0 " + any_variable());
        for (std::uint32_t option = 0; option < problem_.option_count(); ++option) {
            const Cost cost = problem_.cost(Option{option});
            add_word((cost < 0 ? "- " + cost_text(problem_, -cost) : "+ " + cost_text(problem_, cost)) + " " +
                     any_variable(option));
        }
        text_ += '\n';
    }

    void read_option(Option option) {
        if (!detail::learning::can_be_chosen(problem_, option)) return add_row({variable_for(option)}, "= 0");
        const std::span<const Use> uses = problem_.uses(option);
        const auto exclusive = std::ranges::find_if(
            uses, [&](Use use) { return use.colour == Colour::none && problem_.multiplicity(use.item).high == 1; });
        const std::size_t clique =
            exclusive != uses.end() ? index(exclusive->item) : problem_.item_count() + index(option);
        for (const Use use : uses) holders_[index(use.item)].push_back({option, use.colour, clique});
    }

    void add_item(Item item) {
        std::vector<std::string> sum;
        std::map<Colour, std::map<std::size_t, std::vector<std::string>>> coloured;
        for (const Holder& holder : holders_[index(item)]) {
            (holder.colour == Colour::none ? sum : coloured[holder.colour][holder.clique])
                .push_back(variable_for(holder.option));
        }
        // A whole clique below one colour makes a tighter relaxation than each of its options alone.
        for (const auto& [colour, cliques] : coloured) {
            sum.push_back("y" + std::to_string(++colours_));
            std::vector<std::string> givers;
            for (const auto& [key, clique] : cliques) {
                add_row(clique, "- " + sum.back() + (cliques.size() == 1 ? " = 0" : " <= 0"));
                givers.insert(givers.end(), clique.begin(), clique.end());
            }
            if (cliques.size() > 1) add_row(givers, "- " + sum.back() + " >= 0");
        }
        const auto [low, high] = problem_.multiplicity(item);
        if (low == high) return add_row(sum, "= " + std::to_string(low));
        if (low > 0) add_row(sum, ">= " + std::to_string(low));
        if (high < sum.size()) add_row(sum, "<= " + std::to_string(high));
    }

    const Problem& problem_;
    std::vector<std::vector<Holder>> holders_;  // Of each item.
    std::size_t rows_ = 0;
    std::size_t colours_ = 0;
    std::string text_;
};

}  // namespace

std::string write_lp(const Problem& problem, bool maximize) { return LpWriter(problem).write(maximize); }

}  // namespace dlx
