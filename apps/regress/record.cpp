#include "regress/record.hpp"

#include <filesystem>
#include <map>
#include <vector>

#include "support/input.hpp"
#include "support/output.hpp"

namespace dlx::regress {
namespace {

struct Edit {
    const Slot* slot;
    const std::string* text;
};

struct Revision {
    std::size_t file_hash = 0;
    /// In the order of the file.
    std::vector<Edit> edits;
};

void revise(const std::string& file, const Revision& revision) {
    const std::string old = std::filesystem::exists(file) ? app::Input(file).read_all() : "";
    if (std::hash<std::string>()(old) != revision.file_hash) {
        throw app::Failure(file, 0, "it changed during the run, so nothing was recorded in it");
    }
    app::Output output(file);
    std::size_t kept = 0;
    for (const auto& [slot, text] : revision.edits) {
        output.write(std::string_view(old).substr(kept, slot->offset - kept));
        output.write(*text);
        kept = slot->offset + slot->length;
    }
    output.write(std::string_view(old).substr(kept));
    output.finish();
}

}  // namespace

void write_records(std::span<const Case> cases, std::span<const Verdict> verdicts) {
    std::map<std::string, Revision> revisions;
    for (std::size_t i = 0; i < cases.size(); ++i) {
        if (verdicts[i].kind != Verdict::Kind::recorded) continue;
        Revision& revision = revisions[cases[i].file];
        revision.file_hash = cases[i].file_hash;
        revision.edits.push_back({&cases[i].slot.value(), &verdicts[i].record});
    }
    for (const auto& [file, revision] : revisions) revise(file, revision);
}

}  // namespace dlx::regress
