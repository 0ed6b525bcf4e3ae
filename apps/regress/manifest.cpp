#include "regress/manifest.hpp"

#include <algorithm>
#include <filesystem>

#include "common/text.hpp"

namespace dlx::regress {
namespace {

constexpr std::string_view blanks = " \t";

/// A file's name may hold `#`, so a comment that does not begin its line has a blank on each side of the sign.
std::string_view without_comment(std::string_view line) {
    line = trim(line);
    for (const std::string_view word : split(line)) {
        if (word == "#" || line.starts_with('#')) return trim(line.substr(0, word.data() - line.data()));
    }
    return line;
}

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

/// Passes over a title, but refuses what looks like a case, which would otherwise be lost.
std::size_t find_header(const std::vector<std::string_view>& lines) {
    const auto header = std::ranges::find_if(lines, has_mark);
    const auto stray = std::find_if(lines.begin(), header, [](std::string_view line) {
        const std::string_view words = without_comment(line);
        return words.find(" = ") != std::string_view::npos || words.find("<=") != std::string_view::npos ||
               words.starts_with("include ");
    });
    const std::string wanted = std::string(manifest_mark) + " " + std::to_string(manifest_version);
    if (stray != header || header == lines.end()) {
        throw ParseError(stray != header ? stray - lines.begin() + 1 : 1,
                         "a manifest begins with the line '" + wanted + "'");
    }
    const std::size_t number = header - lines.begin() + 1;
    if (split(without_comment(*header)) != split(wanted)) {
        throw ParseError(number, "this release reads '" + wanted + "', not " + quote(*header));
    }
    return number;
}

}  // namespace

bool is_manifest(std::string_view text) { return std::ranges::any_of(lines_of(text), has_mark); }

Manifest read_manifest(std::string_view text, const std::string& file) {
    const std::vector<std::string_view> lines = lines_of(text);
    Manifest manifest;
    for (std::size_t number = find_header(lines) + 1; number <= lines.size(); ++number) {
        const std::string_view words = without_comment(lines[number - 1]);
        if (words.empty()) continue;
        const std::string_view first = words.substr(0, words.find_first_of(blanks));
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
