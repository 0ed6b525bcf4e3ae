#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "dlx/search.hpp"

namespace dlx::detail {

/// The latest solutions that techniques have found for the whole problem. Whichever worker's task holds one is steered
/// to it, so only the search ever hands a solution over, and none comes twice.
class Hints {
public:
    struct List {
        std::vector<std::shared_ptr<const Solution>> solutions;
        /// Whether the problem is known to have no others.
        bool is_complete = false;
    };

    void add(Solution solution) {
        const std::scoped_lock lock(mutex_);
        auto& kept = list_.solutions;
        if (list_.is_complete || std::ranges::any_of(kept, [&](const auto& known) { return *known == solution; }))
            return;
        kept.push_back(std::make_shared<const Solution>(std::move(solution)));
        if (kept.size() > most_kept) {
            kept.erase(kept.begin());
            has_forgotten_ = true;
        }
        ++version_;
    }

    /// Notes that every solution has been added.
    void close() {
        const std::scoped_lock lock(mutex_);
        list_.is_complete = !has_forgotten_;
        ++version_;
    }

    /// It is 0 at first, and rises with each change.
    [[nodiscard]] std::uint64_t version() const { return version_; }
    [[nodiscard]] List list() const {
        const std::scoped_lock lock(mutex_);
        return list_;
    }

private:
    static constexpr std::size_t most_kept = 32;

    mutable std::mutex mutex_;
    List list_;
    bool has_forgotten_ = false;
    std::atomic<std::uint64_t> version_ = 0;
};

}  // namespace dlx::detail
