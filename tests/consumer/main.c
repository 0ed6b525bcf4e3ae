#include <dlx/dlx.h>
#include <string.h>

int main(void) {
    dlx_solver* solver = dlx_new();
    const char* digits = "";
    const int right = dlx_read(solver, "a b\na\nb\na b\n") == DLX_OK && dlx_count(solver, &digits) == DLX_OK &&
                      strcmp(digits, "2") == 0;
    dlx_free(solver);
    return right ? 0 : 1;
}
