// The one place where work is shared among techniques.

#include <algorithm>
#include <limits>
#include <mutex>
#include <new>
#include <utility>

#include "common/random.hpp"
#include "dlx/technique.hpp"

namespace dlx {
namespace {

/// What each fruitless turn divides a fading share by.
constexpr double fading = 1.2;
/// Or a technique that claims to do no work would take every turn.
constexpr Ticks cheapest_turn = 1000;

class Lent final : public Technique {
public:
    explicit Lent(Technique& technique) : technique_(technique) {}
    Outcome advance(Ticks ticks) override { return technique_.advance(ticks); }

private:
    Technique& technique_;
};

}  // namespace

TechniqueKind lend(Technique& technique, Quota quota) {
    return {[&technique](std::uint64_t /*seed*/) { return std::make_unique<Lent>(technique); }, quota};
}

struct Schedule::Members {
    struct Member {
        TechniqueKind kind;
        std::uint64_t seed;
        double share;
        /// Its work so far, over its share.
        double pass;
        std::unique_ptr<Technique> technique = {};
        bool is_free = true;

        void charge(Ticks spent, bool is_promising) {
            const Quota& quota = kind.quota;
            if (quota.least_share > 0) share = is_promising ? quota.share : std::max(quota.least_share, share / fading);
            pass += static_cast<double>(spent) / share;
        }

        Outcome take_turn(std::unique_ptr<Technique>& held, Ticks ticks) const try {
            if (!held) held = kind.make(seed);
            return held ? held->advance(ticks) : Outcome{.kind = Outcome::given_up, .spent = 0};
        } catch (const std::bad_alloc&) {
            return {Outcome::given_up};  // The others may well have room to finish without it.
        }
    };

    [[nodiscard]] Member* next() {
        const auto first = std::ranges::min_element(
            all, {}, [](const Member& member) { return std::pair(!member.is_free, member.pass); });
        return is_dismissed || first == all.end() || !first->is_free ? nullptr : &*first;
    }

    std::mutex mutex;
    std::vector<Member> all;
    bool is_dismissed = false;
};

Schedule::Schedule(std::vector<TechniqueKind> kinds, std::uint64_t seed) : members_(std::make_unique<Members>()) {
    Random random(seed);
    for (TechniqueKind& kind : kinds) {
        const Quota quota = kind.quota;
        if (!kind.make || !(quota.share > 0)) throw Error("a technique needs a way to make it, and a share above 0");
        // A share that is earned by finds starts no higher than the search's.
        const double share = quota.least_share > 0 ? std::min(quota.share, 1.0) : quota.share;
        members_->all.push_back({std::move(kind), random.next(), share, static_cast<double>(quota.start)});
    }
}

Schedule::~Schedule() = default;

Ticks Schedule::give_turn(Ticks ticks, const Receiver& receive) {
    std::unique_lock lock(members_->mutex);
    auto* const member = members_->next();
    if (member == nullptr) return 0;
    // One that ends, or throws, is never free again.
    member->is_free = false;
    std::unique_ptr<Technique> technique = std::move(member->technique);
    lock.unlock();

    Outcome outcome = member->take_turn(technique, ticks);
    const Ticks spent = std::max<Ticks>(outcome.spent.value_or(ticks), std::clamp<Ticks>(ticks, 1, cheapest_turn));
    const Outcome::Kind kind = outcome.kind;
    receive(outcome);

    lock.lock();
    if (kind == Outcome::refuted || kind == Outcome::given_up || members_->is_dismissed) return spent;
    member->charge(spent, kind == Outcome::solved || outcome.is_promising);
    member->technique = std::move(technique);
    member->is_free = true;
    return spent;
}

double Schedule::next_due() const {
    const std::scoped_lock lock(members_->mutex);
    const auto* const member = members_->next();
    return member != nullptr ? member->pass : std::numeric_limits<double>::infinity();
}

void Schedule::dismiss() {
    const std::scoped_lock lock(members_->mutex);
    members_->is_dismissed = true;
    for (auto& member : members_->all) member.technique.reset();
}

}  // namespace dlx
