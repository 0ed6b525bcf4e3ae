#pragma once

#include <cstdint>
#include <vector>

#include "techniques/arguments/finder.hpp"
#include "techniques/arguments/peeling.hpp"

namespace dlx::arguments {

/// An argument modulo any number is one modulo each of its multiples, so a single run with this tries all its divisors.
inline constexpr std::uint32_t common_modulus = 64 * 27 * 25 * 7 * 11 * 13;

/// Finds an argument modulo a divisor of `common_modulus`, or shows that there is none.
///
/// It keeps generators of all the values of the parameters under which some columns sum to 0. It takes one whose total
/// is not 0, and looks for a column that does not sum to 0 under it, to add to those. So most columns are only summed.
class Elimination final : public Finder {
public:
    /// The peeling must outlive it, and is finished first if need be.
    Elimination(Peeling& peeling, std::uint32_t modulus)
        : peeling_(peeling), system_(peeling.system()), modulus_(modulus) {}

private:
    /// A residue for each parameter. A generator ends with one more: the total that the rows need.
    using Residues = std::vector<std::uint32_t>;

    Ticks work() override;
    void start();
    void choose_candidate();
    void scan();
    Residues in_parameters(Residues of_rows);
    void impose(const Residues& constraint);
    void subtract(Residues& target, std::uint32_t times, const Residues& source);

    Peeling& peeling_;
    const System& system_;
    std::uint32_t modulus_;
    std::vector<Residues> generators_;
    Numbers candidate_;
    bool started_ = false;
    std::uint32_t next_column_ = 0;
    std::uint32_t passed_ = 0;  // The columns before that one, in a ring, which sum to 0 under the candidate.
    Ticks ticks_ = 0;           // Of this step.
};

}  // namespace dlx::arguments
