#include "text/sets.hpp"

#include <array>
#include <utility>

#include "common/text.hpp"
#include "encoding/definition.hpp"
#include "text/drawing.hpp"

namespace dlx::tiling::detail {
namespace {

/// Names that are known by tradition. Each is followed by its piece as it lies under `turn off`, a row at a time.
/// The tetrominoes are in lower case, so that they can be used beside the pentominoes.
constexpr std::string_view tetromino_names = "i #### ; l #. #. ## ; o ## ## ; s .## ##. ; t ### .#.";
constexpr std::string_view pentomino_names =
    "F .## ##. .#. ; I # # # # # ; L #. #. #. ## ; N .# .# ## #. ; P ## ## #. ; T ### .#. .#. ; U #.# ### ;"
    "V #.. #.. ### ; W #.. ##. .## ; X .#. ### .#. ; Y .# ## .# .# ; Z ##. .#. .##";
constexpr std::string_view soma_names =
    "1 ## #. ; 2 ### #.. ; 3 ### .#. ; 4 ##. .## ; 5 ## #. --- .# .. ; 6 ## #. --- .. #. ; 7 ## #. --- #. ..";

std::vector<NamedShape> drawn_pieces(std::string_view table) {
    std::vector<NamedShape> pieces;
    for (const std::string_view entry : split(table, ";")) {
        const std::vector<std::string_view> words = split(entry);
        std::vector<Row> rows;
        for (const std::string_view word : std::span(words).subspan(1)) rows.push_back({Row::Kind::signs, 0, word});
        pieces.push_back({std::string(words[0]), read_drawing(rows, cubic_lattice(), {}, 0).points});
    }
    return pieces;
}

struct PolyformKind {
    std::string_view suffix;
    const Lattice& (*lattice)();
    /// The last with no more than `max_pieces` free forms.
    std::size_t highest_order;
};

constexpr std::array<PolyformKind, 5> polyform_kinds{{
    {"ominoes", square_lattice, 10},
    {"ominos", square_lattice, 10},
    {"cubes", cubic_lattice, 8},
    {"hexes", hexagonal_lattice, 9},
    {"iamonds", triangular_lattice, 13},
}};

/// By order, from 1.
constexpr std::array<std::string_view, 12> numeral_prefixes{
    "mono", "di", "tri", "tetra", "penta", "hexa", "hepta", "octa", "nona ennea", "deca", "undeca hendeca", "dodeca"};

/// What the name of a set of polyforms says.
struct Recipe {
    const Lattice* lattice;
    std::size_t order;
    std::optional<bool> flip;
    bool is_too_large;
};

/// Of "7-", "tetra" or, as before a vowel, "tetr".
std::optional<std::size_t> order_in(std::string_view prefix) {
    if (prefix.ends_with('-')) return to_number<std::size_t>(prefix.substr(0, prefix.size() - 1));
    for (std::size_t order = 1; order <= numeral_prefixes.size(); ++order) {
        for (const std::string_view known : split(numeral_prefixes[order - 1])) {
            if (prefix == known || prefix == known.substr(0, known.size() - 1)) return order;
        }
    }
    return std::nullopt;
}

std::optional<Recipe> recipe_for(std::string_view name) {
    const bool is_free = name.starts_with("free-");
    const bool is_one_sided = name.starts_with("one-sided-");
    if (is_free || is_one_sided) name.remove_prefix(std::string_view(is_free ? "free-" : "one-sided-").size());
    for (const auto& [suffix, lattice, highest_order] : polyform_kinds) {
        if (!name.ends_with(suffix)) continue;
        const std::size_t order = order_in(name.substr(0, name.size() - suffix.size())).value_or(0);
        if (order > 0)
            return Recipe{&lattice(), order, is_free || is_one_sided ? std::optional(is_free) : std::nullopt,
                          order > highest_order};
    }
    return std::nullopt;
}

/// From 0: a to z, then aa, ab and so on.
std::string letters_for(std::size_t number) {
    return (number < 26 ? "" : letters_for(number / 26 - 1)) + static_cast<char>('a' + number % 26);
}

[[noreturn]] void refuse_set_size(std::size_t line) {
    throw ParseError(line, "too large: the limit is " + std::to_string(max_pieces) + " kinds of piece");
}

std::vector<NamedShape> free_pieces(const Recipe& recipe, std::size_t line) {
    if (recipe.lattice == &square_lattice() && recipe.order == 4) return drawn_pieces(tetromino_names);
    if (recipe.lattice == &square_lattice() && recipe.order == 5) return drawn_pieces(pentomino_names);
    if (recipe.is_too_large) refuse_set_size(line);
    std::vector<NamedShape> pieces;
    for (Shape& shape : free_polyforms(*recipe.lattice, recipe.order)) {
        pieces.push_back({std::to_string(recipe.order) + letters_for(pieces.size()), std::move(shape)});
    }
    return pieces;
}

}  // namespace

PieceSet make_set(std::string_view name, std::size_t line) {
    if (lower_case(name) == "soma") return {&cubic_lattice(), drawn_pieces(soma_names)};
    const auto recipe = recipe_for(lower_case(name));
    if (!recipe) {
        throw ParseError(line, "there is no set " + quote(name) +
                                   "; the sets are soma, and polyforms such as pentominoes, tetracubes, tetrahexes, "
                                   "hexiamonds, 7-ominoes or one-sided-pentominoes");
    }
    // A solid cannot be turned over, so its mirror image usually counts as another piece.
    const bool is_one_sided = !recipe->flip.value_or(recipe->lattice != &cubic_lattice());
    PieceSet set{recipe->lattice, {}, recipe->flip};
    for (const NamedShape& piece : free_pieces(*recipe, line)) {
        set.pieces.push_back(piece);
        if (!is_one_sided) continue;
        if (auto mirrored = other_hand(*set.lattice, piece.shape))
            set.pieces.push_back({piece.name + '\'', std::move(*mirrored)});
    }
    if (set.pieces.size() > max_pieces) refuse_set_size(line);
    return set;
}

const Lattice* lattice_of_set(std::string_view name) {
    if (lower_case(name) == "soma") return &cubic_lattice();
    const auto recipe = recipe_for(lower_case(name));
    return recipe ? recipe->lattice : nullptr;
}

}  // namespace dlx::tiling::detail
