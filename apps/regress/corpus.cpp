#include "regress/corpus.hpp"

#include <algorithm>

#include "regress/contest.hpp"
#include "regress/manifest.hpp"
#include "support/process.hpp"

namespace dlx::regress {

namespace fs = std::filesystem;

Corpus::Corpus(const std::vector<std::string>& paths, const Job* job) : job_(job) {
    for (const std::string& path : paths) pending_.emplace_back(Source{path, job});
}

std::optional<Case> Corpus::next() {
    const auto fault = [&](std::size_t line, const char* cause, bool is_placed = false) {
        listing_.reset();
        return Case{source_.path == "-" ? "<stdin>" : source_.path, line, cause, is_placed};
    };
    try {
        while (listing_ || !pending_.empty()) {
            std::optional<Case> entry = step();
            if (entry && (job_ == nullptr || entry->job == nullptr || entry->job == job_)) return entry;
        }
        return std::nullopt;
    } catch (const ParseError& error) {
        return fault(error.line(), error.what());
    } catch (const app::Failure& failure) {
        if (failure.status() == app::Exit::stopped) throw;
        return fault(0, failure.what(), true);
    } catch (const std::runtime_error& error) {
        return fault(0, error.what());
    }
}

std::optional<Case> Corpus::step() {
    if (listing_) {
        if (std::optional<Case> entry = listing_->next()) return stamped(std::move(*entry));
        listing_.reset();
        return std::nullopt;
    }
    Pending first = std::move(pending_.front());
    pending_.pop_front();
    if (Case* entry = std::get_if<Case>(&first)) return std::move(*entry);
    source_ = std::get<Source>(std::move(first));
    if (app::is_overdue()) throw app::stopped_while("reading " + source_.path);
    if (!opened_.insert(fs::weakly_canonical(source_.path)).second) return std::nullopt;
    const std::vector<Pending> found = fs::is_directory(source_.path) ? open_folder() : open_file();
    pending_.insert(pending_.begin(), found.begin(), found.end());
    return std::nullopt;
}

std::vector<Corpus::Pending> Corpus::open_folder() {
    std::set<fs::path> manifests;
    std::set<fs::path> inputs;
    std::set<fs::path> files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(source_.path)) {
        const fs::path& path = entry.path();
        // Archives made on macOS hold a hidden ._NAME beside each file.
        if (entry.is_directory() || path.filename().string().starts_with('.')) continue;
        if (path.extension() == ".regress") manifests.insert(path);
        if (is_contest_input(path) || is_named_input(path)) inputs.insert(path);
        files.insert(path);
    }
    // Among other cases, a file may be called input.txt for any reason, unless some have their outputs.
    if ((!manifests.empty() || std::ranges::any_of(inputs, is_contest_input)) &&
        std::ranges::none_of(inputs, has_named_output)) {
        std::erase_if(inputs, is_named_input);
    }
    std::vector<Pending> found;
    // Manifests come first, since they may include some of the rest.
    for (const std::set<fs::path>* kind : {&manifests, &inputs}) {
        for (const fs::path& file : *kind) found.emplace_back(Source{file, source_.job, true});
    }
    if (found.empty()) throw Error("the folder holds no NAME.regress, no NAME.in and no input1.txt");
    for (const fs::path& stray : stray_answers(files, inputs, manifests.empty())) {
        found.emplace_back(Case{stray, 0, "it belongs to no case: there is no NAME.in or input1.txt of its name"});
    }
    return found;
}

std::vector<Corpus::Pending> Corpus::open_file() {
    const fs::path path = source_.path;
    const auto contest_case = [&] {
        const Case entry = read_contest_case(path, source_.job);
        note_file(entry.file);
        return std::vector<Pending>{entry};
    };
    const bool is_found_input = source_.is_in_folder && is_named_input(path);
    if (is_found_input && named_.contains(path.lexically_normal())) return {};
    note_file(path);
    if (is_found_input || is_contest_input(path)) return contest_case();

    stamp_ = fs::is_regular_file(path) ? std::optional(Stamp::of(path)) : std::nullopt;
    app::Input& input = input_.emplace(path);
    // This much of a file shows what it is.
    constexpr std::size_t telling_size = std::size_t{1} << 20;
    std::string text;
    bool has_more = true;
    while (has_more && text.size() < telling_size) has_more = input.append_to(text);
    if (path.extension() != ".regress" && !is_manifest(text)) {
        if (has_named_output(path) && !has_answers_beside(text)) return contest_case();
        const More more = [&input](std::string& kept) { return input.append_to(kept); };
        listing_.emplace(text, has_more ? more : nullptr, input.name(), source_.job);
        return {};
    }

    if (has_more) text += input.read_all();
    Manifest manifest = read_manifest(text, input.name());
    std::vector<Pending> found;
    for (Case& entry : manifest.cases) {
        if (!entry.input_file.empty()) note_file(entry.input_file);
        found.emplace_back(stamped(std::move(entry)));
    }
    for (const auto& [line, included] : manifest.includes) {
        found.push_back(fs::exists(included) ? Pending(Source{included, nullptr})
                                             : Case{input.name(), line, "there is no " + included});
    }
    return found;
}

void Corpus::note_file(const std::string& path) {
    named_.insert(fs::path(path).lexically_normal());
    new_files_.push_back(path);
}

Case Corpus::stamped(Case entry) const {
    if (!stamp_) entry.slot.reset();
    entry.stamp = stamp_.value_or(Stamp());
    return entry;
}

}  // namespace dlx::regress
