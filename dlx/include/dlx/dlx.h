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

/// A solver with an empty problem, or null if memory is short.
dlx_solver* dlx_new(void);
/// Frees a solver that is not searching. Accepts null.
void dlx_free(dlx_solver* solver);

/// Why the last call on this solver failed, or "". It lasts until the next call.
const char* dlx_error(const dlx_solver* solver);

/// Replaces the problem with one read from UTF-8 text, in any format that the `dlx` command recognises.
/// Text that fits two formats is `DLX_INVALID`.
dlx_status dlx_read(dlx_solver* solver, const char* text);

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

#ifdef __cplusplus
}
#endif

// NOLINTEND(modernize-use-using)
