/// Checkpoints, also with a checksum that fits, and the searches that resume from them.

#include "common/hash.hpp"
#include "dlx/formats.hpp"
#include "dlx/search.hpp"
#include "fuzz.hpp"

namespace dlx::fuzz {
namespace {

std::string with_right_checksum(std::string_view text) {
    const std::string body(text.substr(0, text.rfind("checksum ")));
    Hash hash;
    for (const unsigned char byte : body) hash.add(byte);
    return body + "checksum " + std::to_string(hash.value()) + "\n";
}

/// The problem of the checkpoints among the seeds.
const Problem& saved_problem() {
    static const Problem problem = read_problem(
                                       "a b c d 1:2|e | x\na b |1\nc d |2\na c x:p |3\nb d x:p |4\na d |5\nb c x:q "
                                       "|6\na e |1\nb e |2\nc |3\nd x |4\ne |5\n")
                                       .problem;
    return problem;
}

}  // namespace

void try_input(const std::string& text) {
    may_refuse([&] { (void)Checkpoint::from_text(text); });
    may_refuse([&] {
        const Checkpoint checkpoint = Checkpoint::from_text(with_right_checksum(text));
        const std::string written = checkpoint.to_text(checkpoint.note());
        require(Checkpoint::from_text(written).note() == checkpoint.note(), "a checkpoint reads back");
        const Settings settings{.checkpoints = {.resume = checkpoint}, .limits = {.work = little_work}};
        may_refuse([&] { (void)count(saved_problem(), settings); });
        may_refuse([&] { (void)best(saved_problem(), {.top = 3}, settings); });
        may_refuse([&] {
            for_each(
                saved_problem(), [](auto) { return Next::more; }, settings);
        });
    });
}

}  // namespace dlx::fuzz
