#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "questions/count/key.hpp"
#include "questions/count/survey.hpp"
#include "search/tree.hpp"
#include "symmetry/labelling.hpp"

namespace dlx::detail {

/// A branch that stands for several with equally many solutions.
struct Weight {
    Option option;
    std::uint32_t branches;
};

/// One thread's use of symmetry in a count. Where that repays it, it finds the canonical form and the group of a node's
/// residual. The form recalls the count of an isomorphic one, and the group leaves one branch of each orbit.
class Isomorphs {
public:
    Isomorphs(const Root& root, Survey& survey);

    void begin_task() { stage_ = Stage::idle; }
    /// Whether `examine` has to be called again for this node.
    [[nodiscard]] bool under_way() const { return stage_ != Stage::idle; }
    /// Does what is worth doing at a node with this `expected` effort. False if it has more to do after a pause.
    bool examine(Tree& tree, float expected);

    // These are about the node that was examined last.

    /// Its count, if that is remembered. If not, the forms under which to remember it, if any were found.
    [[nodiscard]] const std::optional<Count>& count() const { return count_; }
    [[nodiscard]] const std::vector<Key>& forms() const { return forms_; }
    /// Sets its branches, unless the chooser may as well. Returns the weights that are above 1.
    std::vector<Weight> branch(Tree& tree, float expected, bool remembering_pays);

    void remember(std::span<const Key> forms, const Count& count, std::uint64_t effort);

private:
    enum class Stage { idle, charging, surveying, labelling };
    /// What forms have cost and saved at nodes of one kind, with the older ones fading.
    struct Record {
        float forms = 0;
        float effort = 0;
        float subtrees_saved = 0;
    };

    bool charge_last_form(Tree& tree);
    bool survey(Tree& tree);
    void locate(Tree& tree);
    [[nodiscard]] bool is_in_sweep() const { return place_ < plan_->sweep.size(); }
    [[nodiscard]] float cost_of_form(Tree& tree) const;
    [[nodiscard]] bool form_may_pay(Tree& tree, float expected) const;
    bool label(Tree& tree, float expected);
    std::vector<Weight> merge_branches(Tree& tree, bool may_change_item);

    const Root& root_;
    Survey& survey_;
    Survey::Plan* plan_ = nullptr;
    std::optional<std::uint64_t> advance_;  // The work that the survey may do before the search has done any.
    Stage stage_ = Stage::idle;
    std::uint64_t uncharged_ = 0;  // The last form's work, in nodes.

    std::uint32_t place_ = 0;      // Of the first open item in the sweep.
    std::vector<Record> records_;  // By that place, and after the sweep by size class.
    Record* record_ = nullptr;
    float effort_per_option_ = 0;        // Of a form, lately.
    std::uint64_t blind_work_ = 0;       // On forms of nodes whose effort was not known.
    std::vector<bool> promising_{true};  // By depth: whether the node above had a symmetry, or was in the sweep.

    Residual residual_;
    ProblemGraph drawing_;
    Labelling labelling_;
    std::uint64_t most_work_ = 0;
    std::vector<Key> forms_;
    std::optional<Count> count_;
    bool has_group_ = false;
};

}  // namespace dlx::detail
