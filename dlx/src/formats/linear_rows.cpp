#include "formats/linear_rows.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <limits>
#include <map>
#include <numeric>
#include <utility>

namespace dlx::formats {
namespace {

/// A row as a decision diagram: a layer of nodes for each term. A path through it is a choice that satisfies the row.
class RowDiagram {
public:
    static constexpr std::uint32_t dead = UINT32_MAX;
    /// The node of the next layer that follows if the term is left out, and if it is taken.
    using Node = std::array<std::uint32_t, 2>;
    using Layers = std::vector<std::vector<Node>>;

    RowDiagram(std::span<const LinearRows::Term> terms, std::int64_t low, std::int64_t high)
        : terms_(terms), low_(low), high_(high), rests_(terms.size() + 1), sums_(terms.size() + 1) {
        for (std::size_t layer = terms.size(); layer-- > 0;) rests_[layer] = rests_[layer + 1] + terms[layer].weight;
    }

    /// Lists the partial sums of each layer, unless there are more than `most` in all.
    bool list_sums(std::size_t most) {
        sums_[0] = {0};
        for (std::size_t layer = 0, listed = 0; layer < terms_.size(); ++layer) {
            std::vector<std::int64_t>& next = sums_[layer + 1];
            for (const std::int64_t sum : sums_[layer]) {
                for (const bool is_taken : {false, true}) {
                    if (const auto after = step(layer, sum, is_taken)) next.push_back(*after);
                }
            }
            std::ranges::sort(next);
            next.erase(std::unique(next.begin(), next.end()), next.end());
            if ((listed += next.size()) > most) return false;
        }
        return true;
    }

    /// Sums with the same future become one node. If nothing satisfies the row, every layer is empty.
    [[nodiscard]] Layers reduce() const {
        Layers layers(terms_.size());
        std::vector<std::uint32_t> below(sums_.back().size(), 0);
        for (std::size_t layer = terms_.size(); layer-- > 0;) {
            const std::vector<std::int64_t>& next = sums_[layer + 1];
            std::map<Node, std::uint32_t> numbers{{{dead, dead}, dead}};
            std::vector<std::uint32_t> here;
            for (const std::int64_t sum : sums_[layer]) {
                const auto child = [&](bool is_taken) {
                    const auto after = step(layer, sum, is_taken);
                    return after ? below[std::ranges::lower_bound(next, *after) - next.begin()] : dead;
                };
                const auto [entry, is_new] = numbers.emplace(Node{child(false), child(true)}, layers[layer].size());
                if (is_new) layers[layer].push_back(entry->first);
                here.push_back(entry->second);
            }
            below = std::move(here);
        }
        return layers;
    }

private:
    /// Stands for every sum that the remaining terms cannot take out of range.
    static constexpr std::int64_t satisfied = -1;

    [[nodiscard]] std::optional<std::int64_t> step(std::size_t layer, std::int64_t sum, bool is_taken) const {
        if (sum == satisfied) return satisfied;
        sum += is_taken ? terms_[layer].weight : 0;
        const std::int64_t most = sum + rests_[layer + 1];
        if (sum > high_ || most < low_) return std::nullopt;
        return sum >= low_ && most <= high_ ? satisfied : sum;
    }

    std::span<const LinearRows::Term> terms_;
    std::int64_t low_;
    std::int64_t high_;
    std::vector<std::int64_t> rests_;
    std::vector<std::vector<std::int64_t>> sums_;
};

}  // namespace

Option LinearRows::add_option(std::string_view name, Cost cost) {
    if (columns_.size() == max_options) throw Error("the rows need more than the limit of options");
    columns_.push_back({name, cost});
    return static_cast<Option>(columns_.size() - 1);
}

Item LinearRows::add_item(std::string_view name, Multiplicity times, bool is_helper) {
    if (lines_.size() == max_items) throw Error("the rows need more than the limit of items");
    lines_.push_back({std::string(name), times, is_helper});
    return static_cast<Item>(lines_.size() - 1);
}

void LinearRows::fix(Option option, bool is_chosen) {
    hold(option, add_item(name_of(option), is_chosen ? Multiplicity{1, 1} : Multiplicity{0, 0}));
}

Option LinearRows::opposite(Option option) {
    if (const std::optional<Option> known = columns_[index(option)].opposite) return *known;
    const Option other = add_option(name_of(option));
    const Item either = add_item(name_of(option));
    hold(option, either);
    hold(other, either);
    columns_[index(option)].opposite = other;
    columns_[index(other)].opposite = option;
    return other;
}

void LinearRows::add_row(std::string_view name, std::vector<Term> terms, std::int64_t low, std::int64_t high) {
    std::erase_if(terms, [](const Term& term) { return term.weight == 0; });
    // A negative weight takes a helper option, so the row is turned the way that has fewer.
    if (2 * std::ranges::count_if(terms, [](const Term& term) { return term.weight < 0; }) > std::ssize(terms)) {
        for (Term& term : terms) term.weight = -term.weight;
        high = -std::exchange(low, -high);
    }
    std::int64_t divisor = 0;
    for (Term& term : terms) {
        if (term.weight < 0) {
            term = {opposite(term.option), -term.weight};
            low += term.weight;
            high += term.weight;
        }
        divisor = std::gcd(divisor, term.weight);
    }
    divisor = std::max<std::int64_t>(divisor, 1);
    std::int64_t total = 0;
    for (Term& term : terms) total += term.weight /= divisor;
    low = low > 0 ? (low - 1) / divisor + 1 : 0;
    high = high >= 0 ? high / divisor : -1;

    if (low > high) {
        add_item(name);
    } else if (std::ranges::all_of(terms, [](const Term& term) { return term.weight == 1; })) {
        const auto times = [](std::int64_t limit) {
            return static_cast<std::uint32_t>(std::min<std::int64_t>(limit, Multiplicity::any));
        };
        const Item item = add_item(name, {times(low), times(high)}, false);
        for (const Term& term : terms) hold(term.option, item);
    } else if ((low > 0 || high < total) && !add_diagram(name, terms, low, high)) {
        // Of powers of two, each there once, no layer has more than three sums.
        add_diagram(name, add_adders(name, terms), low, high);
    }
}

// A unit of flow goes through the diagram, and each arc is an option. So the relaxation is the row's convex hull.
bool LinearRows::add_diagram(std::string_view name, std::vector<Term> terms, std::int64_t low, std::int64_t high) {
    // A wider diagram is far larger than the adders that can take its place.
    constexpr std::size_t most_sums_a_term = 400;
    std::ranges::stable_sort(terms, std::greater(), &Term::weight);
    RowDiagram diagram(terms, low, high);
    if (!diagram.list_sums(most_sums_a_term * terms.size())) return false;
    const RowDiagram::Layers layers = diagram.reduce();

    std::vector<Item> exits{add_item(name)};  // By node of the layer.
    for (std::size_t layer = 0; layer < layers.size() && !layers[layer].empty(); ++layer) {
        // A node is entered and left, or else an idle option holds both items.
        const std::size_t width = layer + 1 < layers.size() ? layers[layer + 1].size() : 0;
        std::vector<Item> entrances;
        std::vector<Item> next_exits;
        while (next_exits.size() < width) {
            next_exits.push_back(add_item(name));
            if (width == 1) break;
            entrances.push_back(add_item(name));
            columns_[index(add_option())].items = {entrances.back(), next_exits.back()};
        }
        // The arcs that leave the term out exclude its option, and those that take it exclude the opposite.
        const std::array links{add_item(name), add_item(name)};
        hold(terms[layer].option, links[0]);
        hold(opposite(terms[layer].option), links[1]);
        for (std::size_t arc = 0; arc < 2 * layers[layer].size(); ++arc) {
            const std::uint32_t child = layers[layer][arc / 2][arc % 2];
            if (child == RowDiagram::dead) continue;
            const Option option = add_option();
            columns_[index(option)].items = {exits[arc / 2], links[arc % 2]};
            if (width > 1) hold(option, entrances[child]);
        }
        exits = std::move(next_exits);
    }
    return true;
}

// Returns the binary digits of the sum. The size is linear in the digits of the weights, whatever they are.
std::vector<LinearRows::Term> LinearRows::add_adders(std::string_view name, std::span<const Term> terms) {
    std::vector<Term> digits;
    std::vector<Option> carries;
    for (int place = 0; place < std::numeric_limits<std::int64_t>::digits; ++place) {
        std::vector<Option> bits = std::exchange(carries, {});
        for (const Term& term : terms) {
            if ((term.weight >> place & 1) != 0) bits.push_back(term.option);
        }
        for (std::size_t next = 0; next + 1 < bits.size();) {
            // a + b + c = digit + 2 carry, with the right side moved over as opposites.
            const Item adder = add_item(name, {3, 3});
            for (const std::size_t end = std::min(next + 3, bits.size()); next < end;) hold(bits[next++], adder);
            bits.push_back(add_option(name));
            carries.push_back(add_option(name));
            hold(opposite(bits.back()), adder);
            hold(opposite(carries.back()), adder);
            const Item either = add_item(name);
            hold(carries.back(), either);
            columns_[index(add_option())].items = {either, adder};
        }
        if (!bits.empty()) digits.push_back({bits.back(), std::int64_t{1} << place});
    }
    return digits;
}

void LinearRows::finish(ReadResult& result) {
    // An item that is held at most once is secondary, if that leaves each of its options a primary one.
    constexpr Multiplicity optional{0, 1};
    std::vector<bool> is_primary;
    for (std::size_t option = 0; option < columns_.size(); ++option) {
        if (columns_[option].items.empty())
            hold(static_cast<Option>(option), add_item(columns_[option].name, optional));
    }
    for (const Line& line : lines_) is_primary.push_back(line.times != optional);
    for (const Column& column : columns_) {
        if (std::ranges::any_of(column.items, [&](Item item) { return lines_[index(item)].times != optional; }))
            continue;
        for (const Item item : column.items) is_primary[index(item)] = true;
    }

    Problem& problem = result.problem;
    for (auto& [name, times, is_helper] : lines_) {
        const auto is_barred = [](unsigned char letter) {
            return letter <= ' ' || letter == ':' || letter == '|' || letter == 0x7F;
        };
        std::ranges::replace_if(name, is_barred, '_');
        const std::size_t number = problem.item_count();
        if (is_helper) name.append("#").append(std::to_string(number + 1));
        while (problem.find_item(name)) name.append("#").append(std::to_string(number + 1));
        const Item item = is_primary[number] ? problem.add_primary(name, times) : problem.add_secondary(name);
        if (is_helper) result.program.helper_items.push_back(item);
    }
    for (const Column& column : columns_) problem.add_option(column.items, column.cost);
}

}  // namespace dlx::formats
