#include "regress/corpus.hpp"

#include <algorithm>
#include <filesystem>
#include <set>
#include <utility>

#include "regress/contest.hpp"
#include "regress/listing.hpp"
#include "regress/manifest.hpp"
#include "support/input.hpp"

namespace dlx::regress {
namespace {

namespace fs = std::filesystem;

class Gatherer {
public:
    explicit Gatherer(const Job* job) : job_(job) {}

    void add(const std::string& path) {
        const std::string name = path == "-" ? "<stdin>" : path;
        try {
            if (!seen_.insert(fs::weakly_canonical(path)).second) return;
            fs::is_directory(path) ? add_folder(path) : add_file(path);
        } catch (const ParseError& error) {
            cases_.push_back({name, error.line(), error.what()});
        } catch (const app::Failure& failure) {
            if (failure.status() == app::Exit::stopped) throw;
            cases_.push_back({name, 0, failure.what()});
        } catch (const std::runtime_error& error) {
            cases_.push_back({name, 0, error.what()});
        }
    }

    Corpus corpus() && { return {std::move(cases_), std::move(files_)}; }

private:
    void add_folder(const std::string& path) {
        std::set<fs::path> files;
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path)) {
            const bool wanted = entry.path().extension() == ".regress" || is_contest_input(entry.path());
            // Archives made on macOS hold a hidden ._NAME beside each file.
            if (wanted && !entry.is_directory() && !entry.path().filename().string().starts_with('.')) {
                files.insert(entry.path());
            }
        }
        if (files.empty()) throw Error("the folder holds no NAME.regress and no NAME.in");
        // Manifests come first, since they may include some of the rest.
        for (const fs::path& file : files) {
            if (!is_contest_input(file)) add(file);
        }
        for (const fs::path& file : files) add(file);
    }

    void add_file(const fs::path& path) {
        files_.insert(path);
        if (is_contest_input(path)) {
            files_.insert(cases_.emplace_back(read_contest_case(path, job_)).file);
            return;
        }
        app::Input input(path);
        const std::string text = input.read_all();
        const std::string& file = input.name();
        const bool listing = path.extension() != ".regress" && !is_manifest(text);
        Manifest manifest = listing ? Manifest{read_listing(text, file, job_), {}} : read_manifest(text, file);
        const bool writable = fs::is_regular_file(path);
        const std::size_t hash = std::hash<std::string>()(text);
        for (Case& entry : manifest.cases) {
            entry.file_hash = hash;
            if (!entry.input_file.empty()) files_.insert(entry.input_file);
            if (!writable) entry.slot.reset();
            if (job_ == nullptr || entry.job == nullptr || entry.job == job_) cases_.push_back(std::move(entry));
        }
        for (const Manifest::Include& include : manifest.includes) {
            if (fs::exists(include.path)) {
                add_included(include.path);
            } else {
                cases_.push_back({file, include.line, "there is no " + include.path});
            }
        }
    }

    /// An included file has the jobs that it would have anyway, and ours only picks among them.
    void add_included(const std::string& path) {
        const Job* const wanted = std::exchange(job_, nullptr);
        const std::size_t start = cases_.size();
        add(path);
        job_ = wanted;
        if (wanted == nullptr) return;
        const auto other = [&](const Case& entry) { return entry.job != nullptr && entry.job != wanted; };
        cases_.erase(std::remove_if(cases_.begin() + start, cases_.end(), other), cases_.end());
    }

    const Job* job_;
    std::set<fs::path> seen_;
    std::vector<Case> cases_;
    std::set<std::string> files_;
};

}  // namespace

Corpus gather(const std::vector<std::string>& paths, const Job* job) {
    Gatherer gatherer(job);
    for (const std::string& path : paths) gatherer.add(path);
    return std::move(gatherer).corpus();
}

}  // namespace dlx::regress
