#include "symmetry/generators.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "problem/describe.hpp"
#include "search/root.hpp"
#include "symmetry/labelling.hpp"

namespace dlx {
namespace detail {
namespace {

template <class Id>
std::vector<Id> images_from(const Permutation& image, std::size_t first, std::size_t count) {
    std::vector<Id> images(count);
    for (std::size_t at = 0; at < count; ++at) images[at] = static_cast<Id>(image[first + at] - first);
    return images;
}

std::vector<Symmetry> symmetries_of(const Problem& problem, const Graph& graph, const Labelling& labelling) {
    const std::size_t options = problem.option_count();
    const std::size_t first_colour = options + problem.item_count();
    std::size_t end = first_colour;
    while (end < graph.size() && graph.kind(static_cast<Vertex>(end)).role == VertexKind::colour) ++end;
    std::vector<Symmetry> symmetries;
    for (const Permutation& image : labelling.generators()) {
        if (std::ranges::is_sorted(std::span(image).first(options))) continue;
        Symmetry& symmetry = symmetries.emplace_back();
        symmetry.options = images_from<Option>(image, 0, options);
        symmetry.items = images_from<Item>(image, options, problem.item_count());
        symmetry.colours = {Colour::none};
        for (std::size_t colour = first_colour; colour < end; ++colour) {
            symmetry.colours.push_back(static_cast<Colour>(image[colour] - first_colour + 1));
        }
    }
    return symmetries;
}

// Extends the images to so many, and checks that they are a permutation.
template <class Id>
void extend(std::vector<Id>& images, std::size_t count, const std::string& noun) {
    while (images.size() < count) images.push_back(static_cast<Id>(images.size()));
    std::vector<bool> taken(count);
    for (const Id image : images) {
        const auto number = static_cast<std::size_t>(image);
        if (number >= count || taken[number]) throw Error("a symmetry does not permute the " + noun);
        taken[number] = true;
    }
}

std::string option_number(Option option) { return "option @" + std::to_string(index(option) + 1); }

}  // namespace

void find_group(const Problem& problem, const Settings& settings, Budget& budget, GroupResult& result) {
    check_options(problem, settings.forced);
    check_options(problem, settings.forbidden);
    Graph graph = ProblemGraph(problem).draw_whole(settings.forced, settings.forbidden);
    Labelling labelling;
    labelling.start(graph, Labelling::Wanted::group);
    try {
        labelling.finish(budget);
    } catch (const Budget::Expired&) {
        result.generators = symmetries_of(problem, graph, labelling);
        throw;
    }
    result.generators = symmetries_of(problem, graph, labelling);
    if (result.generators.empty()) return;
    const Count automorphisms = labelling.order();
    // Those that move no option only swap items that lie in the same options.
    for (Vertex option = 0; option < problem.option_count(); ++option) {
        graph.set_kind(option, {VertexKind::option, option});
    }
    labelling.start(graph, Labelling::Wanted::group);
    labelling.finish(budget);
    result.order = automorphisms / labelling.order();
}

OptionImages::OptionImages(const Problem& problem) : problem_(problem) {
    for (std::uint32_t option = 0; option < problem.option_count(); ++option) {
        sorted_.push_back(Option{option});
        for (const Use use : problem.uses(Option{option})) {
            colours_ = std::max(colours_, static_cast<std::size_t>(use.colour) + 1);
        }
    }
    const Symmetry identity = with_all_images({});
    for (const Option option : sorted_) uses_.push_back(image_of(option, identity));
    std::ranges::stable_sort(sorted_, [&](Option one, Option other) {
        const Uses &ones = uses_[index(one)], &others = uses_[index(other)];
        return ones != others ? ones < others : problem.cost(one) < problem.cost(other);
    });
}

OptionImages::Uses OptionImages::image_of(Option option, const Symmetry& symmetry) const {
    Uses uses;
    for (const auto [item, colour] : problem_.uses(option)) {
        uses.push_back(std::uint64_t{index(symmetry.items[index(item)])} << 32 |
                       static_cast<std::uint32_t>(symmetry.colours[static_cast<std::size_t>(colour)]));
    }
    std::ranges::sort(uses);
    return uses;
}

Symmetry OptionImages::with_all_images(Symmetry symmetry) const {
    extend(symmetry.items, problem_.item_count(), "items");
    extend(symmetry.colours, std::max(colours_, symmetry.colours.size()), "colours");
    if (symmetry.colours.front() != Colour::none) throw Error("a symmetry gives a colour to uses without one");
    for (std::uint32_t number = 0; number < problem_.item_count(); ++number) {
        const Item item{number}, image = symmetry.items[number];
        if (problem_.is_primary(item) == problem_.is_primary(image) &&
            problem_.multiplicity(item) == problem_.multiplicity(image)) {
            continue;
        }
        throw Error("a symmetry turns " + describe(problem_, item) + " into " + describe(problem_, image) +
                    ", which is not wanted as often");
    }
    return symmetry;
}

// Of options with the same items, the first goes to the first, the second to the second, and so on.
Symmetry OptionImages::complete(Symmetry symmetry) const {
    symmetry = with_all_images(std::move(symmetry));
    const bool is_given = !symmetry.options.empty();
    extend(symmetry.options, problem_.option_count(), "options");
    const auto uses_of = [&](Option option) -> const Uses& { return uses_[index(option)]; };
    std::ptrdiff_t twins_before = 0;
    for (auto option = sorted_.begin(); option != sorted_.end(); ++option) {
        twins_before = option != sorted_.begin() && uses_of(option[-1]) == uses_of(*option) ? twins_before + 1 : 0;
        const Uses uses = image_of(*option, symmetry);
        Option& image = symmetry.options[index(*option)];
        if (!is_given) {
            const auto first = std::ranges::lower_bound(sorted_, uses, {}, uses_of);
            if (sorted_.end() - first <= twins_before || uses_of(first[twins_before]) != uses) {
                throw Error("a symmetry turns " + option_number(*option) + " into one that the problem lacks");
            }
            image = first[twins_before];
        } else if (uses_of(image) != uses) {
            throw Error("a symmetry does not turn the items of " + option_number(*option) + " into those of " +
                        option_number(image));
        }
    }
    return symmetry;
}

void check_restrictions(const Problem& problem, const Settings& settings, const Symmetry& symmetry) {
    for (std::uint32_t option = 0; option < problem.option_count(); ++option) {
        if (problem.cost(Option{option}) == problem.cost(symmetry.options[option])) continue;
        throw Error("a symmetry turns " + option_number(Option{option}) + " into one of another cost");
    }
    const auto check_kept = [&](std::vector<Option> options, const std::string& adjective) {
        check_options(problem, options);
        std::ranges::sort(options);
        for (const Option option : options) {
            if (std::ranges::binary_search(options, symmetry.options[index(option)])) continue;
            throw Error("a symmetry turns the " + adjective + " " + option_number(option) + " into one that is not");
        }
    };
    check_kept(settings.forced, "forced");
    check_kept(settings.forbidden, "forbidden");
}

Permutation on_options(const Symmetry& symmetry) {
    Permutation image(symmetry.options.size());
    std::ranges::transform(symmetry.options, image.begin(), [](Option option) { return index(option); });
    return image;
}

Permutation on_options_and_items(const Symmetry& symmetry) {
    Permutation image = on_options(symmetry);
    for (const Item item : symmetry.items) image.push_back(symmetry.options.size() + index(item));
    return image;
}

}  // namespace detail

std::optional<std::vector<Item>> canonical_order(const Problem& problem, const Limits& limits) try {
    Budget budget(limits);
    detail::ProblemGraph drawing(problem);
    const detail::Graph& graph = drawing.draw_whole({}, {});
    detail::Labelling labelling;
    labelling.start(graph, detail::Labelling::Wanted::canonical_form);
    labelling.finish(budget);
    std::vector<Item> items;
    for (const detail::Vertex vertex : labelling.canonical_order()) {
        const auto role = graph.kind(vertex).role;
        if (role != detail::VertexKind::primary && role != detail::VertexKind::secondary) continue;
        items.push_back(static_cast<Item>(vertex - problem.option_count()));
    }
    return items;
} catch (const Budget::Expired&) {
    return std::nullopt;
}

GroupResult symmetry_group(const Problem& problem, const Settings& settings) {
    Budget budget(settings);
    GroupResult result;
    try {
        detail::find_group(problem, settings, budget, result);
    } catch (const Budget::Expired&) {
        result.status = Status::stopped;
    }
    result.statistics = budget.statistics();
    return result;
}

}  // namespace dlx
