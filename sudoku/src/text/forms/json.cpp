// JSON, or a list as Python prints it, in which a puzzle is a string or an array of rows.

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>
#include <string>
#include <vector>

#include "common/text.hpp"
#include "text/forms.hpp"

namespace dlx::sudoku::text {
namespace {

/// Builds the members with their lines, and keeps those that share a name.
class JsonBuilder : public nlohmann::json::json_sax_t {
public:
    JsonBuilder(const std::string& text, std::size_t line) : text_(text), in_(text), line_(line) {}

    /// Throws `ReadError`.
    Member build() {
        if (!nlohmann::json::sax_parse(in_, this)) throw ReadError(line(), "this is not valid JSON: " + fault_);
        return std::move(open_.front().members.front());
    }

    bool null() override { return add(""); }
    bool boolean(bool value) override { return add(value ? "true" : "false"); }
    bool number_integer(number_integer_t value) override { return add(std::to_string(value)); }
    bool number_unsigned(number_unsigned_t value) override { return add(std::to_string(value)); }
    bool number_float(number_float_t /*value*/, const string_t& text) override { return add(without_exponents(text)); }
    bool string(string_t& text) override { return add(std::string(trim(in_ascii(text)))); }
    bool binary(binary_t& /*bytes*/) override { return false; }
    bool key(string_t& name) override {
        name_ = name;
        return true;
    }
    bool start_object(std::size_t /*size*/) override { return start(Member::Kind::object); }
    bool start_array(std::size_t /*size*/) override { return start(Member::Kind::list); }
    bool end_object() override { return end_array(); }
    bool end_array() override {
        open_[open_.size() - 2].members.push_back(std::move(open_.back()));
        open_.pop_back();
        return true;
    }
    bool parse_error(std::size_t /*offset*/, const std::string& token,
                     const nlohmann::json::exception& /*error*/) override {
        fault_ = token.empty() ? "it ends too soon" : "it goes wrong at " + quote(token);
        return false;
    }

private:
    std::size_t line() {
        const auto offset = static_cast<std::size_t>(in_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
        for (; counted_ + 1 < offset; ++counted_) line_ += text_[counted_] == '\n' ? 1 : 0;
        return line_;
    }

    bool add(std::string text) {
        open_.back().members.push_back({std::exchange(name_, {}), line(), std::move(text)});
        return true;
    }

    bool start(Member::Kind kind) {
        open_.push_back({std::exchange(name_, {}), line(), "", kind});
        return open_.size() <= deepest_member;
    }

    const std::string& text_;
    std::istringstream in_;
    std::size_t line_;
    std::size_t counted_ = 0;
    std::vector<Member> open_{1};
    std::string name_;
    std::string fault_ = "it is nested too deeply";
};

/// Follows the brackets of a growing text, but for those in strings.
class Brackets {
public:
    /// Returns true if all are closed, or never can be.
    bool pass(std::string_view text) {
        for (; at_ < text.size(); ++at_) {
            const char sign = text[at_];
            at_ += sign == '\\' ? 1 : 0;
            in_string_ = in_string_ != (sign == '"');
            if (!in_string_) depth_ += (sign == '[' || sign == '{' ? 1 : 0) - (sign == ']' || sign == '}' ? 1 : 0);
        }
        return depth_ <= 0 || depth_ > std::ptrdiff_t{deepest_member} || in_string_;
    }

private:
    std::size_t at_ = 0;
    std::ptrdiff_t depth_ = 0;
    bool in_string_ = false;
};

}  // namespace

Member parse_json(const std::string& text, std::size_t line) { return JsonBuilder(text, line).build(); }

Reading read_json(const Text& text) {
    const std::string_view first = text[0].text;
    const std::size_t start = first.find_first_of("[{");
    if (start == std::string_view::npos) return {};
    // A program may have given it a name.
    const std::string_view name = trim(first.substr(0, start));
    const bool is_assigned = name.find('=') != std::string_view::npos && (name.ends_with('=') || name.ends_with('('));
    if (!name.empty() && !(is_assigned && name.size() < 2 * shortest_puzzle && mentions_in(name, 0).empty())) return {};

    Brackets brackets;
    auto [document, height] = Document(text, start, [&](std::string_view all) { return brackets.pass(all); });
    if (document.size() > Document::largest)
        return damaged(height, {text[0].number, "JSON of over 256 MiB is not read; write a record on each line"});
    if (is_assigned) document.erase(document.find_last_not_of(");, ") + 1);
    if (document.find('"') == std::string::npos) {
        std::ranges::replace(document, '\'', '"');
        replace_all(document, "None", "null");
    }
    try {
        const Member root = parse_json(document, text[0].number);
        std::vector<Part> parts = read_members(root, text.settings);
        // A short array may be a title, or a row of a block.
        if (root.kind == Member::Kind::list && document.size() < 2 * shortest_puzzle && !parts.front().grid) return {};
        const bool is_read = root.kind == Member::Kind::object ||
                             std::ranges::any_of(parts, [](const Part& part) { return !part.error; }) ||
                             document.find('"') != std::string::npos;
        return {is_read ? Reading::Fit::yes : Reading::Fit::damaged, height, std::move(parts)};
    } catch (const ReadError& error) {
        // Brackets around rows or words are only punctuation, and the other forms account for what they hold.
        const bool has_members = document.find("\":") != std::string::npos || text[0].is(Line::Kind::overlong);
        while (height > 1 && text[height - 1].text.find_first_of("\"[]{}") == std::string::npos) --height;
        return has_members ? damaged(height, error) : Reading();
    }
}

}  // namespace dlx::sudoku::text
