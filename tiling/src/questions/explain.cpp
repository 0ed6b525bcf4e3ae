/// The core's reasons, said of cells and pieces.

#include <algorithm>
#include <map>
#include <utility>

#include "dlx/why.hpp"
#include "questions/obstacle.hpp"

namespace dlx::tiling {
namespace detail {
namespace {

/// Beyond these, merely setting up the core's searches would not be brief.
constexpr std::size_t most_placements_explained = 200'000;
constexpr std::size_t most_cells_explained = 4'000'000;

std::string listed(const std::vector<std::string>& names) {
    std::string text;
    for (const std::string& name : names) text += (text.empty() ? "" : " ") + name;
    return text;
}

/// The numbers of the cells are a colouring. That of any other item, negated, is what its options cover of that.
class CountingArgument {
public:
    CountingArgument(const Puzzle& puzzle, const Encoding& encoding, const Argument& argument)
        : handle_(puzzle),
          puzzle_(Access::definition(puzzle)),
          encoding_(encoding),
          modulus_(argument.modulus),
          totals_(check_argument(encoding.problem, argument)),
          values_(encoding.problem.item_count()) {
        for (const auto [item, value] : argument.terms) values_[index(item)] = reduced(value);
    }

    [[nodiscard]] Reason reason() const {
        std::vector<int> numbers(values_.begin(), values_.begin() + puzzle_.board.cell_count());
        std::int64_t on_board = 0;
        for (Cell cell = 0; cell < numbers.size(); ++cell) {
            if (encoding_.problem.is_primary(Item{cell}) || numbers[cell] < 0) on_board += numbers[cell];
        }
        const std::int64_t covered =
            on_board - totals_.needed + (modulus_ == 0 ? totals_.allowed + totals_.surplus : 0);
        const bool leaves_cells = encoding_.problem.option_count() > encoding_.placements.size();
        return {Reason::Kind::counting_argument,
                "the board can be numbered so that its total is " + std::to_string(on_board) + ", but the pieces" +
                    (leaves_cells ? " and the empty cells make " : " cover ") + amount(covered),
                Access::colouring(handle_, std::move(numbers)), of_pieces() + of_empty_cells() + of_surplus()};
    }

private:
    [[nodiscard]] std::int64_t reduced(std::int64_t value) const {
        return modulus_ == 0 ? value : (value % modulus_ + modulus_) % modulus_;
    }
    [[nodiscard]] std::int64_t share_of(std::optional<Item> item) const {
        return item ? reduced(-values_[index(*item)]) : 0;
    }

    [[nodiscard]] std::string amount(std::int64_t value) const {
        value = reduced(value);
        if (modulus_ == 0) return "a total of at most " + std::to_string(value);
        if (modulus_ == 2) return value == 0 ? "an even total" : "an odd total";
        return (value == 0 ? "" : std::to_string(value) + " more than ") + "a multiple of " + std::to_string(modulus_);
    }

    [[nodiscard]] std::string of_pieces() const {
        std::map<std::int64_t, std::vector<std::string>> by_share;
        for (std::size_t piece = 0; piece < puzzle_.pieces.size(); ++piece) {
            by_share[share_of(encoding_.piece_items[piece])].push_back(puzzle_.pieces[piece].name);
        }
        std::string text;
        for (const auto& [share, names] : by_share) {
            text += "Wherever it lies, ";
            if (by_share.size() == 1) {
                text += "a piece covers " + amount(share) + ".\n";
            } else if (names.size() == 1) {
                text += "piece " + names[0] + " covers " + amount(share) + ".\n";
            } else {
                text += "each of these " + std::to_string(names.size()) + " covers " + amount(share) + ": " +
                        listed(names) + ".\n";
            }
        }
        return text;
    }

    [[nodiscard]] std::string of_empty_cells() const {
        std::string text;
        if (encoding_.gap_item)
            text += "A spare cell that stays empty makes " + amount(share_of(encoding_.gap_item)) + ".\n";
        for (std::size_t group = 0; group < encoding_.group_items.size(); ++group) {
            text += "The open cell of " + puzzle_.family.groups[group].name + " makes " +
                    amount(share_of(encoding_.group_items[group])) + ".\n";
        }
        return text;
    }

    [[nodiscard]] std::string of_surplus() const {
        if (modulus_ != 0 || totals_.surplus == 0) return "";
        return "A few places give more than that, but only " + std::to_string(totals_.surplus) +
               " more between them.\n";
    }

    const Puzzle& handle_;
    const Definition& puzzle_;
    const Encoding& encoding_;
    std::int64_t modulus_;
    ArgumentCheck totals_;
    std::vector<std::int64_t> values_;
};

/// Nothing if the conflict turns on which cells stay empty, as that makes no picture.
std::optional<Reason> conflict_on_board(const Puzzle& handle, const Encoding& encoding,
                                        const std::vector<Item>& items) {
    const Definition& puzzle = Access::definition(handle);
    std::vector<int> marks(puzzle.board.cell_count());
    std::vector<std::string> pieces;
    for (const Item item : items) {
        if (index(item) < marks.size() && !puzzle.board.is_spare(index(item))) {
            marks[index(item)] = 1;
        } else if (std::ranges::count(encoding.piece_items, item) > 0) {
            pieces.push_back(encoding.problem.name(item));
        } else {
            return std::nullopt;
        }
    }
    const std::size_t cells = items.size() - pieces.size();
    if (cells == 0 || puzzle.family.leaves_a_choice()) return std::nullopt;
    return Reason{Reason::Kind::conflict,
                  (cells == 1 ? "the cell marked 1 cannot be covered"
                              : "the " + std::to_string(cells) + " cells marked 1 cannot all be covered") +
                      (pieces.empty() ? "" : " with room left for " + listed(pieces)),
                  Access::colouring(handle, std::move(marks))};
}

std::optional<Reason> find_reason(const Puzzle& handle, Budget& budget) {
    // A reason that holds without the exceptions holds with them, and only such a one can be drawn.
    Definition puzzle = Access::definition(handle);
    puzzle.family.exceptions.clear();
    const std::vector<Pose> poses = orient_pieces(puzzle, budget);
    const std::uint64_t cells = placed_cells(puzzle.board, poses);
    if (cells > max_placed_cells) return obstacle(puzzle, poses);
    const Encoding encoding = encode(puzzle, budget);
    if (auto reason = obstacle(puzzle, encoding)) return reason;
    if (encoding.placements.size() > most_placements_explained || cells > most_cells_explained) return std::nullopt;
    const WhyResult found = why(encoding.problem, budget.limit({}, 100'000 + 50 * encoding.placements.size()));
    if (found.argument) return CountingArgument(handle, encoding, *found.argument).reason();
    return found.minimal ? conflict_on_board(handle, encoding, found.conflict) : std::nullopt;
}

}  // namespace
}  // namespace detail

std::optional<Reason> explain(const Puzzle& puzzle, const Limits& limits) {
    Budget budget(limits);
    try {
        return detail::find_reason(puzzle, budget);
    } catch (const Budget::Expired&) {
        return std::nullopt;
    }
}

}  // namespace dlx::tiling
