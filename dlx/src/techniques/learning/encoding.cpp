#include "techniques/learning/encoding.hpp"

#include <algorithm>
#include <cstdint>

namespace dlx::detail::learning {
namespace {

// In place of a rank, for an option that holds a secondary item without a colour.
constexpr Rank uncoloured = UINT32_MAX;

}  // namespace

Ticks set_up_ticks(const Problem& problem) {
    Ticks ticks = 200 * (problem.option_count() + problem.item_count());
    for (std::uint32_t option = 0; option < problem.option_count() && ticks <= longest_set_up; ++option) {
        for (const Use use : problem.uses(Option{option})) ticks += use.colour == Colour::none ? 60 : 250;
    }
    return ticks;
}

Encoding::Encoding(const Problem& problem, Tables tables)
    : problem_(problem),
      columns_(problem),
      is_table_(problem.item_count()),
      options_(problem.option_count()),
      colour_literals_(problem.item_count()) {
    number_options(tables);
    number_colours();
    for (std::uint32_t item = 0; item < problem.item_count(); ++item) {
        if (problem.is_primary(Item{item}) && !is_table_[item]) add_primary(Item{item});
    }
    for (const auto& [item, table] : tables_) {
        if (table.form == Table::pair) add_pair(item);
        if (table.form == Table::boolean) add_boolean(item, table.nogoods);
        if (table.form == Table::addition) add_addition(item, table.offset);
    }
    add_secondaries();
}

std::vector<Literal> Encoding::literals_of(std::span<const Step> steps) const {
    std::vector<Literal> literals;
    const auto add = [&](Literal literal) {
        if (literal == falsity) literals.insert(literals.end(), {positive(0), negation(positive(0))});
        if (literal != falsity && literal != truth) literals.push_back(literal);
    };
    for (const Step step : steps) {
        if (const Literal literal = chosen(step.option()); literal != no_literal) {
            add(step.takes() ? literal : negation(literal));
            continue;
        }
        for (const Use use : problem_.uses(step.option())) {
            if (use.colour == Colour::none) continue;
            const ColourLiterals& colours = colour_literals_[index(use.item)];
            const Rank rank = columns_.rank(use);
            add(colours.is.empty() ? colours.at_least[rank] : colours.is[rank]);
            if (colours.is.empty()) add(negation(colours.at_least[rank + 1]));
        }
    }
    return literals;
}

Solution Encoding::decode(const std::function<bool(Literal)>& is_true) const {
    const auto holds = [&](Literal literal) { return literal == truth || (literal != falsity && is_true(literal)); };
    Solution solution;
    for (std::uint32_t option = 0; option < problem_.option_count(); ++option) {
        if (options_[option] != no_literal && is_true(options_[option])) solution.push_back(Option{option});
    }
    std::vector<Rank> row;
    for (const auto& [item, table] : tables_) {
        row.clear();
        for (const Item column : columns_.of(item)) {
            const ColourLiterals& literals = colour_literals_[index(column)];
            row.push_back(literals.is.empty() ? std::ranges::count_if(literals.at_least, holds) - 1
                                              : std::ranges::find_if(literals.is, holds) - literals.is.begin());
        }
        std::size_t at = 0;
        while (!std::ranges::equal(row, columns_.rows(item).subspan(at * row.size(), row.size()))) ++at;
        solution.push_back(columns_.holders(item)[at]);
    }
    return solution;
}

void Encoding::number_options(Tables tables) {
    for (std::uint32_t item = 0; item < problem_.item_count() && tables == Tables::as_clauses; ++item) {
        Table table = table_of(Item{item}, problem_, columns_);
        if (table.form == Table::none) continue;
        tables_.emplace_back(Item{item}, std::move(table));
        is_table_[item] = true;
        for (const Option option : columns_.holders(Item{item})) options_[index(option)] = no_literal;
    }
    for (Literal& literal : options_) {
        if (literal != no_literal) literal = formula_.add_variable();
    }
}

// If just one option of an exact item gives a column some colour, then the two are equivalent.
void Encoding::lend_literals(Item item) {
    const std::span<const Item> columns = columns_.of(item);
    const std::span<const Option> holders = columns_.holders(item);
    for (std::size_t column = 0; column < columns.size(); ++column) {
        ColourLiterals& literals = colour_literals_[index(columns[column])];
        const std::size_t colours = columns_.colours(columns[column]).size();
        if (literals.lender || (colours != 2 && colours < holders.size())) continue;
        std::vector<Literal> lent(colours, falsity);
        for (std::size_t row = 0; row < holders.size(); ++row) {
            Literal& literal = lent[columns_.rows(item)[row * columns.size() + column]];
            literal = literal == falsity ? options_[index(holders[row])] : no_literal;
        }
        for (std::size_t rank = 0; rank < colours && colours == 2; ++rank) {
            if (lent[rank] == no_literal && lent[1 - rank] != no_literal) lent[rank] = negation(lent[1 - rank]);
        }
        if (std::ranges::count(lent, no_literal) == 0) literals = {std::move(lent), {}, item};
    }
}

void Encoding::number_colours() {
    std::vector<std::size_t> added_rows(problem_.item_count());
    for (const auto& [item, table] : tables_) {
        if (table.form != Table::addition) continue;
        for (const Item column : columns_.of(item)) added_rows[index(column)] += columns_.holders(item).size();
    }
    for (std::uint32_t item = 0; item < problem_.item_count(); ++item) {
        if (!is_table_[item] && problem_.multiplicity(Item{item}) == Multiplicity()) lend_literals(Item{item});
    }
    for (std::uint32_t number = 0; number < problem_.item_count(); ++number) {
        const Item item{number};
        const std::size_t colours = columns_.colours(item).size();
        std::vector<Literal>& is = colour_literals_[number].is;
        if (is.empty() && added_rows[number] < columns_.holders(item).size()) {
            if (columns_.is_column(item) && colours <= 2) {
                is = {colours == 1 ? truth : negation(formula_.add_variable())};
                if (colours == 2) is.push_back(negation(is.front()));
            }
            while (is.size() < colours) is.push_back(formula_.add_variable());
        }
        if (added_rows[number] != 0) add_ladder(item);
    }
}

// The order encoding, in which a bound is one literal.
void Encoding::add_ladder(Item item) {
    const std::vector<Literal>& is = colour_literals_[index(item)].is;
    std::vector<Literal>& ladder = colour_literals_[index(item)].at_least;
    const std::size_t colours = columns_.colours(item).size();
    ladder = {truth};
    for (Rank rank = 1; rank < colours; ++rank) {
        const bool is_at_end = !is.empty() && (rank == 1 || rank + 1 == colours);
        ladder.push_back(!is_at_end ? formula_.add_variable() : rank == 1 ? negation(is.front()) : is.back());
        add_clause({negation(ladder[rank]), ladder[rank - 1]});
    }
    ladder.push_back(falsity);
    for (Rank rank = 0; rank < is.size(); ++rank) {
        add_clause({negation(is[rank]), ladder[rank]});
        add_clause({negation(is[rank]), negation(ladder[rank + 1])});
        add_clause({is[rank], negation(ladder[rank]), ladder[rank + 1]});
    }
}

Literal Encoding::at_least(Item item, std::int64_t number) const {
    const std::span<const Colour> colours = columns_.colours(item);
    const auto number_of = [](Colour colour) { return static_cast<std::int64_t>(colour); };
    return colour_literals_[index(item)]
        .at_least[std::ranges::lower_bound(colours, number, {}, number_of) - colours.begin()];
}

void Encoding::add_pair(Item item) {
    const std::span<const Rank> rows = columns_.rows(item);
    std::vector<Support> supports(rows.size() / 2);
    for (const std::size_t side : {0, 1}) {
        const std::vector<Literal>& others = colour_literals_[index(columns_.of(item)[1 - side])].is;
        for (std::size_t at = 0; at < rows.size(); at += 2)
            supports[at / 2] = {rows[at + side], others[rows[at + 1 - side]]};
        require_support(columns_.of(item)[side], supports);
    }
}

void Encoding::add_boolean(Item item, const std::vector<Cube>& nogoods) {
    const std::span<const Item> columns = columns_.of(item);
    for (const Cube nogood : nogoods) {
        std::vector<Literal> clause;
        for (std::size_t column = 0; column < columns.size(); ++column) {
            if ((nogood.mask >> column & 1) == 0) continue;
            const Literal second = negation(colour_literals_[index(columns[column])].is.front());
            clause.push_back(second ^ (nogood.bits >> column & 1));
        }
        add_clause(clause);
    }
}

// Bounds on any two columns bound the third.
void Encoding::add_addition(Item item, std::int64_t offset) {
    const std::span<const Item> columns = columns_.of(item);
    std::vector<std::vector<bool>> is_used;
    for (std::size_t column = 0; column < columns.size(); ++column) {
        const std::vector<Literal>& ladder = colour_literals_[index(columns[column])].at_least;
        is_used.push_back(ranks_in_rows(item, column, columns_));
        for (Rank rank = 0; rank < is_used.back().size(); ++rank) {
            if (!is_used.back()[rank]) add_clause({negation(ladder[rank]), ladder[rank + 1]});
        }
    }
    const std::vector<Literal>& ones = colour_literals_[index(columns[0])].at_least;
    const std::vector<Literal>& others = colour_literals_[index(columns[1])].at_least;
    for (Rank one = 0; one + 1 < ones.size(); ++one) {
        const auto start = offset + static_cast<std::int64_t>(columns_.colours(columns[0])[one]);
        // Beyond either end of the sum's range, the clause that is nearest to it implies the rest.
        std::optional<Literal> last_below;
        bool is_above = false;
        for (Rank other = 0; other + 1 < others.size() && is_used[0][one] && !is_above; ++other) {
            if (!is_used[1][other]) continue;
            const auto sum = start + static_cast<std::int64_t>(columns_.colours(columns[1])[other]);
            const Literal reached = at_least(columns[2], sum);
            const Literal passed = at_least(columns[2], sum + 1);
            add_clause({negation(ones[one]), negation(others[other]), reached});
            if (passed == truth) {
                last_below = others[other + 1];
            } else {
                add_clause({ones[one + 1], others[other + 1], negation(passed)});
            }
            is_above = reached == falsity;
        }
        if (last_below) add_clause({ones[one + 1], *last_below});
    }
}

void Encoding::add_primary(Item item) {
    std::vector<Literal> options;
    for (const Option option : columns_.holders(item)) options.push_back(options_[index(option)]);
    formula_.add_at_least(problem_.multiplicity(item).low, options);
    formula_.add_at_most(problem_.multiplicity(item).high, options);

    const std::span<const Item> columns = columns_.of(item);
    std::vector<Support> supports;
    for (std::size_t column = 0; column < columns.size(); ++column) {
        if (colour_literals_[index(columns[column])].lender == item) continue;
        supports.clear();
        for (std::size_t row = 0; row < options.size(); ++row) {
            supports.emplace_back(columns_.rows(item)[row * columns.size() + column], options[row]);
        }
        require_support(columns[column], supports);
    }
}

void Encoding::add_secondaries() {
    std::vector<std::vector<Support>> supports(problem_.item_count());
    std::vector<std::uint32_t> last_holder(problem_.item_count(), UINT32_MAX);
    for (std::uint32_t number = 0; number < problem_.option_count(); ++number) {
        const Literal option = options_[number];
        if (option == no_literal) continue;
        if (!can_be_chosen(problem_, Option{number})) {
            add_clause({negation(option)});
            continue;
        }
        for (const Use use : problem_.uses(Option{number})) last_holder[index(use.item)] = number;
        for (const Use use : problem_.uses(Option{number})) {
            if (problem_.is_primary(use.item)) continue;
            const ColourLiterals& literals = colour_literals_[index(use.item)];
            const Rank rank = use.colour == Colour::none ? uncoloured : columns_.rank(use);
            if (rank == uncoloured || !columns_.is_column(use.item))
                supports[index(use.item)].emplace_back(rank, option);
            const bool is_lent = literals.lender && last_holder[index(*literals.lender)] == number;
            if (rank != uncoloured && !is_lent) add_clause({negation(option), literals.is[rank]});
        }
    }
    for (std::uint32_t item = 0; item < problem_.item_count(); ++item) {
        if (!problem_.is_primary(Item{item})) add_secondary(Item{item}, supports[item]);
    }
}

// `supports` has the options that hold the item. For a column, it has only those that give it no colour.
void Encoding::add_secondary(Item item, const std::vector<Support>& supports) {
    std::vector<Literal> rivals = colour_literals_[index(item)].is;
    if (!columns_.is_column(item)) {
        for (const auto& [rank, option] : supports) {
            if (rank == uncoloured) rivals.push_back(option);
        }
        formula_.add_at_most(1, rivals);
        if (!columns_.colours(item).empty()) require_support(item, supports);
        return;
    }
    for (const auto& [rank, option] : supports) add_clause({negation(option)});
    if (rivals.size() <= 2 || colour_literals_[index(item)].lender) return;  // They already exclude each other.
    formula_.add_clause(rivals);
    formula_.add_at_most(1, rivals);
}

void Encoding::require_support(Item item, const std::vector<Support>& supports) {
    const std::vector<Literal>& is = colour_literals_[index(item)].is;
    const FlatLists<Literal> allowing(is.size(), [&](auto add) {
        for (Rank rank = 0; rank < is.size(); ++rank) add(rank, negation(is[rank]));
        for (const auto& [rank, literal] : supports) {
            if (rank != uncoloured) add(rank, literal);
        }
    });
    for (Rank rank = 0; rank < is.size(); ++rank) add_clause(allowing[rank]);
}

void Encoding::add_clause(Literals literals) {
    clause_.clear();
    for (const Literal literal : literals) {
        if (literal == truth) return;
        if (literal != falsity) clause_.push_back(literal);
    }
    std::ranges::sort(clause_);
    clause_.erase(std::unique(clause_.begin(), clause_.end()), clause_.end());
    const auto are_opposed = [](Literal one, Literal other) { return one == negation(other); };
    if (std::ranges::adjacent_find(clause_, are_opposed) == clause_.end()) formula_.add_clause(clause_);
}

}  // namespace dlx::detail::learning
