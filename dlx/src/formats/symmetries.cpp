// Symmetries as cycles of names.

#include <algorithm>
#include <string>
#include <unordered_map>
#include <utility>

#include "common/lines.hpp"
#include "common/text.hpp"
#include "dlx/symmetry.hpp"
#include "symmetry/generators.hpp"

namespace dlx {
namespace {

// The words for a problem's items, colours and options, which are numbered through in that order.
class CycleNames {
public:
    explicit CycleNames(const Problem& problem) : items_(problem.item_count()) {
        for (std::uint32_t item = 0; item < items_; ++item) {
            std::string name = problem.name(Item{item});
            // An item without a name is written as in `write_problem`. So is one that would end its cycle.
            if (name.empty() || name == ")") name = unused(problem, "i" + std::to_string(item));
            add(std::move(name));
        }
        for (std::uint32_t option = 0; option < problem.option_count(); ++option) {
            for (const Use use : problem.uses(Option{option})) {
                colours_ = std::max(colours_, static_cast<std::size_t>(use.colour) + 1);
            }
        }
        for (std::uint32_t colour = 0; colour < colours_; ++colour) add(":" + problem.name(Colour{colour}));
        for (std::size_t option = 1; option <= problem.option_count(); ++option) {
            add(unused(problem, "@" + std::to_string(option)));
        }
    }

    [[nodiscard]] std::size_t size() const { return names_.size(); }
    [[nodiscard]] const std::string& name(std::size_t point) const { return names_[point]; }
    [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const {
        const auto found = points_.find(std::string(name));
        return found == points_.end() ? std::nullopt : std::optional(found->second);
    }
    [[nodiscard]] bool are_of_a_kind(std::size_t one, std::size_t other) const {
        return (one < items_) == (other < items_) && (one < items_ + colours_) == (other < items_ + colours_);
    }

    [[nodiscard]] Symmetry split(const std::vector<std::size_t>& images) const {
        Symmetry symmetry;
        const std::size_t first_option = items_ + colours_;
        for (const std::size_t image : images) {
            if (image < items_) {
                symmetry.items.push_back(static_cast<Item>(image));
            } else if (image < first_option) {
                symmetry.colours.push_back(static_cast<Colour>(image - items_));
            } else {
                symmetry.options.push_back(static_cast<Option>(image - first_option));
            }
        }
        if (std::ranges::is_sorted(symmetry.options)) symmetry.options.clear();
        return symmetry;
    }
    [[nodiscard]] std::vector<std::size_t> join(const Symmetry& symmetry) const {
        std::vector<std::size_t> images;
        for (const Item item : symmetry.items) images.push_back(index(item));
        for (const Colour colour : std::span(symmetry.colours).first(colours_)) {
            images.push_back(items_ + static_cast<std::size_t>(colour));
        }
        for (const Option option : symmetry.options) images.push_back(items_ + colours_ + index(option));
        return images;
    }

private:
    static std::string unused(const Problem& problem, std::string name) {
        while (problem.find_item(name)) name += '_';
        return name;
    }
    void add(std::string name) {
        points_.emplace(name, names_.size());
        names_.push_back(std::move(name));
    }

    std::size_t items_;
    std::size_t colours_ = 1;
    std::vector<std::string> names_;
    std::unordered_map<std::string, std::size_t> points_;
};

class CycleReader {
public:
    CycleReader(const CycleNames& names, std::string_view line) : names_(names), rest_(trim(line)) {}

    Symmetry read() {
        std::vector<std::size_t> images(names_.size(), unnamed);
        while (!rest_.empty()) {
            if (!skip('(')) throw Error("expected a cycle such as (a b c), but found " + quote(word()));
            std::vector<std::size_t> cycle;
            while (!at_end_of_cycle()) cycle.push_back(take_name());
            for (std::size_t at = 0; at < cycle.size(); ++at) {
                const std::string& name = names_.name(cycle[at]);
                if (images[cycle[at]] != unnamed) throw Error(quote(name) + " comes twice");
                if (!names_.are_of_a_kind(cycle[at], cycle.front())) {
                    throw Error("the cycle of " + quote(name) + " mixes items, colours or options");
                }
                images[cycle[at]] = cycle[(at + 1) % cycle.size()];
            }
        }
        for (std::size_t point = 0; point < images.size(); ++point) {
            if (images[point] == unnamed) images[point] = point;
        }
        return names_.split(images);
    }

private:
    static constexpr std::size_t unnamed = SIZE_MAX;

    [[nodiscard]] std::string_view word() const { return {rest_.begin(), std::ranges::find_if(rest_, is_space)}; }
    bool skip(char sign) {
        if (!rest_.starts_with(sign)) return false;
        rest_ = trim(rest_.substr(1));
        return true;
    }
    bool at_end_of_cycle() {
        if (rest_.empty()) throw Error("a cycle lacks its ')'");
        return !names_.find(word()) && skip(')');
    }
    // Names may hold brackets and commas, so the longest that fits is meant.
    std::size_t take_name() {
        const std::string_view text = word().substr(0, max_name_length + 2);
        for (std::size_t length = text.size(); length > 0; --length) {
            if (length < text.size() && text[length] != ')' && text[length] != ',') continue;
            const std::optional<std::size_t> point = names_.find(text.substr(0, length));
            if (!point) continue;
            rest_ = trim(rest_.substr(length));
            if (length < text.size() || (word() == "," && !names_.find(","))) skip(',');
            return *point;
        }
        throw Error("there is no item, colour or option " + quote(text.substr(0, text.find(')', 1))));
    }

    const CycleNames& names_;
    std::string_view rest_;
};

}  // namespace

std::vector<Symmetry> read_symmetries(const Problem& problem, std::string_view text) {
    const CycleNames names(problem);
    const detail::OptionImages images(problem);
    std::vector<Symmetry> symmetries;
    const auto means_nothing = [](std::string_view line) { return trim(line).empty() || trim(line).starts_with('|'); };
    for (TextLines lines(text); lines.next_but(means_nothing);) {
        try {
            symmetries.push_back(images.complete(CycleReader(names, lines.text()).read()));
        } catch (const Error& error) {
            throw ParseError(lines.number(), error.what());
        }
    }
    return symmetries;
}

std::string write_symmetry(const Problem& problem, const Symmetry& symmetry) {
    const CycleNames names(problem);
    const detail::OptionImages option_images(problem);
    Symmetry whole = option_images.complete(symmetry);
    if (option_images.complete({whole.items, whole.colours}).options == whole.options) whole.options.clear();
    const std::vector<std::size_t> images = names.join(whole);
    std::string text;
    std::vector<bool> seen(images.size());
    for (std::size_t start = 0; start < images.size(); ++start) {
        if (seen[start] || images[start] == start) continue;
        std::string cycle;
        for (std::size_t point = start; !seen[point]; point = images[point]) {
            seen[point] = true;
            cycle += (cycle.empty() ? "" : " ") + names.name(point);
        }
        const bool reads_as_a_name = names.find(cycle.substr(cycle.rfind(' ') + 1) + ")").has_value();
        text += (text.empty() ? "(" : " (") + cycle + (reads_as_a_name ? " )" : ")");
    }
    return text.empty() ? "()" : text;
}

}  // namespace dlx
