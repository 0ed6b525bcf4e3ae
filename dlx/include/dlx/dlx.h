#pragma once

/// The exact-cover library for C, and for any language that can call C. It is in the shared library `dlx_c`.
///
/// No exception crosses it. A solver is for one thread at a time, except in `dlx_stop`; different solvers are
/// independent. Items and options are numbered from 0 in the order in which they were added. A null solver, or a
/// null pointer that is not said to be optional, gives `DLX_INVALID`.

// NOLINTBEGIN(modernize-use-using): this is C.

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// A problem, with the settings for searching it.
typedef struct dlx_solver dlx_solver;

/// How a call ended.
typedef enum dlx_status {
    DLX_OK = 0,             ///< It was done. For a search, there is an answer.
    DLX_NO_SOLUTION = 1,    ///< The search proved that there is none.
    DLX_INVALID = 2,        ///< Nothing was changed, and `dlx_error` says why.
    DLX_STOPPED = 3,        ///< The time limit or `dlx_stop` ended the search, after what was found was handed over.
    DLX_OUT_OF_MEMORY = 4,  ///< Nothing was changed, and the solver can still be used.
    DLX_FAILED = 5          ///< The system refused something else, such as a thread.
} dlx_status;

/// Receives a solution: `size` options in ascending order, which last only for the call and may be null if there are
/// none. It returns 0 for more solutions. It is never called by two threads at once, and may call only `dlx_stop` on
/// its solver.
typedef int (*dlx_visitor)(const uint32_t* options, size_t size, int64_t cost, void* context);

/// The same, with the number of `symmetries` that keep the solution, in decimal.
typedef int (*dlx_class_visitor)(const uint32_t* options, size_t size, int64_t cost, const char* symmetries,
                                 void* context);

/// As an item's `high`: no limit.
#define DLX_ANY UINT32_MAX

/// Lets `dlx_partial` leave a primary `item` uncovered, at a `price` from 0 up for each time that it falls short. If
/// `overlap` is not 0, it may also be held too often.
typedef struct dlx_waiver {
    uint32_t item;
    int64_t price;
    int overlap;
} dlx_waiver;

/// A solver with an empty problem, or null if memory is short.
dlx_solver* dlx_new(void);
/// Frees a solver that is not searching. Accepts null.
void dlx_free(dlx_solver* solver);

/// Why the last call on this solver failed, or "". It lasts until the next call.
const char* dlx_error(const dlx_solver* solver);

/// Replaces the problem with one read from UTF-8 text, in any format that the `dlx` command recognises.
/// Of an MPS or LP file, the first options are the variables, and it is for the caller to say whether to maximise.
/// Text that fits two formats is `DLX_INVALID`. It forgets any forced and forbidden options, and any start.
dlx_status dlx_read(dlx_solver* solver, const char* text);
/// Gives the decimals that the text's costs had. With 2, all costs that cross this interface are in hundredths.
dlx_status dlx_cost_decimals(dlx_solver* solver, unsigned* decimals);

/// Adds an item that every solution holds from `low` to `high` times. `name` is optional.
dlx_status dlx_add_primary(dlx_solver* solver, const char* name, uint32_t low, uint32_t high);
/// Adds an item that a solution holds at most once, or in one colour. `name` is optional.
dlx_status dlx_add_secondary(dlx_solver* solver, const char* name);
/// Adds an option of `size` items. `colours` is optional, and gives each item the name of a colour, or null.
dlx_status dlx_add_option(dlx_solver* solver, const uint32_t* items, const char* const* colours, size_t size,
                          int64_t cost);

/// Points `text` at a line for each likely mistake in the problem, such as an option that is never chosen because it
/// has no primary item. It is "" if there is none, and lasts until the next call of this function.
dlx_status dlx_warnings(dlx_solver* solver, const char** text);

/// Limits each later search to `seconds`. 0, the default, means no limit.
dlx_status dlx_set_time_limit(dlx_solver* solver, double seconds);
/// Sets the threads of each later search, up to 1024. The default is 1, and 0 means one for each core.
dlx_status dlx_set_threads(dlx_solver* solver, unsigned threads);
/// Sets the seed for the random choices of each later search. The default is 0.
dlx_status dlx_set_seed(dlx_solver* solver, uint64_t seed);
/// Set the `size` options that every solution must hold, and those that none may, in place of those set before.
/// `options` is optional if `size` is 0.
dlx_status dlx_set_forced(dlx_solver* solver, const uint32_t* options, size_t size);
dlx_status dlx_set_forbidden(dlx_solver* solver, const uint32_t* options, size_t size);

/// Lets `dlx_best` end with `DLX_OK` once its bound is within this fraction of its cost: from 0, the default, to 1.
dlx_status dlx_set_gap(dlx_solver* solver, double gap);
/// Sets a solution of `size` options for `dlx_best` to begin from, which checks it. Null `options` mean none.
dlx_status dlx_set_start(dlx_solver* solver, const uint32_t* options, size_t size);
/// Makes `dlx_best` hand `visit` each solution that is better than all before it, as it is found. If that returns other
/// than 0, the search stops. A null `visit` means none.
dlx_status dlx_set_on_improvement(dlx_solver* solver, dlx_visitor visit, void* context);

/// Makes each later search call `report` about four times a second, with the part of its tree that is done, from 0 to
/// 1, and its nodes so far. A null `report` means none.
dlx_status dlx_set_on_progress(dlx_solver* solver, void (*report)(double fraction, uint64_t nodes, void* context),
                               void* context);

/// Stops the search that is running, if there is one; `dlx_best` has ended its search before it calls the visitor. Any
/// thread may call it, but no signal handler.
void dlx_stop(dlx_solver* solver);

/// Hands `visit` each solution until it returns other than 0.
dlx_status dlx_solve(dlx_solver* solver, dlx_visitor visit, void* context);
/// Hands `visit` up to `top` solutions, from the cheapest, or from the dearest if `maximize` is not 0.
dlx_status dlx_best(dlx_solver* solver, int maximize, size_t top, dlx_visitor visit, void* context);
/// Points `digits` at the number of solutions in decimal, which lasts until the next count. It is a lower bound
/// with `DLX_STOPPED`, and "0" with `DLX_NO_SOLUTION`.
dlx_status dlx_count(dlx_solver* solver, const char** digits);
/// Hands `visit` solutions drawn uniformly and independently, until it returns other than 0.
dlx_status dlx_sample(dlx_solver* solver, dlx_visitor visit, void* context);
/// Hands `visit` the cheapest partial cover, whose cost includes the prices. Primary items without one of the `size`
/// waivers are covered as in any solution. `waivers` is optional if `size` is 0.
dlx_status dlx_partial(dlx_solver* solver, const dlx_waiver* waivers, size_t size, dlx_visitor visit, void* context);
/// Gives a cost that no solution beats, as proved by the latest `dlx_best` or `dlx_partial`. It is `DLX_INVALID` unless
/// that ended with `DLX_OK` or `DLX_STOPPED`.
dlx_status dlx_bound(dlx_solver* solver, int64_t* bound);
/// Searches for a solution, or else for the reason that there is none. With `DLX_NO_SOLUTION` it points `text` at
/// lines for people, and otherwise at "". They last until the next call of this function.
dlx_status dlx_why(dlx_solver* solver, const char** text);

/// Points `order` at the number of the problem's symmetries in decimal, and `generators` at lines that generate them,
/// as `dlx symmetry` prints them. Both last until the next call of this function.
dlx_status dlx_symmetry(dlx_solver* solver, const char** order, const char** generators);
/// These three are `dlx_count`, `dlx_solve` and `dlx_best` for one solution of each class under the group of
/// `generators`, which are such lines. If that is null, the group is all symmetries.
dlx_status dlx_count_distinct(dlx_solver* solver, const char* generators, const char** digits);
dlx_status dlx_solve_distinct(dlx_solver* solver, const char* generators, dlx_class_visitor visit, void* context);
dlx_status dlx_best_distinct(dlx_solver* solver, const char* generators, int maximize, size_t top,
                             dlx_class_visitor visit, void* context);
/// Hands `visit` each solution that all of the `generators` keep, until it returns other than 0.
dlx_status dlx_solve_invariant(dlx_solver* solver, const char* generators, dlx_visitor visit, void* context);

/// Begins a search that the caller pulls, in place of any before. It keeps the problem and the settings as they are
/// now, runs its threads only within `dlx_next`, and counts a time limit from this call.
dlx_status dlx_begin(dlx_solver* solver);
/// Searches on to the next solution, and gives its `size` options, which last until the next call of either function,
/// and optionally its `cost`. Once there are no more it is `DLX_NO_SOLUTION`, and once stopped `DLX_STOPPED`.
/// `DLX_OUT_OF_MEMORY` ends the search.
dlx_status dlx_next(dlx_solver* solver, const uint32_t** options, size_t* size, int64_t* cost);

#ifdef __cplusplus
}
#endif

// NOLINTEND(modernize-use-using)
