#include "techniques/arguments/sizes.hpp"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace dlx::arguments {

std::optional<Argument> argument_from_sizes(const Problem& problem, const detail::Residual& residual) {
    Argument argument;
    std::vector<bool> counted(problem.item_count());
    std::uint64_t needed = 0;
    for (const auto [item, need, room] : residual.items) {
        if (need != room) continue;
        argument.terms.push_back({item, 1});
        counted[index(item)] = true;
        needed += need;
    }
    for (const Option option : residual.options) {
        const std::int64_t size =
            std::ranges::count_if(problem.uses(option), [&](Use use) { return counted[index(use.item)]; });
        if (size == argument.modulus) continue;
        argument.modulus = std::gcd(argument.modulus, size);
        if (argument.modulus != 0 && needed % argument.modulus == 0) return std::nullopt;
    }
    return argument.modulus == 0 ? std::nullopt : std::optional(argument);
}

}  // namespace dlx::arguments
