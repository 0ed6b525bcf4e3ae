#include "model/groups.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace dlx::modelling {

Groups::Groups(std::vector<Vars> groups, const Domains& domains) : groups_(std::move(groups)) {
    for (Vars& group : groups_) std::ranges::sort(group);
    groups_of_ = {domains.size(), [&](auto add) {
                      for (std::uint32_t group = 0; group < groups_.size(); ++group) {
                          for (const Var var : groups_[group]) add(var, group);
                      }
                  }};
    peers_ = {domains.size(), [&](auto add) {
                  Vars last_peer_of(domains.size(), UINT32_MAX);
                  for (Var var = 0; var < domains.size(); ++var) {
                      last_peer_of[var] = var;
                      for (const std::uint32_t group : groups_of_[var]) {
                          for (const Var peer : groups_[group]) {
                              if (std::exchange(last_peer_of[peer], var) != var) add(var, peer);
                          }
                      }
                  }
              }};
}

bool Groups::are_peers(Var one, Var other) const { return std::ranges::count(peers(one), other) > 0; }

std::vector<Vars> Groups::parts_of(Vars vars) const {
    std::ranges::sort(vars);
    std::vector<Vars> parts;
    for (Vars common; !vars.empty(); vars.swap(common)) {
        Vars& largest = parts.emplace_back(1, vars.front());
        for (std::size_t at = 0; at + largest.size() < vars.size(); ++at) {
            for (const std::uint32_t group : groups_of_[vars[at]]) {
                common.clear();
                std::ranges::set_intersection(vars, groups_[group], std::back_inserter(common));
                if (common.size() > largest.size()) largest = common;
            }
        }
        common.clear();
        std::ranges::set_difference(vars, largest, std::back_inserter(common));
    }
    return parts;
}

bool Groups::are_different(const Vars& vars) const {
    if (vars.size() < 2) return true;
    const Vars part = sorted_set(vars);
    return part.size() == vars.size() && std::ranges::any_of(groups_of_[part.front()], [&](std::uint32_t group) {
               return std::ranges::includes(groups_[group], part);
           });
}

std::vector<std::vector<Vars>> Groups::layers(const Domains& domains) const {
    std::vector<std::vector<Vars>> layers;
    std::vector<std::size_t> last_layer(domains.size());
    for (const Vars& group : groups_) {
        if (group.empty() || std::popcount(union_of(group, domains)) != std::ssize(group)) continue;
        if (std::ranges::any_of(group, [&](Var var) { return last_layer[var] == layers.size(); }))
            layers.emplace_back();
        for (const Var var : group) last_layer[var] = layers.size();
        layers.back().push_back(group);
    }
    return layers;
}

}  // namespace dlx::modelling
