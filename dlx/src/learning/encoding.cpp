#include "learning/encoding.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>

namespace dlx::detail::learning {
namespace {

Lists<Option> holders_of_items(const Problem& problem) {
    return {problem.item_count(), [&](auto add) {
                for (std::uint32_t option = 0; option < problem.option_count(); ++option) {
                    if (!can_be_chosen(problem, Option{option})) continue;
                    for (const Use use : problem.uses(Option{option})) add(index(use.item), Option{option});
                }
            }};
}

// Some of a table's two-valued columns (`mask`), with a value for each (`bits`).
struct Cube {
    unsigned mask;
    unsigned bits;
};

// The cubes that match no row, and from which no column can be left out. Forbidding them all is arc consistent.
std::vector<Cube> prime_nogoods(std::span<const unsigned> rows, unsigned width) {
    const unsigned size = 1U << width;
    std::vector<bool> matched(std::size_t{size} * size);
    std::vector<Cube> nogoods;
    for (unsigned mask = 0; mask < size; ++mask) {
        for (const unsigned row : rows) matched[mask * size + (row & mask)] = true;
        for (unsigned bits = 0; bits <= mask; ++bits) {
            bool prime = (bits & ~mask) == 0 && !matched[mask * size + bits];
            for (unsigned rest = mask; prime && rest != 0; rest &= rest - 1) {
                const unsigned fewer = mask ^ (1U << std::countr_zero(rest));
                prime = matched[fewer * size + (bits & fewer)];
            }
            if (prime) nogoods.push_back({mask, bits});
        }
    }
    return nogoods;
}

}  // namespace

bool can_be_chosen(const Problem& problem, Option option) {
    return std::ranges::any_of(problem.uses(option), [&](Use use) { return problem.is_primary(use.item); });
}

Ticks set_up_ticks(const Problem& problem) {
    Ticks ticks = 200 * (problem.option_count() + problem.item_count());
    for (std::uint32_t option = 0; option < problem.option_count() && ticks <= longest_set_up; ++option) {
        for (const Use use : problem.uses(Option{option})) ticks += use.colour == Colour::none ? 60 : 250;
    }
    return ticks;
}

Encoding::Encoding(const Problem& problem, Tables tables)
    : problem_(problem),
      formula_(problem.option_count()),
      holders_(holders_of_items(problem)),
      columns_(problem.item_count()),
      is_column_(problem.item_count()),
      shades_(problem.item_count()),
      in_table_(problem.option_count()) {
    find_colours();
    find_columns();
    number_colours();
    for (std::uint32_t number = 0; number < problem.item_count(); ++number) {
        const Item item{number};
        if (problem.is_primary(item) && !(tables == Tables::as_clauses && add_table(item))) add_primary(item);
    }

    std::vector<std::vector<Support>> supports(problem.item_count());
    for (std::uint32_t number = 0; number < problem.option_count(); ++number) {
        const Option option{number};
        if (in_table_[number] || !can_be_chosen(problem, option)) {
            formula_.add_clause({negation(chosen(option))});
            continue;
        }
        for (const Use use : problem.uses(option)) {
            if (problem.is_primary(use.item)) continue;
            const Literal colour = use.colour == Colour::none ? no_literal : literal_of(use);
            supports[index(use.item)].emplace_back(colour, chosen(option));
            if (colour != no_literal) formula_.add_clause({negation(chosen(option)), colour});
        }
    }
    for (std::uint32_t item = 0; item < problem.item_count(); ++item) {
        if (!problem.is_primary(Item{item})) add_secondary(Item{item}, supports[item]);
    }
}

Solution Encoding::decode(const std::function<bool(Literal)>& is_true) const {
    Solution solution;
    for (std::uint32_t option = 0; option < problem_.option_count(); ++option) {
        if (is_true(chosen(Option{option}))) solution.push_back(Option{option});
    }
    const auto agrees = [&](Use use) { return use.colour == Colour::none || is_true(literal_of(use)); };
    const auto matches = [&](Option option) { return std::ranges::all_of(problem_.uses(option), agrees); };
    for (const Item table : tables_) solution.push_back(*std::ranges::find_if(holders_[index(table)], matches));
    return solution;
}

Literal Encoding::literal_of(Use use) const {
    return std::ranges::lower_bound(shades_[index(use.item)], use.colour, {}, &Shade::colour)->literal;
}

std::vector<Literal> Encoding::rows_of(Item item) const {
    const std::vector<Item>& columns = columns_[index(item)];
    std::vector<Literal> rows;
    if (columns.empty()) return rows;
    for (const Option option : holders_[index(item)]) {
        const std::size_t start = rows.size();
        rows.resize(start + columns.size());
        for (const Use use : problem_.uses(option)) {
            const auto column = std::ranges::lower_bound(columns, use.item);
            if (column != columns.end() && *column == use.item)
                rows[start + (column - columns.begin())] = literal_of(use);
        }
    }
    return rows;
}

void Encoding::find_colours() {
    for (std::uint32_t option = 0; option < problem_.option_count(); ++option) {
        if (!can_be_chosen(problem_, Option{option})) continue;
        for (const Use use : problem_.uses(Option{option})) {
            if (use.colour != Colour::none) shades_[index(use.item)].push_back({use.colour, no_literal});
        }
    }
    for (std::vector<Shade>& shades : shades_) {
        std::ranges::sort(shades, {}, &Shade::colour);
        const auto same_colour = [](Shade a, Shade b) { return a.colour == b.colour; };
        shades.erase(std::unique(shades.begin(), shades.end(), same_colour), shades.end());
        shades.shrink_to_fit();
    }
}

void Encoding::find_columns() {
    // An option is read once for each of its primary items. Columns only strengthen the formula, so some may be missed.
    auto credit = static_cast<std::int64_t>(10'000 + 8 * holders_.entry_count());
    std::vector<std::uint64_t> last_coloured(problem_.item_count());
    std::uint64_t reading = 0;
    for (std::uint32_t item = 0; item < problem_.item_count() && credit > 0; ++item) {
        if (problem_.multiplicity(Item{item}).low == 0) continue;
        std::vector<Item> columns;
        for (const Option option : holders_[item]) {
            const bool first = option == holders_[item].front();
            ++reading;
            for (const Use use : problem_.uses(option)) {
                --credit;
                if (use.colour == Colour::none) continue;
                last_coloured[index(use.item)] = reading;
                if (first) columns.push_back(use.item);
            }
            std::erase_if(columns, [&](Item column) { return last_coloured[index(column)] != reading; });
            if (columns.empty()) break;
        }
        std::ranges::sort(columns);
        for (const Item column : columns) {
            is_column_[index(column)] = true;
            credit -= static_cast<std::int64_t>(shades_[index(column)].size());
        }
        columns_[item] = std::move(columns);
    }
}

void Encoding::number_colours() {
    for (std::size_t item = 0; item < shades_.size(); ++item) {
        std::vector<Shade>& shades = shades_[item];
        if (is_column_[item] && shades.size() == 2) {
            shades[1].literal = formula_.add_variable();
            shades[0].literal = negation(shades[1].literal);
        } else {
            for (Shade& shade : shades) shade.literal = formula_.add_variable();
        }
    }
}

bool Encoding::add_table(Item item) {
    const std::vector<Item>& columns = columns_[index(item)];
    const std::span<const Option> options = holders_[index(item)];
    const std::size_t width = columns.size();
    const auto is_row = [&](Option option) { return problem_.uses(option).size() == width + 1; };
    if (width == 0 || problem_.multiplicity(item).low != 1 || !std::ranges::all_of(options, is_row)) return false;

    const std::vector<Literal> rows = rows_of(item);
    if (width == 2) {
        for (const std::size_t side : {0, 1}) {
            std::vector<Support> supports;
            for (std::size_t at = 0; at < rows.size(); at += 2)
                supports.emplace_back(rows[at + side], rows[at + 1 - side]);
            require_support(columns[side], supports);
        }
    } else {
        const auto is_boolean = [&](Item column) { return shades_[index(column)].size() <= 2; };
        if (!std::ranges::all_of(columns, is_boolean) || !add_boolean_table(rows, width)) return false;
    }
    tables_.push_back(item);
    for (const Option option : options) in_table_[index(option)] = true;
    return true;
}

bool Encoding::add_boolean_table(Literals rows, std::size_t width) {
    constexpr std::size_t widest = 8;
    // The work grows as 4 to the width, which only a table with many rows repays.
    if (width > widest || (std::size_t{1} << 2 * width) > 64 * rows.size()) return false;
    std::vector<unsigned> signs(rows.size() / width);
    for (std::size_t at = 0; at < rows.size(); ++at) signs[at / width] |= (rows[at] & 1) << at % width;
    const std::vector<Cube> nogoods = prime_nogoods(signs, width);
    if (nogoods.size() > rows.size()) return false;
    for (const Cube nogood : nogoods) {
        std::vector<Literal> clause;
        for (std::size_t column = 0; column < width; ++column) {
            const Literal forbidden = positive(variable_of(rows[column])) | (nogood.bits >> column & 1);
            if ((nogood.mask >> column & 1) != 0) clause.push_back(negation(forbidden));
        }
        formula_.add_clause(clause);
    }
    return true;
}

void Encoding::add_primary(Item item) {
    std::vector<Literal> options;
    for (const Option option : holders_[index(item)]) options.push_back(chosen(option));
    formula_.add_at_least(problem_.multiplicity(item).low, options);
    formula_.add_at_most(problem_.multiplicity(item).high, options);

    const std::vector<Item>& columns = columns_[index(item)];
    const std::vector<Literal> rows = rows_of(item);
    for (std::size_t column = 0; column < columns.size(); ++column) {
        std::vector<Support> supports;
        for (std::size_t row = 0; row < options.size(); ++row) {
            supports.emplace_back(rows[row * columns.size() + column], options[row]);
        }
        require_support(columns[column], supports);
    }
}

// `supports` pairs each option that holds the item with its colour there, or with `no_literal`.
void Encoding::add_secondary(Item item, std::vector<Support>& supports) {
    std::vector<Literal> rivals;
    for (const Shade shade : shades_[index(item)]) rivals.push_back(shade.literal);
    if (!is_column_[index(item)]) {
        for (const auto& [colour, option] : supports) {
            if (colour == no_literal) rivals.push_back(option);
        }
        formula_.add_at_most(1, rivals);
        if (!shades_[index(item)].empty()) require_support(item, supports);
        return;
    }
    for (const auto& [colour, option] : supports) {
        if (colour == no_literal) formula_.add_clause({negation(option)});
    }
    if (rivals.size() == 2) return;  // They are one variable.
    formula_.add_clause(rivals);
    formula_.add_at_most(1, rivals);
}

void Encoding::require_support(Item item, std::vector<Support>& supports) {
    std::ranges::sort(supports);
    supports.erase(std::unique(supports.begin(), supports.end()), supports.end());
    std::vector<Literal> clause;
    for (const Shade shade : shades_[index(item)]) {
        clause = {negation(shade.literal)};
        bool tautology = false;
        for (const Support& support :
             std::span(std::ranges::lower_bound(supports, shade.literal, {}, &Support::first),
                       std::ranges::upper_bound(supports, shade.literal, {}, &Support::first))) {
            tautology = tautology || support.second == negation(clause.back());
            clause.push_back(support.second);
        }
        if (!tautology) formula_.add_clause(clause);
    }
}

}  // namespace dlx::detail::learning
