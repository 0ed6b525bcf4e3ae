#include "dlx/certificate.hpp"

#include <cstdint>
#include <unordered_set>
#include <vector>

#include "formats/words.hpp"

namespace dlx {
namespace {

const std::string signature = "dlx-certificate";
/// Raised when an earlier release would misread what this one writes.
constexpr int certificate_version = 1;

void read_signature(TextLines& lines) {
    if (!formats::next_uncommented(lines, '#')) throw Error("this is empty, and not a certificate");
    const std::vector<std::string_view> words = split(lines.text());
    const int version = words.size() == 2 && words[0] == signature ? to_number<int>(words[1]).value_or(0) : 0;
    if (version < 1) throw Error("this is not a certificate, which starts with '" + signature + " 1'");
    if (version > certificate_version) {
        throw Error("this is in version " + std::to_string(version) + " of the format, which needs a newer dlx");
    }
}

void read_modulus(std::string_view figure, std::uint32_t& modulus) {
    if (modulus != 0) throw Error("there is a modulus already");
    modulus = to_number<std::uint32_t>(trim(figure)).value_or(0);
    if (modulus < 2) throw Error("the modulus must be a whole number from 2 to 4294967295");
}

void read_group(std::string_view line, const Problem& problem, std::unordered_set<std::string_view>& names,
                Certificate& certificate) {
    const std::size_t colon = line.find(':');
    if (colon == std::string_view::npos || line.find_first_of(":|", colon + 1) != std::string_view::npos) {
        throw Error("expected a number, a colon and items, as in '-1: a b', not " + quote(line));
    }
    const std::string_view number = trim(line.substr(0, colon));
    const auto value = to_number<std::int32_t>(number);
    if (!value) throw Error(quote(number) + " is not a whole number from -2147483648 to 2147483647");
    for (const std::string_view name : split(line.substr(colon + 1))) {
        if (!names.insert(name).second) throw Error("item " + quote(name) + " has a number already");
        if (const auto item = problem.find_item(name)) {
            certificate.argument.terms.push_back({*item, *value});
        } else if (!certificate.stranger) {
            certificate.stranger = name;
        }
    }
}

}  // namespace

std::string write_certificate(const Problem& problem, const Argument& argument, std::string_view remarks) {
    std::string text = signature + " " + std::to_string(certificate_version) + "\n";
    for (TextLines lines(remarks); lines.next();) text.append("| ").append(lines.text()).push_back('\n');
    if (argument.modulus != 0) text += "modulus " + std::to_string(argument.modulus) + "\n";
    for (const auto& [value, names] : names_by_number(problem, argument)) {
        text += std::to_string(value) + ":";
        for (const std::string& name : names) text += " " + name;
        text += '\n';
    }
    return text;
}

NamesByNumber names_by_number(const Problem& problem, const Argument& argument) {
    NamesByNumber groups;
    for (const auto [item, value] : argument.terms) groups[value].push_back(problem.name(item));
    return groups;
}

Certificate read_certificate(std::string_view text, const Problem& problem) {
    return formats::read_blaming_line(text, [&](TextLines& lines) {
        Certificate certificate;
        std::unordered_set<std::string_view> names;
        for (read_signature(lines); formats::next_uncommented(lines, '#');) {
            std::string_view rest = lines.text();
            formats::take_word(rest) == "modulus" ? read_modulus(rest, certificate.argument.modulus)
                                                  : read_group(lines.text(), problem, names, certificate);
        }
        return certificate;
    });
}

}  // namespace dlx
