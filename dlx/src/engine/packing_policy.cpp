#include "engine/packing_policy.hpp"

#include <algorithm>
#include <limits>
#include <vector>

namespace dlx::detail {
namespace {

constexpr float cache_bytes = 400e3;
constexpr float max_table_bytes = 12e6;
// A pack must repay its cost this many times over, since a deeper and smaller one might do as well.
constexpr float caution = 1.25F;

// What it costs to read one plane of a table.
float read_cost(float table_bytes) { return table_bytes < cache_bytes ? 0.3F : 1.0F; }

// A bound on the masks that colours need: one for each, on each item that has any.
float colour_masks(const Problem& problem, const Residual& root) {
    std::vector<std::uint32_t> coloured_uses(problem.item_count());
    std::uint32_t colours = 0;
    for (const Option option : root.options) {
        for (const auto [item, colour] : problem.uses(option)) {
            coloured_uses[index(item)] += colour != Colour::none ? 1 : 0;
            colours = std::max(colours, static_cast<std::uint32_t>(colour));
        }
    }
    std::size_t masks = 0;
    for (const std::uint32_t uses : coloured_uses) masks += std::min(uses, colours);
    return static_cast<float>(masks);
}

}  // namespace

PackingPolicy::PackingPolicy(const Problem& problem, const Residual& root, const Tuning& tuning)
    : tuning_(tuning), fixed_bytes_(static_cast<float>(4 * (problem.option_count() + problem.item_count()) + 2000)) {
    if (tuning.engine == Engine::links || root.options.empty()) {
        fixed_cost_ = std::numeric_limits<float>::max();
        return;
    }
    std::size_t uses = 0;
    for (const Option option : root.options) uses += problem.uses(option).size();
    length_ = static_cast<float>(uses) / static_cast<float>(root.options.size());
    extra_masks_ = static_cast<float>(problem.item_count() - root.items.size()) + colour_masks(problem, root);
    if (tuning.eager) return;
    fixed_cost_ = caution * 500;
    option_cost_ = caution * (15 + length_ * (8 + 1.2F * length_));
}

float PackingPolicy::links_move_cost(std::size_t options, std::size_t open_items) const {
    if (tuning_.engine == Engine::bits) return 1e9;
    const auto items = static_cast<float>(open_items + 1);
    const float hidden = static_cast<float>(options) * std::min(1.0F, length_ * length_ / items);
    return 40 + 3 * length_ * hidden + std::min(items, 4096.0F) / 8;
}

std::optional<PackingPolicy::Plan> PackingPolicy::plan(const Footprint& size, float expected_moves,
                                                       float move_cost) const {
    const auto options = static_cast<float>(size.options());
    const auto planes = static_cast<float>(size.planes());
    const auto counted = static_cast<float>(size.counted());
    const float masks = static_cast<float>(size.lanes()) + counted + std::min(extra_masks_, options * length_) +
                        (counted > 0 ? options : 0);
    const float mask_bytes = masks * planes * sizeof(Plane);
    const float row_bytes = options * planes * sizeof(Plane);
    if (size.blocks() > max_blocks || mask_bytes > max_table_bytes) return std::nullopt;

    const float survey_cost =
        (size.fits_registers() ? least_move_cost + 0.5F * planes : 24 + 0.8F * planes) + counted * (2 + options / 128);
    const float row_cost = 10 + length_ * (1 + planes * read_cost(mask_bytes));
    // Buffers grow by a quarter more than they need. The stack of nodes is no larger than the masks.
    const auto rows = static_cast<std::size_t>(1.25F * row_bytes);
    const auto rest = static_cast<std::size_t>(fixed_bytes_ + 2.25F * mask_bytes + 32 * options * (length_ + 1));
    const Plan lean{false, survey_cost + row_cost, size.fits_registers() ? rows : 0, rest};
    const Plan full{true, survey_cost + planes * read_cost(row_bytes), rows, rest};
    const float lean_cost = fixed_cost_ + option_cost_ * options + caution * masks * planes * read_cost(mask_bytes);
    const float rows_cost = caution * options * (row_cost + planes * read_cost(row_bytes));
    if (tuning_.eager) return row_bytes <= max_table_bytes && size.options() % 2 == 0 ? full : lean;

    const bool with_rows = size.fits_registers() || (row_bytes <= max_table_bytes &&
                                                     expected_moves * (lean.move_cost - full.move_cost) > rows_cost);
    Plan best = with_rows ? full : lean;
    best.build_cost = lean_cost + (with_rows ? rows_cost : 0);
    const float saving = expected_moves * (move_cost - best.move_cost);
    if (best.move_cost > 0.75F * move_cost || saving < best.build_cost) return std::nullopt;
    return best;
}

}  // namespace dlx::detail
