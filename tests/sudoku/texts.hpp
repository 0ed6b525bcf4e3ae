#pragma once

/// Puzzles as text, for the tests of the reader.

#include <gtest/gtest.h>

#include <algorithm>
#include <sstream>
#include <string>
#include <vector>

#include "dlx/sudoku/text.hpp"

namespace dlx::sudoku::texts {

inline const std::string classic = "7..9....11....59.....2...8...5.2...3......648413........7..2.9.2.1.6.8.4.8.5.4.12";
inline const std::string other = "...7.24539....8...74...5.1.195.8.....7.....25.3.5791.8...6.1....6.9....1........6";

/// Each puzzle of `text` on one line, or "LINE: cause".
inline std::vector<std::string> read_all(const std::string& text, const ReadSettings& settings = {}) {
    std::istringstream in(text);
    Reader reader(in, settings);
    std::vector<std::string> results;
    for (Puzzle puzzle;;) {
        try {
            if (!reader.next(puzzle)) return results;
            results.push_back(write_grid(puzzle.grid));
            results.back().pop_back();
        } catch (const ParseError& error) {
            results.push_back(std::to_string(error.line()) + ": " + error.what());
        }
    }
}

inline Puzzle first_of(const std::string& text, const ReadSettings& settings = {}) {
    std::istringstream in(text);
    Puzzle puzzle;
    EXPECT_TRUE(Reader(in, settings).next(puzzle));
    return puzzle;
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
        text.replace(at, from.size(), to);
    }
    return text;
}

/// The texts, with a line break between each two.
inline std::string stacked(const std::vector<std::string>& texts) {
    std::string all;
    for (const std::string& text : texts) all.append(text).append("\n");
    all.pop_back();
    return all;
}

inline std::string times(int count, const std::string& text) { return count == 0 ? "" : text + times(count - 1, text); }

/// Puts the cells where `form` has question marks.
inline std::string poured(std::string form, const std::string& cells, const std::string& blank = ".") {
    for (const char cell : cells) form.replace(form.find('?'), 1, cell == '.' ? blank : std::string(1, cell));
    return form;
}

inline std::string banded(const std::string& row, const std::string& rule) {
    return times(2, times(3, row + "\n") + rule + "\n") + times(3, row + "\n");
}

inline std::string rows(const std::string& cells, const std::string& between = "", const std::string& blank = ".") {
    return poured(times(9, times(8, "?" + between) + "?\n"), cells, blank);
}

inline std::string triples(const std::string& cells) {
    std::string text = "3 " + std::to_string(81 - std::ranges::count(cells, '.')) + "\n";
    for (int cell = 0; cell < 81; ++cell) {
        if (cells[cell] != '.') text += {char('1' + cell / 9), ' ', char('1' + cell % 9), ' ', cells[cell], '\n'};
    }
    return text;
}

inline std::string packed(const std::string& cells) {
    const std::string lines = triples(cells);
    return replaced(replaced(lines.substr(lines.find('\n') + 1), " ", ""), "\n", " ");
}

/// These two leave every digit open in a blank. `form` has a question mark for each cell.
inline std::string candidates(const std::string& cells, const std::string& form) {
    return poured(form, cells, "123456789");
}

inline std::string pencil_marks(const std::string& cells) {
    std::string marks;
    for (const char cell : cells) {
        for (char digit = '1'; digit <= '9'; ++digit) marks += cell == '.' || cell == digit ? digit : '.';
    }
    return marks;
}

}  // namespace dlx::sudoku::texts
