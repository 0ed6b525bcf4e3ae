#include "regress/manifest.hpp"

#include <algorithm>
#include <filesystem>

#include "common/ignorable.hpp"
#include "common/lines.hpp"
#include "regress/job.hpp"

namespace dlx::regress {
namespace {

std::string beside(const std::string& file, std::string_view name) {
    if (name.empty()) throw Error("expected JOB FILE = RESULT, or include PATH");
    const std::filesystem::path folder = std::filesystem::path(file).parent_path();
    std::string path(name);
    // A backslash is Windows' separator, unless it is part of a file's name.
    if (std::error_code ignored; !std::filesystem::exists(folder / path, ignored))
        std::ranges::replace(path, '\\', '/');
    return folder / path;
}

/// `rest` is "FILE = RESULT", "FILE <= CEILING", "FILE =" or "FILE", and lies in `text`.
void read_case(Case& entry, std::string_view rest, std::string_view text) {
    const bool has_ceiling = entry.job->measure == Measure::penalty;
    const std::size_t sign = rest.rfind('=');
    std::string_view name = rest.substr(0, sign);
    const std::string_view result = trim(rest.substr(std::min(name.size() + 1, rest.size())));
    if (name.ends_with('<')) {
        if (!has_ceiling) throw Error("only a penalty has a ceiling; write =");
        name.remove_suffix(1);
    }
    entry.input_file = beside(entry.file, trim(name));
    entry.slot = Slot{static_cast<std::size_t>(result.data() - text.data()), result.size()};
    if (result.empty()) {
        entry.slot->prefix = sign != std::string_view::npos ? " " : has_ceiling ? " <= " : " = ";
    } else if (entry.job->can_expect(result)) {
        entry.expected = result;
    } else {
        throw Error(quote(result) + " cannot be the result of " + std::string(entry.job->name) + "; expected " +
                    (entry.job->measure == Measure::solvable ? "solved or none" : "a whole number"));
    }
}

bool has_mark(std::string_view line) { return trim(line).starts_with(manifest_mark); }

/// Moves to the header, past any title.
void find_header(TextLines& lines) {
    const std::string wanted = std::string(manifest_mark) + " " + std::to_string(manifest_version);
    std::vector<std::string_view> keywords = job_names();
    keywords.emplace_back("include");
    lines.next_but(
        [&](std::string_view line) { return !has_mark(line) && ignorable::is_manifest_title(line, keywords); });
    if (!has_mark(lines.text())) throw ParseError(lines.number(), "a manifest begins with the line '" + wanted + "'");
    if (split(ignorable::without_manifest_comment(lines.text())) != split(wanted)) {
        throw ParseError(lines.number(), "this release reads '" + wanted + "', not " + quote(lines.text()));
    }
}

}  // namespace

bool is_manifest(std::string_view text) {
    return TextLines(text).next_but([](std::string_view line) { return !has_mark(line); });
}

Manifest read_manifest(std::string_view text, const std::string& file) {
    TextLines lines(text);
    find_header(lines);
    Manifest manifest;
    while (lines.next_but(ignorable::is_blank)) {
        const std::size_t number = lines.number();
        const std::string_view words = ignorable::without_manifest_comment(lines.text());
        if (words.empty()) continue;
        const std::string_view first = words.substr(0, words.find_first_of(" \t"));
        const std::string_view rest = trim(words.substr(first.size()));
        try {
            if (first == "include") {
                manifest.includes.push_back({number, beside(file, rest)});
            } else {
                Case entry{.file = file, .line = number, .job = &job_named(first)};
                read_case(entry, rest, text);
                manifest.cases.push_back(std::move(entry));
            }
        } catch (const Error& error) {
            manifest.cases.push_back({file, number, error.what()});
        }
    }
    return manifest;
}

}  // namespace dlx::regress
