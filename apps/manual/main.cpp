/// Run by the build: writes the manual page and the bash completion to the two paths that it is given.

#include <fstream>

#include "manual/manual.hpp"

int main(int argc, char** argv) {
    if (argc != 3) return 2;
    std::ofstream manual(argv[1]);
    std::ofstream completion(argv[2]);
    dlx::app::write_page(manual);
    dlx::app::write_completion(completion);
    return manual.flush() && completion.flush() ? 0 : 1;
}
