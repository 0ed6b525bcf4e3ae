#pragma once

/// The words by which a user chooses among the library's enumerations, each beside its value.

#include <string_view>
#include <utility>
#include <vector>

#include "dlx/sudoku/generate.hpp"
#include "dlx/sudoku/hints.hpp"
#include "dlx/sudoku/links.hpp"
#include "dlx/sudoku/text.hpp"

namespace dlx::sudoku {

template <class Value>
using Names = std::vector<std::pair<std::string_view, Value>>;

inline Names<ReadSettings::Form> form_names() {
    using Form = ReadSettings::Form;
    return {{"auto", Form::any},
            {"line", Form::line},
            {"block", Form::block},
            {"table", Form::table},
            {"sheet", Form::sheet},
            {"markdown", Form::markdown},
            {"triples", Form::triples},
            {"packed", Form::packed},
            {"pencil-marks", Form::pencil_marks},
            {"candidates", Form::candidates},
            {"hodoku", Form::hodoku},
            {"game", Form::game},
            {"json", Form::json},
            {"xml", Form::xml},
            {"link", Form::link},
            {"iss", Form::iss},
            {"jsudoku", Form::jsudoku},
            {"rules", Form::rules}};
}

inline Names<Site> site_names() {
    return {{"fpuzzles", Site::fpuzzles}, {"sudokupad", Site::sudokupad}, {"iss", Site::iss}};
}

inline Names<Symmetry> symmetry_names() {
    return {{"none", Symmetry::none},
            {"half-turn", Symmetry::half_turn},
            {"quarter-turn", Symmetry::quarter_turn},
            {"mirror", Symmetry::mirror},
            {"diagonal", Symmetry::diagonal}};
}

inline Names<Grade> grade_names() {
    return {{"singles", Grade::singles},
            {"rules", Grade::rules},
            {"locked-candidates", Grade::locked_candidates},
            {"subsets", Grade::subsets},
            {"fish", Grade::fish},
            {"sums", Grade::sums},
            {"wings", Grade::wings},
            {"uniqueness", Grade::uniqueness},
            {"chains", Grade::chains},
            {"forcing-chains", Grade::forcing_chains},
            {"beyond", Grade::beyond}};
}

}  // namespace dlx::sudoku
