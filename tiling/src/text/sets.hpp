#pragma once

#include <string_view>
#include <vector>

namespace dlx::tiling::detail {

struct StandardPiece {
    char name;
    std::vector<std::string_view> drawing;
};

struct StandardSet {
    std::string_view name;
    std::vector<StandardPiece> pieces;
};

/// The built-in sets.
inline std::vector<StandardSet> standard_sets() {
    return {
        // In lower case, so that they can be used beside the pentominoes.
        {"tetrominoes",
         {
             {'i', {"####"}},
             {'l', {"#.", "#.", "##"}},
             {'o', {"##", "##"}},
             {'s', {".##", "##."}},
             {'t', {"###", ".#."}},
         }},
        {"pentominoes",
         {
             {'F', {".##", "##.", ".#."}},
             {'I', {"#", "#", "#", "#", "#"}},
             {'L', {"#.", "#.", "#.", "##"}},
             {'N', {".#", ".#", "##", "#."}},
             {'P', {"##", "##", "#."}},
             {'T', {"###", ".#.", ".#."}},
             {'U', {"#.#", "###"}},
             {'V', {"#..", "#..", "###"}},
             {'W', {"#..", "##.", ".##"}},
             {'X', {".#.", "###", ".#."}},
             {'Y', {".#", "##", ".#", ".#"}},
             {'Z', {"##.", ".#.", ".##"}},
         }},
        {"soma",
         {
             {'1', {"##", "#."}},
             {'2', {"###", "#.."}},
             {'3', {"###", ".#."}},
             {'4', {"##.", ".##"}},
             {'5', {"##", "#.", "---", ".#", ".."}},
             {'6', {"##", "#.", "---", "..", "#."}},
             {'7', {"##", "#.", "---", "#.", ".."}},
         }},
    };
}

}  // namespace dlx::tiling::detail
