#include "support/arguments.hpp"

#define BOOST_NO_CXX98_FUNCTION_BASE  // Boost 1.74 does not know that libc++ has dropped std::unary_function.

#include <algorithm>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <boost/program_options/value_semantic.hpp>
#include <cctype>
#include <cmath>

#include "common/text.hpp"

namespace dlx::app {

namespace po = boost::program_options;

Arguments::Arguments(const Command& command, std::span<const std::string> words) : command_(&command) {
    po::options_description known;
    auto declare = known.add_options();
    declare("help,h", "");
    for (const Flag& flag : command.flags) {
        declare(std::string(flag.name).c_str(), new po::untyped_value(flag.value.empty()), "");
    }
    // An abbreviation that works today would stop working when a flag is added.
    constexpr int style = po::command_line_style::default_style & ~po::command_line_style::allow_guessing;
    try {
        po::command_line_parser parser({words.begin(), words.end()});
        for (const po::option& option : parser.options(known).style(style).run().options) {
            auto& values = option.string_key.empty() ? files_ : values_[option.string_key];
            values.insert(values.end(), option.value.begin(), option.value.end());
        }
    } catch (const po::error& error) {
        misuse(error.what());
    }
    if (has("help")) return;
    check_operands();
    check_values();
    if (files_.empty()) files_.emplace_back("-");
}

void Arguments::check_operands() const {
    const std::vector<std::string_view> names = split(command_->operands);
    if (files_.size() < names.size() && !names[files_.size()].starts_with('[')) {
        misuse(std::string(split(names[files_.size()], ".").front()) + " is missing");
    }
    if (files_.size() > names.size() && command_->operands.find("...") == std::string_view::npos) {
        misuse("unexpected argument " + quote(files_[names.size()]));
    }
}

void Arguments::check_values() const {
    for (const Flag& flag : command_->flags) {
        const std::vector<std::string> values = texts(flag.name);
        if (values.size() > 1 && !flag.repeatable) misuse("--" + std::string(flag.name) + " is given more than once");
        const std::vector<std::string_view> choices = split(flag.value, "|");
        for (const std::string& value : values) {
            if (choices.size() > 1 && std::ranges::count(choices, value) == 0) {
                reject(flag.name, "one of " + std::string(flag.value));
            }
            if (flag.value == "FILE" && (value.empty() || value.starts_with("--"))) reject(flag.name, "a file's name");
        }
    }
}

std::vector<std::string> Arguments::texts(std::string_view flag) const {
    const auto entry = values_.find(flag);
    return entry == values_.end() ? std::vector<std::string>() : entry->second;
}

std::optional<std::string> Arguments::text(std::string_view flag) const {
    const std::vector<std::string> values = texts(flag);
    return values.empty() ? std::nullopt : std::optional(values.back());
}

std::optional<std::uint64_t> Arguments::number(std::string_view flag, std::uint64_t low, std::uint64_t high) const {
    const auto given = text(flag);
    if (!given) return std::nullopt;
    const auto value = to_number<std::uint64_t>(*given);
    if (!value || *value < low || *value > high) {
        const bool open = high == std::numeric_limits<std::uint64_t>::max();
        reject(flag, "a whole number from " + std::to_string(low) + (open ? " up" : " to " + std::to_string(high)));
    }
    return value;
}

std::optional<Seconds> Arguments::seconds(std::string_view flag) const {
    const auto given = text(flag);
    if (!given) return std::nullopt;
    const double value = to_number<double>(*given).value_or(-1);
    if (!std::isfinite(value) || value < 0) reject(flag, "a number of seconds, such as 2.5");
    // Thirty years are as good as for ever, and a clock that counts nanoseconds can still hold them.
    return Seconds(std::min(value, 1e9));
}

std::optional<std::size_t> Arguments::bytes(std::string_view flag) const {
    auto given = text(flag);
    if (!given) return std::nullopt;
    for (char& letter : *given) letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
    const std::size_t digits = std::min(given->find_first_not_of("0123456789."), given->size());
    const std::string unit = given->substr(digits);
    double value = to_number<double>(given->substr(0, digits)).value_or(-1);
    for (const std::string prefix : {"", "K", "M", "G", "T"}) {
        const bool named = !unit.empty() && (unit == prefix || unit == prefix + "B" || unit == prefix + "IB");
        if (value == 0 || (named && value > 0 && value < 1e18)) return static_cast<std::size_t>(value);
        value *= 1024;
    }
    reject(flag, "a size with its unit, such as 512M or 2G");
}

void Arguments::reject(std::string_view flag, const std::string& wanted) const {
    misuse("--" + std::string(flag) + " takes " + wanted + ", not " + quote(text(flag).value_or("")));
}

void Arguments::exclude(std::string_view one, std::string_view other) const {
    if (has(one) && has(other)) misuse("--" + std::string(one) + " does not go with --" + std::string(other));
}

void Arguments::misuse(const std::string& cause) const {
    throw Failure(cause + "; see 'dlx " + std::string(command_->name) + " --help'");
}

}  // namespace dlx::app
