#include "kernels/domains/network.hpp"

#include <algorithm>
#include <bit>

namespace dlx::sudoku::domains {
namespace {

void insert(std::span<std::uint64_t> set, std::size_t member) { set[member / 64] |= std::uint64_t{1} << member % 64; }

std::size_t term_count(const SplitSum& sum) {
    std::size_t terms = 0;
    for (const Cells& part : sum.parts) terms += part.size();
    for (const Cells& part : sum.subtracted) terms += part.size();
    return terms;
}

}  // namespace

bool Network::fits(const Constraints& constraints) {
    const auto is_house = [&](const Cells& group) { return std::ssize(group) == constraints.side; };
    const auto is_short = [](const SplitSum& sum) { return term_count(sum) <= most_cells; };
    const auto is_small = [](const OneOf& choice) { return choice.cells.size() <= largest_side; };
    const std::size_t count = std::ranges::count_if(constraints.groups, is_house) + constraints.relations.size() +
                              constraints.choices.size() + constraints.sums.size();
    return constraints.side <= largest_side && count <= most_constraints &&
           std::ranges::all_of(constraints.sums, is_short) && std::ranges::all_of(constraints.choices, is_small);
}

Network::Network(const Constraints& constraints) : side(constraints.side) {
    add_peers(constraints.groups);
    for (const Cells& group : constraints.groups) {
        if (std::ssize(group) == side) add_scope(group);
    }
    houses = scopes.size();
    for (const Relation& relation : constraints.relations) add(relation);
    for (const OneOf& choice : constraints.choices) add(choice);
    for (const SplitSum& sum : constraints.sums) add(sum);
}

void Network::add_peers(const std::vector<Cells>& groups) {
    for (const Cells& group : groups) {
        for (const Cell one : group) {
            for (const Cell other : group) {
                if (one == other || sees(one, other)) continue;
                insert(seen[one], other);
                peers[one].push_back(other);
            }
        }
    }
}

void Network::add_scope(std::span<const Cell> cells) {
    for (const Cell cell : cells) insert(watchers[cell], scopes.size());
    scopes.emplace_back(cells.begin(), cells.end());
}

void Network::add(const Relation& relation) {
    add_scope(std::array{relation.one, relation.other});
    Pair& pair = pairs.emplace_back();
    for (int one = 1; one <= side; ++one) {
        pair.partners[0][one] = relation.partners[one];
        for (int other = 1; other <= side; ++other) {
            if (has_digit(relation.partners[one], other)) pair.partners[1][other] |= just(one);
        }
    }
}

void Network::add(const OneOf& choice) {
    constexpr std::size_t lanes = sizeof(Sets) / sizeof(Mask);
    add_scope(choice.cells);
    Cage& cage = cages.emplace_back();
    cage.sets.resize((choice.sets.size() + lanes - 1) / lanes);
    for (std::size_t at = 0; at < choice.sets.size(); ++at) cage.sets[at / lanes][at % lanes] = choice.sets[at];
    CellSet inside{};
    for (const Cell cell : choice.cells) insert(inside, cell);
    cage.seen_by.push_back({~inside[0], ~inside[1]});
    for (unsigned subset = 1; subset < 1U << choice.cells.size(); ++subset) {
        const CellSet rest = cage.seen_by[subset & (subset - 1)];
        const CellSet& first = seen[choice.cells[std::countr_zero(subset)]];
        cage.seen_by.push_back({rest[0] & first[0], rest[1] & first[1]});
    }
}

void Network::add(const SplitSum& split) {
    Sum& sum = sums.emplace_back(Sum{{}, split.total});
    Cells cells;
    for (const bool is_mirrored : {false, true}) {
        for (const Cells& part : is_mirrored ? split.subtracted : split.parts) {
            cells.insert(cells.end(), part.begin(), part.end());
            sum.parts.push_back({static_cast<std::uint8_t>(cells.size()), is_mirrored});
            if (is_mirrored) sum.total += (largest_side + 1) * static_cast<int>(part.size());
        }
    }
    add_scope(cells);
}

}  // namespace dlx::sudoku::domains
