#include <algorithm>
#include <array>

#include "model/clauses.hpp"
#include "model/constraints/constraints.hpp"
#include "model/network.hpp"
#include "model/options.hpp"

namespace dlx::modelling {
namespace {

/// For two variables that are not wide.
class Partners final : public Propagator {
public:
    Partners(const Vars& vars, const Rows& rows, const Domains& domains) : Propagator(vars, 25) {
        is_idempotent = true;
        for (const std::size_t side : {0, 1})
            partners_[side].resize((domains[vars[side]].bit_count() + nibble - 1) / nibble);
        for (std::size_t at = 0; at < rows.entries.size(); at += 2) {
            const std::size_t one = domains[vars[0]].bit_of(rows.entries[at]);
            const std::size_t other = domains[vars[1]].bit_of(rows.entries[at + 1]);
            if (one == Domain::absent || other == Domain::absent) continue;
            partners_[0][one / nibble][only(one % nibble)] |= only(other);
            partners_[1][other / nibble][only(other % nibble)] |= only(one);
        }
        for (std::vector<ByNibble>& side : partners_) {
            for (ByNibble& partners : side) {
                for (Word set = 1; set < partners.size(); ++set)
                    partners[set] = partners[lowest_of(set)] | partners[set & (set - 1)];
            }
        }
    }

    bool propagate(Network& network) override {
        for (const std::size_t from : {0, 1}) {
            Word supported = 0, left = network.bits(scope[from]);
            for (const ByNibble& partners : partners_[from]) {
                supported |= partners[left % partners.size()];
                left >>= nibble;
            }
            if (!network.narrow(scope[1 - from], supported)) return false;
        }
        return true;
    }

private:
    /// The partners of each set of four values, so that no branch depends on how many are left.
    static constexpr std::size_t nibble = 4;
    using ByNibble = std::array<Word, 1 << nibble>;

    std::array<std::vector<ByNibble>, 2> partners_;
};

/// Compact-Table: the rows that are still possible are a bit set, and so are those of each value.
class CompactTable final : public Propagator {
public:
    CompactTable(const Vars& vars, const Rows& rows, Network& network)
        : Propagator(vars, 20 * vars.size() + words_for(rows.count())),
          words_(words_for(rows.count())),
          live_(network.add_state(words_, ~Word{0})),
          seen_(network.add_state(vars.size(), 0)),
          last_word_(~Word{0} >> (-rows.count() % word_size)),
          mask_(words_) {
        is_idempotent = true;
        counts_supports = rows.count() >= fewest_rows_counted;
        for (std::size_t at = 0; at < vars.size(); ++at) add_column(rows, at, network.domains()[vars[at]]);
    }

    bool propagate(Network& network) override {
        if (words_ == 0) return false;
        network.set_state(live_ + words_ - 1, *network.state(live_ + words_ - 1) & last_word_);
        const Word* const live = network.state(live_);
        busy_.resize(words_);
        std::size_t count = 0;
        for (std::uint32_t at = 0; at < words_; ++at) {
            busy_[count] = at;
            count += live[at] != 0 ? 1 : 0;
        }
        busy_.resize(count);
        for (std::size_t at = 0; at < scope.size(); ++at) {
            if (network.bits(scope[at]) == *network.state(seen_ + at)) continue;
            drop_rows(at, network);
            std::erase_if(busy_, [live](std::uint32_t word) { return live[word] == 0; });
            if (busy_.empty()) return false;
        }
        for (std::size_t at = 0; at < scope.size(); ++at) {
            if (!network.is_fixed(scope[at]) && !drop_values(at, network)) return false;
            network.set_state(seen_ + at, network.bits(scope[at]));
        }
        return true;
    }

    void weigh(Network& network, Var var, std::span<double> scores) const override {
        const Column& column = columns_[std::ranges::find(scope, var) - scope.begin()];
        if (column.supports.empty()) return;
        const Word* const live = network.state(live_);
        for_each_bit(network.words(var), [&](std::size_t bit) {
            int rows = 0;
            for (std::size_t word = 0; word < words_; ++word) {
                if (live[word] != 0) rows += std::popcount(live[word] & column.supports[bit][word]);
            }
            scores[bit] *= rows;
            network.ticks += words_;
        });
    }

private:
    /// In a smaller table, one value is about as likely as another.
    static constexpr std::size_t fewest_rows_counted = 256;

    /// One with few values has the rows of each bit, or null. Any other has the bit of each row, unless it is a key:
    /// then the two are the same.
    struct Column {
        std::vector<const Word*> supports;
        std::vector<std::uint32_t> bits;
        bool is_key = false;
        /// By bit: the word in which a live row of it was last found.
        std::vector<std::uint32_t> residues;
    };
    static constexpr std::uint32_t no_bit = UINT32_MAX;

    void add_column(const Rows& rows, std::size_t at, const Domain& domain) {
        Column& column = columns_.emplace_back();
        if (const Rows::Column& shared = rows.columns()[at]; !shared.supports.empty() && !domain.is_wide()) {
            column.supports.resize(domain.bit_count());
            column.residues.resize(domain.bit_count());
            for (std::size_t rank = 0; rank < shared.values.size(); ++rank) {
                if (const std::size_t bit = domain.bit_of(shared.values[rank]); bit != Domain::absent)
                    column.supports[bit] = &shared.supports[rank * words_];
            }
            return;
        }
        column.is_key = !domain.is_direct && domain.size() == rows.count();
        for (std::size_t row = 0; column.is_key && row < rows.count(); ++row)
            column.is_key = domain.values[row] == rows.entries[row * rows.width + at];
        for (std::size_t row = 0; !column.is_key && row < rows.count(); ++row)
            column.bits.push_back(domain.bit_of(rows.entries[row * rows.width + at]));
    }

    void drop_rows(std::size_t at, Network& network) {
        const Column& column = columns_[at];
        const Var var = scope[at];
        const Word* const live = network.state(live_);
        if (column.is_key) {
            for (const std::uint32_t word : busy_) mask_[word] = network.words(var)[word];
        } else if (!column.supports.empty()) {
            unite_supports(column, network.bits(var), *network.state(seen_ + at), network);
        } else {
            for (const std::uint32_t word : busy_) mask_[word] = 0;
            for_each_row(network, [&](std::size_t row) {
                if (column.bits[row] != no_bit && network.has(var, column.bits[row]))
                    mask_[row / word_size] |= only(row);
            });
        }
        for (const std::uint32_t word : busy_) network.set_state(live_ + word, live[word] & mask_[word]);
    }

    /// Goes by the values that are left, or by those that were lost if they are fewer.
    void unite_supports(const Column& column, Word left, Word before, Network& network) {
        const bool by_losses = before != 0 && std::popcount(before ^ left) < std::popcount(left);
        const Word start = by_losses ? ~Word{0} : 0;
        for (const std::uint32_t word : busy_) mask_[word] = start;
        for (Word bits = by_losses ? before ^ left : left; bits != 0; bits &= bits - 1) {
            const Word* const rows = column.supports[std::countr_zero(bits)];
            if (rows == nullptr) continue;
            for (const std::uint32_t word : busy_) mask_[word] ^= rows[word];
            network.ticks += 4 + busy_.size();
        }
    }

    bool drop_values(std::size_t at, Network& network) {
        Column& column = columns_[at];
        const Var var = scope[at];
        const Word* const live = network.state(live_);
        if (column.is_key) return network.narrow(var, std::span(live, words_));
        if (column.supports.empty()) {
            kept_.assign(network.words(var).size(), 0);
            for_each_row(network,
                         [&](std::size_t row) { kept_[column.bits[row] / word_size] |= only(column.bits[row]); });
            return network.narrow(var, kept_);
        }
        Word kept = 0;
        for (Word bits = network.bits(var); bits != 0; bits &= bits - 1) {
            const Word* const rows = column.supports[std::countr_zero(bits)];
            const auto meets = [&](std::uint32_t word) { return (rows[word] & live[word]) != 0; };
            network.ticks += 8;
            if (rows == nullptr) continue;
            if (std::uint32_t& residue = column.residues[std::countr_zero(bits)]; !meets(residue)) {
                const auto found = std::ranges::find_if(busy_, meets);
                if (found == busy_.end()) continue;
                residue = *found;
            }
            kept |= lowest_of(bits);
        }
        return network.narrow(var, kept);
    }

    template <class Visit>
    void for_each_row(Network& network, Visit visit) const {
        for (const std::uint32_t word : busy_) {
            for (Word left = network.state(live_)[word]; left != 0; left &= left - 1, network.ticks += 3)
                visit(word * word_size + std::countr_zero(left));
        }
    }

    std::size_t words_;
    std::size_t live_;
    std::size_t seen_;  // By column: its variable's `bits` after the last run, or 0.
    Word last_word_;
    std::vector<Column> columns_;
    std::vector<std::uint32_t> busy_;  // The words that have a live row.
    std::vector<Word> mask_;
    std::vector<Word> kept_;
};

class Table final : public Condition {
public:
    Table(Vars vars, std::shared_ptr<const Rows> rows) : Condition(std::move(vars)), rows_(std::move(rows)) {}

    [[nodiscard]] bool holds(Values values) const override {
        for (std::size_t start = 0; start < rows_->entries.size(); start += scope.size()) {
            const Values row = Values(rows_->entries).subspan(start, scope.size());
            if (std::ranges::equal(row, scope, {}, {}, [&](Var var) { return values[var]; })) return true;
        }
        return false;
    }

    void add_propagators(Network& network) const override {
        const Domains& domains = network.domains();
        if (scope.size() == 2 && !domains[scope[0]].is_wide() && !domains[scope[1]].is_wide()) {
            network.add(std::make_unique<Partners>(scope, *rows_, domains));
        } else {
            network.add(std::make_unique<CompactTable>(scope, *rows_, network));
        }
    }

    void add_clauses(Clauses& clauses) const override { clauses.add_table(scope, rows_->entries); }
    void add_options(Options& options) const override { options.add_table(scope, rows_->entries); }
    [[nodiscard]] Leaning leaning() const override {
        constexpr std::size_t most_rows_for_clauses = 500;
        if (scope.size() <= 2) return Leaning::neither;
        return rows_->count() > most_rows_for_clauses ? Leaning::masks : Leaning::clauses;
    }
    [[nodiscard]] std::size_t size() const override { return rows_->entries.size() * (scope.size() > 2 ? 3 : 1); }

private:
    std::shared_ptr<const Rows> rows_;
};

}  // namespace

const std::vector<Rows::Column>& Rows::columns() const {
    std::call_once(indexed_, [this] {
        std::vector<Column> columns(width);
        const std::size_t words = words_for(count());
        for (std::size_t at = 0; at < width; ++at) {
            auto& [values, supports] = columns[at];
            for (std::size_t row = 0; row < count() && values.size() <= word_size; ++row) {
                const Value value = entries[row * width + at];
                const std::size_t rank = std::ranges::find(values, value) - values.begin();
                if (rank == values.size()) values.push_back(value);
                supports.resize(values.size() * words);
                supports[rank * words + row / word_size] |= only(row);
            }
            if (values.size() > word_size) columns[at] = {};
        }
        columns_ = std::move(columns);
    });
    return columns_;
}

SharedCondition table(const Vars& vars, std::shared_ptr<const Rows> rows) {
    const Vars distinct = sorted_set(vars);
    if (distinct.size() == vars.size()) return std::make_shared<Table>(vars, std::move(rows));
    // A repeated variable gets one column, in the rows that agree about it.
    std::vector<std::size_t> columns;
    for (const Var var : vars) columns.push_back(std::ranges::lower_bound(distinct, var) - distinct.begin());
    std::vector<Value> entries, merged(distinct.size());
    for (std::size_t start = 0; start < rows->entries.size(); start += vars.size()) {
        const Values row = Values(rows->entries).subspan(start, vars.size());
        for (std::size_t at = 0; at < vars.size(); ++at) merged[columns[at]] = row[at];
        if (std::ranges::equal(row, columns, {}, {}, [&](std::size_t column) { return merged[column]; }))
            entries.insert(entries.end(), merged.begin(), merged.end());
    }
    return std::make_shared<Table>(distinct, std::make_shared<Rows>(distinct.size(), std::move(entries)));
}

}  // namespace dlx::modelling
