#pragma once

#include "support/flags.hpp"

/// The flags that the exact-cover commands share.
namespace dlx::app::flag {

inline constexpr Flag problem_format{"format", "auto|dlx|matrix|orlib|miniexact|scp|rail|mtx|numpy|mps|lp",
                                     "the problem's format (default: recognised from its content)"};
inline constexpr Flag cover{"cover", "", "set covering: let each primary item be held more than once"};
inline constexpr Flag pack{"pack", "", "set packing: let each primary item be left out"};
inline constexpr Flag cost_column{"cost-column", "NAME",
                                  "the column of a matrix that holds the costs, or '' (default: cost)"};
inline constexpr Flag force{"force", "OPTION", "choose this option: its items, or @N for the Nth; repeatable", true};
inline constexpr Flag forbid{"forbid", "OPTION", "never choose this option; repeatable", true};
inline constexpr Flag estimate{"estimate", "", "predict nodes, solutions and time, in about a second"};
inline constexpr Flag shard{"shard", "I/N", "search only share I of N; 'dlx merge' joins the --json results"};
inline constexpr Flag split{"split", "1|2",
                            "how shards are cut (default: as in the checkpoint, or 2 above 256 shards)"};
inline constexpr Flag checkpoint{"checkpoint", "FILE", "save the search to FILE, and resume from it if it exists"};
inline constexpr Flag checkpoint_interval{"checkpoint-interval", "SECONDS", "time between saves (default: 60)"};

/// A command's own flags, followed by those of every exact-cover search.
inline std::vector<Flag> with_search_flags(std::vector<Flag> own) {
    own.insert(own.end(), {force, forbid, time_limit, work_limit, memory_limit, seed, engine, problem_format, cover,
                           pack, cost_column, output, json, stats, quiet});
    return own;
}

/// The same, with those of a search that can be estimated, split and resumed.
inline std::vector<Flag> with_long_search_flags(std::vector<Flag> own) {
    own.insert(own.end(), {estimate, shard, split, checkpoint, checkpoint_interval});
    return with_search_flags(std::move(own));
}

}  // namespace dlx::app::flag
