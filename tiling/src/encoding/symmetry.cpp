#include "encoding/symmetry.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <set>
#include <tuple>
#include <utility>

namespace dlx::tiling::detail {
namespace {

/// Finds the placement that another becomes when its cells are moved.
///
/// The cells alone settle that, unless two pieces can cover the same cells. Such twins get different ranks, and an
/// image has the rank of its original, which makes "is an image of" an equivalence whatever the pieces are.
class PlacementIndex {
public:
    PlacementIndex(const Definition& puzzle, const std::vector<Placement>& placements, Budget& budget)
        : placements_(placements), budget_(budget), starting_at_(puzzle.board.cell_count()) {
        for (std::uint32_t i = 0; i < placements.size(); ++i) {
            budget.poll(1);
            starting_at_[placements[i].cells.front()].push_back(i);
        }
        for (std::vector<std::uint32_t>& group : starting_at_) {
            budget.poll(group.size());
            std::ranges::stable_sort(group, {}, cells_of());
        }
        rank_twins(puzzle.pieces);
    }

    [[nodiscard]] std::vector<std::uint32_t> images(const std::vector<Cell>& cell_image) const {
        std::vector<std::uint32_t> found(placements_.size(), Symmetry::no_image);
        std::vector<Cell> cells;
        for (std::size_t i = 0; i < placements_.size(); ++i) {
            cells = placements_[i].cells;
            budget_.poll(cells.size());
            for (Cell& cell : cells) cell = cell_image[cell];
            std::ranges::sort(cells);
            for (const std::uint32_t other : covering(cells)) {
                if (rank_[placements_[other].piece] == rank_[placements_[i].piece]) found[i] = other;
            }
        }
        return found;
    }

private:
    struct CellsOf {
        const std::vector<Placement>* placements;
        const std::vector<Cell>& operator()(std::uint32_t placement) const { return (*placements)[placement].cells; }
    };

    [[nodiscard]] CellsOf cells_of() const { return {&placements_}; }

    /// The placements on just these cells, ascending.
    [[nodiscard]] std::span<const std::uint32_t> covering(const std::vector<Cell>& cells) const {
        const std::vector<std::uint32_t>& group = starting_at_[cells.front()];
        return {std::ranges::lower_bound(group, cells, {}, cells_of()),
                std::ranges::upper_bound(group, cells, {}, cells_of())};
    }

    void rank_twins(const std::vector<Piece>& pieces) {
        std::set<std::vector<std::size_t>> twin_sets;
        std::vector<std::size_t> owners;
        for (const std::vector<std::uint32_t>& group : starting_at_) {
            budget_.poll(group.size());
            for (std::size_t i = 0; i < group.size(); ++i) {
                owners.push_back(placements_[group[i]].piece);
                if (i + 1 < group.size() && placements_[group[i]].cells == placements_[group[i + 1]].cells) continue;
                if (owners.size() > 1) twin_sets.insert(owners);
                owners.clear();
            }
        }
        // Ranking by count pairs twins with the mirror images that they can stand in for.
        std::vector<std::size_t> order(pieces.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::sort(order, {},
                          [&](std::size_t i) { return std::tuple(pieces[i].count.low, pieces[i].count.high, i); });
        rank_.assign(pieces.size(), pieces.size());
        for (const std::size_t piece : order) {
            budget_.poll(twin_sets.size());
            std::vector<bool> taken(pieces.size() + 1);
            for (const auto& twins : twin_sets) {
                if (!std::ranges::binary_search(twins, piece)) continue;
                for (const std::size_t twin : twins) taken[rank_[twin]] = true;
            }
            rank_[piece] = std::find(taken.begin(), taken.end(), false) - taken.begin();
        }
    }

    const std::vector<Placement>& placements_;
    Budget& budget_;
    /// The placements by their first cell, in the order of their cells.
    std::vector<std::vector<std::uint32_t>> starting_at_;
    std::vector<std::size_t> rank_;
};

std::optional<std::vector<Cell>> map_cells(const Board& board, const Motion& motion) {
    std::vector<Cell> images;
    for (const Point& point : moved(board.lattice(), board.points(), motion)) {
        const auto image = board.cell_at(point);
        if (!image || board.role(*image) != board.role(images.size())) return std::nullopt;
        images.push_back(*image);
    }
    return images;
}

bool is_total(const Symmetry& symmetry, const Definition& puzzle, const std::vector<Placement>& placements) {
    // As placements are permuted, no two pieces can share an image once each has only one.
    std::vector<std::optional<std::size_t>> piece_image(puzzle.pieces.size());
    for (std::size_t i = 0; i < placements.size(); ++i) {
        if (symmetry.placement_image[i] == Symmetry::no_image) return false;
        const std::size_t from = placements[i].piece;
        const std::size_t to = placements[symmetry.placement_image[i]].piece;
        if (piece_image[from].value_or(to) != to || puzzle.pieces[from].count != puzzle.pieces[to].count) return false;
        piece_image[from] = to;
    }
    return true;
}

bool loses_a_needed_piece(const Symmetry& symmetry, const Definition& puzzle,
                          const std::vector<Placement>& placements) {
    std::vector<bool> lost(puzzle.pieces.size());
    for (const Placement& placement : placements) lost[placement.piece] = puzzle.pieces[placement.piece].count.low > 0;
    for (std::size_t i = 0; i < placements.size(); ++i) {
        if (symmetry.placement_image[i] != Symmetry::no_image) {
            lost[placements[i].piece] = false;
        } else if (puzzle.board.role(placements[i].cells.front()) == Role::given) {
            return true;
        }
    }
    return std::find(lost.begin(), lost.end(), true) != lost.end();
}

/// The length of the cycle that begins at each index of a permutation, or 0 if the index is not its cycle's least.
std::vector<std::size_t> cycle_lengths(const std::vector<std::uint32_t>& image) {
    std::vector<std::size_t> lengths(image.size());
    std::vector<bool> seen(image.size());
    for (std::size_t start = 0; start < image.size(); ++start) {
        for (std::size_t i = start; !seen[i]; i = image[i]) {
            seen[i] = true;
            ++lengths[start];
        }
    }
    return lengths;
}

}  // namespace

std::vector<Symmetry> find_symmetries(const Definition& puzzle, const Encoding& encoding, Budget& budget) {
    const PlacementIndex index(puzzle, encoding.placements, budget);
    std::vector<Symmetry> symmetries;
    for (const Motion& motion : puzzle.board.lattice().motions) {
        budget.poll(puzzle.board.cell_count());
        auto cells = map_cells(puzzle.board, motion);
        // On a thin board, several motions move the cells alike.
        if (!cells || std::ranges::count(symmetries, *cells, &Symmetry::cell_image) > 0) continue;
        if (!puzzle.family.is_kept_by(*cells)) continue;
        Symmetry symmetry{*cells, index.images(*cells)};
        if (loses_a_needed_piece(symmetry, puzzle, encoding.placements)) continue;
        symmetry.total = is_total(symmetry, puzzle, encoding.placements);
        symmetries.push_back(std::move(symmetry));
    }
    return symmetries;
}

std::vector<Orbit> anchor_orbits(const Definition& puzzle, const Encoding& encoding,
                                 std::span<const Symmetry> symmetries, Anchor anchor, Budget& budget) {
    if (symmetries.empty()) return {};
    const std::vector<Placement>& placements = encoding.placements;
    std::vector<std::vector<Orbit>> orbits_of(puzzle.pieces.size());
    std::vector<bool> seen(placements.size());
    for (std::size_t head = 0; head < placements.size(); ++head) {
        const std::size_t piece = placements[head].piece;
        if (seen[head] || puzzle.pieces[piece].count != Multiplicity{1, 1}) continue;
        budget.poll(symmetries.size());
        Orbit& orbit = orbits_of[piece].emplace_back();
        for (const Symmetry& symmetry : symmetries) {
            const std::uint32_t image = symmetry.placement_image[head];
            if (!symmetry.total || placements[image].piece != piece || seen[image]) continue;
            seen[image] = true;
            orbit.push_back(Option{image});
        }
    }
    std::vector<Orbit> fewest;
    for (std::vector<Orbit>& orbits : orbits_of) {
        const bool confined = std::ranges::any_of(orbits, [](const Orbit& orbit) { return orbit.size() > 1; });
        const auto is_like_first = [&](const Orbit& orbit) { return orbit.size() == orbits.front().size(); };
        if (anchor == Anchor::with_equal_orbits && !std::ranges::all_of(orbits, is_like_first)) continue;
        if (confined && (fewest.empty() || orbits.size() < fewest.size())) fewest = std::move(orbits);
    }
    return fewest;
}

std::vector<Option> off_the_heads(const std::vector<Orbit>& orbits, std::optional<std::size_t> size) {
    std::vector<Option> forbidden;
    for (const Orbit& orbit : orbits) {
        const bool keep_head = size.value_or(orbit.size()) == orbit.size();
        forbidden.insert(forbidden.end(), orbit.begin() + (keep_head ? 1 : 0), orbit.end());
    }
    return forbidden;
}

Problem fixed_tilings(const Definition& puzzle, const std::vector<Placement>& placements, const Symmetry& symmetry,
                      Budget& budget) {
    const Board& board = puzzle.board;
    Problem problem;
    std::vector<Item> item_of(board.cell_count());
    std::vector<std::size_t> cells_in;
    const std::vector<std::size_t> cell_cycles = cycle_lengths(symmetry.cell_image);
    for (Cell start = 0; start < board.cell_count(); ++start) {
        if (cell_cycles[start] == 0) continue;
        const Item item = item_of[start] = problem.add_primary();
        for (Cell cell = symmetry.cell_image[start]; cell != start; cell = symmetry.cell_image[cell])
            item_of[cell] = item;
        cells_in.push_back(cell_cycles[start]);
        if (board.is_spare(start) || puzzle.family.is_always_open(start)) problem.add_option({item});
    }
    const std::vector<std::size_t> copies = cycle_lengths(symmetry.placement_image);
    for (std::size_t i = 0; i < placements.size(); ++i) {
        budget.poll(placements[i].cells.size());
        std::set<Item> items;
        std::size_t covered = 0;
        for (const Cell cell : placements[i].cells) {
            if (items.insert(item_of[cell]).second) covered += cells_in[index(item_of[cell])];
        }
        if (covered == copies[i] * placements[i].cells.size())
            problem.add_option(std::vector<Use>(items.begin(), items.end()));
    }
    return problem;
}

Representatives::Representatives(const Definition& puzzle, const Encoding& encoding,
                                 std::span<const Symmetry> symmetries, std::span<const Option> forbidden)
    : puzzle_(puzzle), encoding_(encoding), symmetries_(symmetries), forbidden_(encoding.placements.size()) {
    for (const Option option : forbidden) forbidden_[index(option)] = true;
}

bool Representatives::contains(std::span<const Option> tiling) {
    for (const Symmetry& symmetry : symmetries_.subspan(1)) {
        if (!map(tiling, symmetry)) continue;
        std::ranges::sort(image_);
        if (std::ranges::lexicographical_compare(image_, tiling)) return false;
    }
    return true;
}

bool Representatives::map(std::span<const Option> tiling, const Symmetry& symmetry) {
    image_.clear();
    for (const Option option : tiling) {
        const std::uint32_t image = symmetry.placement_image[index(option)];
        if (image == Symmetry::no_image || forbidden_[image]) return false;
        image_.push_back(Option{image});
    }
    if (symmetry.total) return true;
    std::vector<std::uint32_t> copies(puzzle_.pieces.size());
    for (const Option option : image_) ++copies[encoding_.placements[index(option)].piece];
    return std::ranges::equal(copies, puzzle_.pieces, [](std::uint32_t used, const Piece& piece) {
        return piece.count.low <= used && used <= piece.count.high;
    });
}

}  // namespace dlx::tiling::detail
