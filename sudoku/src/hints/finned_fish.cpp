#include "hints/finned_fish.hpp"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "hints/wording.hpp"

namespace dlx::sudoku::hinting {
namespace {

class FinnedFishSearch {
public:
    FinnedFishSearch(const Matrix& matrix, std::size_t size)
        : matrix_(matrix), size_(size), is_seen_(matrix.option_count()) {}

    std::optional<Step> run() {
        for (int digit = 1; digit <= matrix_.digit_count(); ++digit) {
            gather_houses(digit);
            for (Cell cell = 0; cell < matrix_.cell_count(); ++cell) {
                target_ = matrix_.option_of({cell, static_cast<Digit>(digit)});
                if (matrix_.is_open(target_) && refutes_target()) return step();
            }
        }
        return std::nullopt;
    }

private:
    struct House {
        Item item;
        std::size_t layer;
        std::vector<Option> places;
    };

    void gather_houses(int digit) {
        houses_.clear();
        for (std::size_t layer = Matrix::row_layer; layer < matrix_.layer_count(); ++layer) {
            for (const Item item : matrix_.primary_items(layer)) {
                if (matrix_.digit_of(item) != digit || matrix_.is_covered(item)) continue;
                houses_.push_back({item, layer, matrix_.live_options(item)});
            }
        }
    }

    bool refutes_target() {
        matrix_.for_each_rival(target_, [&](Option rival) { is_seen_[index(rival)] = 1; });
        const std::size_t last = size_ == 1   ? Matrix::row_layer
                                 : size_ == 2 ? matrix_.layer_count() - 1
                                              : Matrix::column_layer;
        for (cover_layer_ = Matrix::row_layer; cover_layer_ <= last; ++cover_layer_) {
            if (grow(0)) return true;
        }
        matrix_.for_each_rival(target_, [&](Option rival) { is_seen_[index(rival)] = 0; });
        return false;
    }

    bool grow(std::size_t first) {
        if (bases_.size() == size_) return true;
        const std::size_t covers = covers_.size();
        for (std::size_t at = first; at < houses_.size(); ++at) {
            const House& house = houses_[at];
            if (size_ > 2 && (house.layer == cover_layer_ || !Matrix::is_line(house.layer))) continue;
            if (add_covers_of(house)) {
                bases_.push_back(&house);
                if (grow(at + 1)) return true;
                bases_.pop_back();
            }
            covers_.resize(covers);
        }
        return false;
    }

    bool add_covers_of(const House& house) {
        for (const Option place : house.places) {
            if (is_seen_[index(place)] != 0) continue;
            const auto shares = [&](const House* base) { return matrix_.item_of(place, base->layer) == base->item; };
            if (place == target_ || std::ranges::any_of(bases_, shares)) return false;
            const Item cover = matrix_.item_of(place, cover_layer_);
            if (std::ranges::find(covers_, cover) != covers_.end()) continue;
            if (cover == Matrix::no_item || covers_.size() + 1 == size_) return false;
            covers_.push_back(cover);
        }
        return true;
    }

    [[nodiscard]] Step step() const {
        Step step{{.covers = covers_}};
        std::vector<Option> outside;
        for (const House* base : bases_) {
            step.pattern.bases.push_back(base->item);
            for (const Option place : base->places) {
                if (is_seen_[index(place)] != 0 && std::ranges::count(outside, place) == 0) outside.push_back(place);
            }
        }
        step.pattern.removed = matrix_.common_rivals(outside);
        const Words words(matrix_);
        step.reason = "in " + words.groups(step.pattern.bases) + ", ";
        if (size_ == 1) {
            step.reason += words.one_of(outside);
        } else if (!describe_as_fish(step, outside)) {
            const bool has_box = std::ranges::count(bases_, Matrix::box_layer, &House::layer) == 1;
            if (size_ == 2)
                step.name = has_box && Matrix::is_line(cover_layer_) ? "empty rectangle" : "grouped turbot fish";
            step.reason += words.digit(matrix_.digit_of(target_)) + " cannot lie wholly within " +
                           words.groups(covers_) + ", so " + words.one_of(outside);
        }
        return step;
    }

    /// The target's own line is the last cover, and what lies outside that too is the fin.
    bool describe_as_fish(Step& step, std::vector<Option> fin) const {
        const auto crosses = [&](const House* base) {
            return Matrix::is_line(base->layer) && base->layer != cover_layer_;
        };
        if (!Matrix::is_line(cover_layer_) || !std::ranges::all_of(bases_, crosses)) return false;
        const Item last = matrix_.item_of(target_, cover_layer_);
        std::erase_if(fin, [&](Option place) { return matrix_.item_of(place, cover_layer_) == last; });
        if (fin.empty() || last == Matrix::no_item) return false;
        step.pattern.covers.push_back(last);
        const Words words(matrix_);
        step.reason += words.digit(matrix_.digit_of(target_)) + " lies within " + words.groups(step.pattern.covers) +
                       " unless it is in the fin " + words.cells_of(fin, "or");
        return true;
    }

    const Matrix& matrix_;
    std::size_t size_;
    std::vector<House> houses_;
    Option target_{};
    std::vector<std::uint8_t> is_seen_;  // By the target.
    std::size_t cover_layer_ = 0;
    std::vector<const House*> bases_;
    std::vector<Item> covers_;
};

}  // namespace

std::optional<Step> find_finned_fish(const Matrix& matrix, std::size_t size) {
    return FinnedFishSearch(matrix, size).run();
}

}  // namespace dlx::sudoku::hinting
