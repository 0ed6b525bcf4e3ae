#pragma once

/// The words by which a user chooses among the library's enumerations, each beside its value.

#include <string_view>
#include <utility>
#include <vector>

#include "dlx/sudoku/generate.hpp"
#include "dlx/sudoku/hints.hpp"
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

inline Names<Symmetry> symmetry_names() {
    return {{"none", Symmetry::none},
            {"half-turn", Symmetry::half_turn},
            {"quarter-turn", Symmetry::quarter_turn},
            {"mirror", Symmetry::mirror},
            {"diagonal", Symmetry::diagonal}};
}

inline Names<Grade> grade_names() {
    Names<Grade> names;
    for (const Grade grade :
         {Grade::singles, Grade::rules, Grade::locked_candidates, Grade::subsets, Grade::fish, Grade::beyond}) {
        names.emplace_back(name_of(grade), grade);
    }
    return names;
}

}  // namespace dlx::sudoku
