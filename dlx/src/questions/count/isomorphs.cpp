#include "questions/count/isomorphs.hpp"

#include <algorithm>

#include "common/random.hpp"
#include "symmetry/orbital_branching.hpp"

namespace dlx::detail {
namespace {

// A move takes about as long as this many steps of a labelling.
constexpr float work_per_move = 8;
// So many steps count as one node toward a limit on work.
constexpr std::uint64_t work_per_node = 1000;
constexpr std::uint64_t labelling_slice = 100'000;

// The survey may take this share of the effort. Where the search looks long, it gets some of that in advance.
constexpr float survey_share = 0.03F;
constexpr float most_advance = 1e7F;
constexpr int most_probes = 6;
// Forms get this many such advances, for nodes whose effort is not yet known.
constexpr std::uint64_t blind_advances = 3;

// Assuming that a form saves at least these parts of its subtree spends about as much on finding out whether it does.
constexpr float least_saving_in_sweep = 0.2F;
constexpr float least_saving = 0.004F;
constexpr float fading = 0.999F;
constexpr float forms_on_trust = 800;
// In the tests, every node down to here gets a form.
constexpr std::size_t eager_depth = 5;

// Knuth's estimate of the moves below the node, from one random path. It stops once that is `enough`.
float probe(State& state, Random& random, float enough) {
    std::vector<Step> steps;
    float estimate = 0;
    std::size_t depth = 0;
    for (float width = 1; estimate < enough && !state.solved(); ++depth) {
        steps.clear();
        state.offer(steps);
        width *= static_cast<float>(steps.size());
        const std::uint64_t before = state.moves();
        const bool viable = state.apply(steps[random.below(steps.size())]);
        estimate += width * static_cast<float>(state.moves() - before);
        if (!viable) break;
    }
    for (; depth > 0; --depth) state.undo();
    return estimate;
}

std::uint64_t advance_for_survey(State& state) {
    constexpr float share_of_estimate = 0.25F;
    const float enough = most_advance / share_of_estimate / work_per_move;
    Random random(0);
    float sum = 0;
    for (int probes = 0; probes < most_probes && sum < most_probes * enough; ++probes) {
        sum += probe(state, random, most_probes * enough);
    }
    return static_cast<std::uint64_t>(most_advance * std::min(1.0F, sum / most_probes / enough));
}

}  // namespace

Isomorphs::Isomorphs(const Root& root, Survey& survey) : root_(root), survey_(survey), drawing_(root.problem) {}

bool Isomorphs::examine(Tree& tree, float expected) {
    if (stage_ == Stage::labelling) return label(tree, expected);
    if (!charge_last_form(tree)) return false;
    forms_.clear();
    count_.reset();
    has_group_ = false;
    if (plan_ == nullptr && !survey(tree)) return false;
    if (plan_ == nullptr) return true;
    locate(tree);
    if (!form_may_pay(tree, expected)) return true;
    residual_ = tree.state().residual();
    labelling_.start(drawing_.draw(residual_), Labelling::Wanted::canonical_form);
    most_work_ = 4 * plan_->work + static_cast<std::uint64_t>(expected * work_per_move);
    return label(tree, expected);
}

// In slices, so that a limit on work is met exactly, and only at the next node, so that every run gets past one.
bool Isomorphs::charge_last_form(Tree& tree) {
    const std::uint64_t nodes = std::min(uncharged_, tree.slice_left());
    tree.charge_nodes(nodes);
    uncharged_ -= nodes;
    stage_ = uncharged_ > 0 ? Stage::charging : Stage::idle;
    return !under_way();
}

// False if it should go on after a pause.
bool Isomorphs::survey(Tree& tree) {
    if (!advance_) advance_ = root_.tuning.eager ? most_advance : advance_for_survey(tree.state());
    const auto earned = static_cast<std::uint64_t>(survey_share * work_per_move * static_cast<float>(tree.effort()));
    // It is not worth a pause to spend less than a slice.
    const bool worked = survey_.advance(*advance_ + earned - earned % labelling_slice, labelling_slice) > 0;
    plan_ = survey_.plan();
    stage_ = worked && plan_ == nullptr ? Stage::surveying : Stage::idle;
    if (plan_ != nullptr) {
        records_.resize(plan_->sweep.size() + Tree::size_classes);
        effort_per_option_ =
            static_cast<float>(plan_->work) / work_per_move / static_cast<float>(root_.residual.options.size());
    }
    return stage_ == Stage::idle;
}

void Isomorphs::locate(Tree& tree) {
    place_ = static_cast<std::uint32_t>(plan_->sweep.size());
    if (place_ > 0) {
        tree.state().for_each_open_item(
            [&](Item item, auto) { place_ = std::min(place_, plan_->places[index(item)]); });
    }
    record_ = &records_[is_in_sweep() ? place_ : place_ + tree.size_class()];
}

float Isomorphs::cost_of_form(Tree& tree) const {
    if (record_->forms > 0) return record_->effort / record_->forms;
    return effort_per_option_ * static_cast<float>(tree.state().live_count());
}

bool Isomorphs::form_may_pay(Tree& tree, float expected) const {
    if (root_.tuning.eager && tree.depth() <= eager_depth) return true;
    const bool follows_symmetry = plan_->is_symmetric && tree.depth() < promising_.size() && promising_[tree.depth()];
    const bool is_promising = is_in_sweep() || follows_symmetry;
    if (expected == 0) return is_promising && blind_work_ <= blind_advances * *advance_ + tree.effort();
    // Hits come only once many residuals are known, so a waist is trusted for a while.
    const bool is_trusted = is_in_sweep() && plan_->waists[place_] && record_->forms < forms_on_trust;
    const float saving = is_trusted ? 1 : record_->subtrees_saved / (record_->forms + 1);
    return expected * std::max(saving, is_promising ? least_saving_in_sweep : least_saving) >= cost_of_form(tree);
}

// Any leaf of the labelling identifies the residual, so a familiar one is often recalled before the best leaf is found.
bool Isomorphs::label(Tree& tree, float expected) {
    const std::uint64_t limit = std::min(most_work_, labelling_.work() + labelling_slice);
    while (!has_group_ && !count_ && labelling_.work() < limit) {
        has_group_ = labelling_.advance(limit);
        if (forms_.size() == labelling_.certificates().size()) continue;
        const auto [low, high] = labelling_.certificates().back();
        count_ = plan_->counts.find({low, high});
        if (!count_) forms_.push_back({low, high});
    }
    stage_ = has_group_ || count_ || limit == most_work_ || labelling_.is_bulky() ? Stage::idle : Stage::labelling;
    if (under_way()) return false;

    const float effort = static_cast<float>(labelling_.work()) / work_per_move;
    if (count_) remember(forms_, *count_, static_cast<std::uint64_t>(effort));
    tree.charge_effort(static_cast<std::uint64_t>(effort));
    uncharged_ = labelling_.work() / work_per_node;
    tree.pause_soon();
    blind_work_ += expected == 0 ? labelling_.work() : 0;
    record_->forms = fading * record_->forms + 1;
    record_->effort = fading * record_->effort + effort;
    record_->subtrees_saved = fading * record_->subtrees_saved + (count_ ? 1 : 0);
    effort_per_option_ += (effort / static_cast<float>(residual_.options.size()) - effort_per_option_) / 8;
    return true;
}

void Isomorphs::remember(std::span<const Key> forms, const Count& count, std::uint64_t effort) {
    // These are dear, so the table is kept emptier than it would be.
    constexpr std::size_t room_per_form = 4;
    for (const Key form : forms) plan_->counts.store(form, count, effort);
    plan_->counts.note_stores(room_per_form * forms.size(), true);
}

std::vector<Weight> Isomorphs::branch(Tree& tree, float expected, bool remembering_pays) {
    if (plan_ == nullptr) return {};
    const bool sweeps = is_in_sweep() && (has_group_ || remembering_pays || expected >= cost_of_form(tree));
    if (sweeps) tree.branch_on(plan_->sweep[place_]);
    const bool is_symmetric = has_group_ && !labelling_.generators().empty();
    promising_.resize(tree.depth() + 1);
    promising_.push_back(sweeps || is_symmetric);
    if (!is_symmetric) return {};
    if (!sweeps) tree.branch();
    return merge_branches(tree, !sweeps);
}

// Options of one orbit lie in equally many solutions, whether or not the symmetry between them keeps the item.
std::vector<Weight> Isomorphs::merge_branches(Tree& tree, bool may_change_item) {
    const std::vector<Option>& options = residual_.options;
    Orbits orbits(options.size(), labelling_.generators());
    std::vector<Weight> weights;
    const auto weigh = [&] {
        weights.clear();
        std::vector<std::uint32_t> places(options.size(), ~0U);
        for (const Step step : tree.offered()) {
            const auto vertex = static_cast<Vertex>(std::ranges::lower_bound(options, step.option()) - options.begin());
            std::uint32_t& place = places[orbits.least(vertex)];
            if (place == ~0U) place = weights.size(), weights.push_back({step.option(), 0});
            ++weights[place].branches;
        }
    };
    const auto is_exact = [&] { return tree.offered().back().takes(); };
    weigh();
    const std::size_t to_beat = is_exact() ? weights.size() : tree.offered().size();
    if (const auto item = may_change_item ? item_with_fewest_orbits(drawing_.graph(), orbits, to_beat) : std::nullopt) {
        tree.withdraw_branches(0);
        tree.branch_on(residual_.items[*item - options.size()].item);
        weigh();
    }
    if (!is_exact()) return {};
    record_->subtrees_saved += 1 - static_cast<float>(weights.size()) / static_cast<float>(tree.offered().size());
    std::ranges::transform(weights, tree.offered().begin(), [](Weight weight) { return Step::take(weight.option); });
    tree.withdraw_branches(weights.size());
    std::erase_if(weights, [](Weight weight) { return weight.branches == 1; });
    return weights;
}

}  // namespace dlx::detail
