#include "model/techniques.hpp"
#include "questions/model/model_job.hpp"
#include "questions/questions.hpp"

namespace dlx {
namespace {

/// Those that have no witness, and that propagation alone does not rule out.
std::vector<Option> open_values(const modelling::Prepared& model, const std::vector<bool>& is_viable) {
    const modelling::Domains& domains = model.record.domains;
    modelling::Network network(domains, model.groups, model.conditions);
    std::vector<Option> open;
    if (!network.start()) return open;
    for (modelling::Var var = 0; var < domains.size(); ++var) {
        for (std::size_t rank = 0; rank < domains[var].size(); ++rank) {
            const Option option = model.option_at(var, rank);
            if (!is_viable[index(option)] && network.has(var, domains[var].bit_at(rank))) open.push_back(option);
        }
    }
    return open;
}

}  // namespace

ValuesResult viable(const Model& model, const Settings& settings) {
    // A puzzle seldom has as many solutions, and then one search that lists them beats one for each value.
    constexpr std::uint64_t most_listed = 8;
    detail::check_whole_search(settings);
    const Budget budget(settings);
    const modelling::Prepared prepared(model.record());
    std::vector<bool> is_viable(prepared.starts.back());
    std::uint64_t listed = 0;
    const auto witness = [&](std::span<const Value> values) {
        for (const Option option : prepared.encode(values)) is_viable[index(option)] = true;
        return ++listed == most_listed ? Next::stop : Next::more;
    };
    const CountResult listing = for_each(prepared, witness, budget.limit(settings));
    budget.charge(listing.statistics);

    OptionsResult rest{listing.status, {}, {}, {}};
    if (listed == most_listed || listing.status == Status::stopped) rest.undecided = open_values(prepared, is_viable);
    if (listed == most_listed && !rest.undecided.empty()) {
        const auto make = settings.engine == Engine::automatic ? modelling::model_oracle : modelling::mask_restarts;
        rest = detail::viable_by(make(prepared, settings.seed), prepared.skeleton(), rest.undecided,
                                 budget.limit(settings));
        budget.charge(rest.statistics);
    }

    ValuesResult result{rest.status, {}, {}, budget.statistics()};
    result.values.resize(model.variable_count());
    result.undecided.resize(model.variable_count());
    for (const Option option : rest.options) is_viable[index(option)] = true;
    for (std::uint32_t option = 0; option < is_viable.size(); ++option) {
        if (is_viable[option])
            result.values[prepared.var_of(Option{option})].push_back(prepared.value_of(Option{option}));
    }
    for (const Option option : rest.undecided)
        result.undecided[prepared.var_of(option)].push_back(prepared.value_of(option));
    return result;
}

}  // namespace dlx
