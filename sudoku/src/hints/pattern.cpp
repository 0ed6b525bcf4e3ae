#include "hints/pattern.hpp"

#include <algorithm>
#include <utility>

namespace dlx::sudoku::hinting {
namespace {

bool is_among(const std::vector<Item>& items, Item item) { return std::ranges::find(items, item) != items.end(); }

/// Grows a pattern from its least base, by bases that share a cover with it. One that fell apart would be two smaller
/// ones.
class PatternSearch {
public:
    PatternSearch(const Matrix& matrix, PatternKind kind)
        : matrix_(matrix),
          base_layer_(kind.base_layer),
          cover_layer_(kind.cover_layer),
          size_(kind.size),
          is_direct_(kind.is_direct) {}

    std::optional<Pattern> run() {
        for (const Item base : matrix_.primary_items(base_layer_)) {
            least_base_ = base;
            if (!matrix_.is_covered(base) && try_with(base)) return std::move(pattern_);
        }
        return std::nullopt;
    }

    std::optional<Pattern> run_from(Item base) {
        if (!try_with(base)) return std::nullopt;
        return std::move(pattern_);
    }

private:
    bool try_with(Item base) {
        const std::size_t covers = pattern_.covers.size();
        pattern_.bases.push_back(base);
        if (add_covers_of(base) && (pattern_.bases.size() == size_ ? removes_something() : grow())) return true;
        pattern_.bases.pop_back();
        pattern_.covers.resize(covers);
        return false;
    }

    bool add_covers_of(Item base) {
        for (const Option option : matrix_.options(base)) {
            if (!matrix_.is_live(option)) continue;
            const Item cover = matrix_.item_of(option, cover_layer_);
            if (is_among(pattern_.covers, cover)) continue;
            if (cover == Matrix::no_item || pattern_.covers.size() == size_) return false;
            pattern_.covers.push_back(cover);
        }
        return true;
    }

    bool grow() {
        // NOLINTNEXTLINE(modernize-loop-convert): the covers grow meanwhile, and may move.
        for (std::size_t at = 0, covers = pattern_.covers.size(); at < covers; ++at) {
            for (const Option option : matrix_.options(pattern_.covers[at])) {
                if (!matrix_.is_live(option)) continue;
                const Item base = matrix_.item_of(option, base_layer_);
                if (base == Matrix::no_item || base < least_base_ || !matrix_.is_primary(base)) continue;
                if (!is_among(pattern_.bases, base) && try_with(base)) return true;
            }
        }
        return false;
    }

    bool removes_something() {
        if (pattern_.covers.size() != size_) return false;
        for (const Item cover : pattern_.covers) {
            for (const Option option : matrix_.options(cover)) {
                if (matrix_.is_live(option) && !is_among(pattern_.bases, matrix_.item_of(option, base_layer_))) {
                    pattern_.removed.push_back(option);
                }
            }
        }
        return is_direct_ ? leaves_a_single() : !pattern_.removed.empty();
    }

    bool leaves_a_single() {
        const std::vector<Option> removed = std::exchange(pattern_.removed, {});
        for (const Option option : removed) {
            const Item item = matrix_.item_of(option, base_layer_);
            if (item == Matrix::no_item || !matrix_.is_primary(item)) continue;
            std::vector<Option> left = matrix_.live_options(item);
            std::erase_if(left, [&](Option other) { return std::ranges::count(removed, other) != 0; });
            if (left.size() == 1) pattern_.placed = left.front();
        }
        return pattern_.placed.has_value();
    }

    const Matrix& matrix_;
    std::size_t base_layer_;
    std::size_t cover_layer_;
    std::size_t size_;
    bool is_direct_;
    Item least_base_{0};
    Pattern pattern_;
};

}  // namespace

std::optional<Pattern> find_single(const Matrix& matrix, std::size_t layer) {
    for (const Item base : matrix.primary_items(layer)) {
        if (matrix.live_count(base) != 1 || matrix.is_covered(base)) continue;
        const auto is_live = [&](Option option) { return matrix.is_live(option); };
        return Pattern{.bases = {base}, .placed = *std::ranges::find_if(matrix.options(base), is_live)};
    }
    return std::nullopt;
}

std::optional<Pattern> find_pattern(const Matrix& matrix, PatternKind kind) {
    return PatternSearch(matrix, kind).run();
}

std::optional<Pattern> find_pattern_with(Item base, const Matrix& matrix, PatternKind kind) {
    return PatternSearch(matrix, kind).run_from(base);
}

}  // namespace dlx::sudoku::hinting
