/* Calls every function that <dlx/dlx.h> had in release 1.0.0. */
#include <dlx/dlx.h>
#include <stdio.h>

static int show(const uint32_t* options, size_t size, int64_t cost, void* label) {
    printf("%s %d:", (const char*)label, (int)cost);
    for (size_t place = 0; place < size; ++place) printf(" %u", (unsigned)options[place]);
    printf("\n");
    return 0;
}

static int tally(const uint32_t* options, size_t size, int64_t cost, void* sum) {
    (void)options;
    (void)size;
    *(int*)sum += (int)cost;
    return 0;
}

int main(void) {
    dlx_solver* solver = dlx_new();
    const uint32_t items[] = {0, 1};
    const char* const warm[] = {NULL, "warm"};
    dlx_add_primary(solver, "loaf", 1, 2);
    dlx_add_secondary(solver, "oven");
    dlx_add_option(solver, items, warm, 2, 3);
    dlx_add_option(solver, items, warm, 2, 5);
    dlx_add_option(solver, items, NULL, 2, 9);
    dlx_set_threads(solver, 2);
    dlx_set_time_limit(solver, 600);
    dlx_stop(solver);

    const char* digits = "";
    int sum = 0;
    const dlx_status counted = dlx_count(solver, &digits);
    dlx_solve(solver, tally, &sum);
    printf("status %d, %s solutions, costing %d\n", (int)counted, digits, sum);
    dlx_best(solver, 1, 2, show, "dear");

    const dlx_status refused = dlx_read(solver, "a\nb\n");
    printf("status %d, %.6s\n", (int)refused, dlx_error(solver));
    dlx_read(solver, "a b\na\n");
    printf("status %d\n", (int)dlx_solve(solver, tally, &sum));
    dlx_free(solver);
    return 0;
}
