#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "common/budget.hpp"
#include "dlx/problem.hpp"
#include "symmetry/group.hpp"

namespace dlx::detail {

/// Picks one solution of each class under a group of options, and tells early where none of those lies.
///
/// The group's orbits are ranked. The representative meets an orbit of as low a rank as any solution of its class does,
/// and holds that orbit's least option. Among those that do, the same holds for the rest of its options and the
/// stabiliser of that one, and so on. When the group moves none of the rest, the least list of options wins.
///
/// Stored shards and checkpoints depend on this choice. It rests on the group, and not on its generators.
class Representatives {
public:
    using IsLive = std::function<bool(Option)>;

    /// Where a node stands.
    struct Standing {
        bool is_hopeless = false;
        /// Live options that no representative below it holds.
        std::vector<Option> useless = {};
        /// The option on which the next step of the definition turns; nothing once the group moves none that is left.
        std::optional<Option> pivot = {};
    };

    /// A call that takes very long throws `Budget::Expired` if the budget has.
    Representatives(const Problem& problem, Group group, const Budget& budget);

    /// Follows the definition as far as a node decides it.
    Standing follow(std::span<const Option> chosen, const IsLive& is_live);
    /// After that, for the same options: whether a symmetry maps them onto ones that beat all their completions. It
    /// says no after about so much work.
    bool is_beaten(std::span<const Option> chosen, std::uint64_t most_work);
    /// For a solution below the node that was followed last, if that had no pivot: how many symmetries keep it, if it
    /// is a representative.
    std::optional<Count> symmetries_of(std::span<const Option> solution);

    /// In steps of about a nanosecond.
    [[nodiscard]] std::uint64_t work() const { return work_; }

private:
    static constexpr std::uint32_t fixed = ~0U;
    using Points = std::vector<std::uint32_t>;

    /// One step of the definition.
    struct Stage {
        explicit Stage(Group its_group) : group(std::move(its_group)), forest(group.degree()) {}

        Group group;
        SchreierForest forest;
        /// The orbits that have several options, by rank, and by option that rank or `fixed`.
        std::vector<Points> orbits;
        Points ranks;
        /// The lowest rank that the node may yet meet, and that from which the next stage was made.
        std::uint32_t rank = fixed, rank_of_next = fixed;
    };
    enum class Image { better, same, worse };

    void add_stage(Group group);
    void rank_orbits(Stage& stage);
    [[nodiscard]] static std::uint32_t lowest_rank(const Stage& stage, const Points& points);
    std::optional<Count> compare_with_images(std::span<const Option> chosen);
    Image compare_from(std::size_t level, std::uint32_t point);
    Image compare(std::size_t level);
    Budget& patience();

    std::vector<Points> options_of_;  // By primary item.
    Budget budget_, no_limit_{Limits{}};
    std::vector<Stage> stages_;
    std::size_t last_ = 0;  // The stage at which `follow` ended.

    std::vector<Points> rests_;  // By stage: an image of the options, without those that the stages before took.
    Points own_rest_;            // The last of those for the options themselves, in ascending order.
    bool is_solution_ = false;
    std::uint64_t work_ = 0, work_before_ = 0, most_work_ = 0;
};

}  // namespace dlx::detail
