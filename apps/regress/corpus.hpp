#pragma once

#include <deque>
#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "regress/case.hpp"
#include "regress/listing.hpp"
#include "support/input.hpp"

namespace dlx::regress {

/// The cases in some files and folders, each file once, read as they are asked for.
class Corpus {
public:
    /// `job` may be null. Otherwise it picks the cases of manifests, and is the job of all other files.
    Corpus(const std::vector<std::string>& paths, const Job* job);

    /// What cannot be read becomes a case with a fault. Throws `app::Failure` only if a limit stops the reading.
    std::optional<Case> next();

    /// The files that were read or named since the last call, also by the cases of other jobs.
    std::vector<std::string> take_files() { return std::exchange(new_files_, {}); }

private:
    struct Source {
        std::string path;
        /// Null in an included file: it has the jobs that it would have anyway, and ours only picks among them.
        const Job* job;
        bool is_in_folder = false;
    };
    using Pending = std::variant<Case, Source>;

    std::optional<Case> step();
    std::vector<Pending> open_folder();
    std::vector<Pending> open_file();
    void note_file(const std::string& path);
    [[nodiscard]] Case stamped(Case entry) const;

    const Job* job_;
    std::deque<Pending> pending_;
    std::set<std::filesystem::path> opened_;
    std::set<std::filesystem::path> named_;
    std::vector<std::string> new_files_;

    // The file that is being read. It has no stamp unless results can be recorded in it.
    Source source_{};
    std::optional<Stamp> stamp_;
    std::optional<app::Input> input_;
    std::optional<Listing> listing_;
};

}  // namespace dlx::regress
