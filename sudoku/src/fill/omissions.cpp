#include "fill/omissions.hpp"

#include <algorithm>
#include <vector>

namespace dlx::sudoku::filling {
namespace {

/// By stack and band: how many digits the box must go without.
std::vector<int> quotas_of(std::span<const Stack> stacks) {
    std::vector<int> quotas(stacks[0].side);
    for (int first = 0; const Stack& stack : stacks) {
        for (int along = 0; along < stack.side; ++along) {
            int empty = 0;
            for (int across = 0; across < stack.width; ++across) {
                quotas[first + across] += stack.box_lacks[stack.slot(along, across)];
                empty += stack.is_empty[stack.slot(along, across)];
            }
            quotas[first + along / stack.height] -= empty;
        }
        first += stack.width;
    }
    return quotas;
}

/// Laid out like `Stack::box_lacks`: how many rows of the band lack the digit.
std::vector<int> rows_lacking(const Grid& grid, const Stack& layout) {
    std::vector<int> lacking(layout.slot_count(), layout.height);
    std::vector<int> last_row(grid.side() + 1, -1);
    for (int row = 0; row < grid.side(); ++row) {
        for (const Digit digit : grid.cells().subspan(grid.shape().cell(row, 0), grid.side())) {
            if (digit == 0 || last_row[digit] == row) continue;
            last_row[digit] = row;
            --lacking[layout.slot(digit - 1, row / layout.height)];
        }
    }
    return lacking;
}

/// Omits one digit from boxes where a band and a stack with a surplus cross, those with the largest quota first.
void omit(int digit, std::span<Stack> stacks, std::span<const int> lacking_rows, std::vector<int>& quotas) {
    const int bands = stacks[0].width;
    const int first = stacks[0].slot(digit, 0);
    std::vector<int> band_surplus(bands);
    std::vector<int> stack_surplus(stacks.size());
    for (int band = 0; band < bands; ++band) band_surplus[band] = -lacking_rows[first + band];
    for (std::size_t stack = 0; stack < stacks.size(); ++stack) {
        for (int across = 0; across < bands; ++across) {
            band_surplus[across] += stacks[stack].box_lacks[first + across];
            stack_surplus[stack] +=
                stacks[stack].box_lacks[first + across] - stacks[stack].column_lacks[first + across];
        }
    }
    const auto is_free = [&](int stack, int band) {
        return stack_surplus[stack] > 0 && band_surplus[band] > 0 && stacks[stack].box_lacks[first + band] != 0 &&
               quotas[stack * bands + band] > 0;
    };
    std::vector<int> boxes;
    for (int stack = 0; stack < std::ssize(stacks); ++stack) {
        for (int band = 0; band < bands; ++band) {
            if (is_free(stack, band)) boxes.push_back(stack * bands + band);
        }
    }
    std::ranges::stable_sort(boxes, [&](int one, int other) { return quotas[one] > quotas[other]; });
    for (const int box : boxes) {
        const int stack = box / bands;
        const int band = box % bands;
        if (!is_free(stack, band)) continue;
        stacks[stack].box_lacks[first + band] = 0;
        --stack_surplus[stack];
        --band_surplus[band];
        --quotas[box];
    }
}

}  // namespace

void choose_omissions(const Grid& grid, std::span<Stack> stacks) {
    std::vector<int> quotas = quotas_of(stacks);
    if (std::ranges::max(quotas) == 0) return;
    const std::vector<int> lacking_rows = rows_lacking(grid, stacks[0]);
    for (int digit = 0; digit < grid.side(); ++digit) omit(digit, stacks, lacking_rows, quotas);
}

}  // namespace dlx::sudoku::filling
