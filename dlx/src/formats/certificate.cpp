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

class CertificateReader {
public:
    explicit CertificateReader(const Problem& problem) : problem_(problem) {}

    Certificate read(std::string_view text) {
        bool is_signed = false;
        for (TextLines lines(text); formats::next_uncommented(lines, '#');) {
            line_ = lines.number();
            const std::vector<std::string_view> words = split(lines.text());
            if (!is_signed) {
                read_signature(words);
            } else if (words[0] == "modulus") {
                read_modulus(words);
            } else {
                read_group(lines.text());
            }
            is_signed = true;
        }
        if (!is_signed) throw ParseError(1, "this is empty, and not a certificate");
        return certificate_;
    }

private:
    void read_signature(const std::vector<std::string_view>& words) const {
        const int version = words.size() == 2 && words[0] == signature ? to_number<int>(words[1]).value_or(0) : 0;
        if (version < 1) throw ParseError(line_, "this is not a certificate, which starts with '" + signature + " 1'");
        if (version > certificate_version) {
            throw ParseError(
                line_, "this is in version " + std::to_string(version) + " of the format, which needs a newer dlx");
        }
    }

    void read_modulus(const std::vector<std::string_view>& words) {
        std::uint32_t& modulus = certificate_.argument.modulus;
        if (modulus != 0) throw ParseError(line_, "there is a modulus already");
        modulus = words.size() == 2 ? to_number<std::uint32_t>(words[1]).value_or(0) : 0;
        if (modulus < 2) throw ParseError(line_, "the modulus must be a whole number from 2 to 4294967295");
    }

    void read_group(std::string_view line) {
        const std::size_t colon = line.find(':');
        if (colon == std::string_view::npos || line.find_first_of(":|", colon + 1) != std::string_view::npos) {
            throw ParseError(line_, "expected a number, a colon and items, as in '-1: a b', not " + quote(line));
        }
        const std::string_view number = trim(line.substr(0, colon));
        const auto value = to_number<std::int32_t>(number);
        if (!value) throw ParseError(line_, quote(number) + " is not a whole number from -2147483648 to 2147483647");
        for (const std::string_view name : split(line.substr(colon + 1))) {
            if (!names_.insert(name).second) throw ParseError(line_, "item " + quote(name) + " has a number already");
            if (const auto item = problem_.find_item(name)) {
                certificate_.argument.terms.push_back({*item, *value});
            } else if (!certificate_.stranger) {
                certificate_.stranger = name;
            }
        }
    }

    const Problem& problem_;
    Certificate certificate_;
    std::unordered_set<std::string_view> names_;
    std::size_t line_ = 0;
};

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
    return CertificateReader(problem).read(text);
}

}  // namespace dlx
