// XML, such as OpenSudoku's, in which a puzzle is an attribute or the text of an element.

#include <algorithm>
#include <boost/property_tree/xml_parser.hpp>
#include <sstream>

#include "common/text.hpp"
#include "text/forms.hpp"

namespace dlx::sudoku::text {
namespace {

using Tree = boost::property_tree::ptree;

/// Follows the tags of a growing text, to find where its outermost element ends.
class Tags {
public:
    /// Returns true if all are closed.
    bool pass(std::string_view text) {
        while (depth_ <= std::ptrdiff_t{deepest_member}) {
            if (closer_.empty()) {
                start_ = text.find('<', at_);
                at_ = std::min(start_, text.size());
                if (at_ + 1 >= text.size()) return depth_ <= 0 && at_ == text.size();
                const std::string_view tag = text.substr(start_);
                closer_ = tag.starts_with("<!--") ? "-->" : tag.starts_with("<![CDATA[") ? "]]>" : ">";
            }
            const std::size_t end = text.find(closer_, at_);
            at_ = std::min(end, text.size() - std::min(text.size(), closer_.size()));
            if (end == std::string_view::npos) return false;
            if (text[start_ + 1] == '/') --depth_;
            if (std::string_view("/!?").find(text[start_ + 1]) == std::string_view::npos && text[end - 1] != '/')
                ++depth_;
            at_ = end + std::exchange(closer_, {}).size();
        }
        return true;
    }

    [[nodiscard]] bool is_in_comment() const { return closer_ == "-->"; }
    [[nodiscard]] bool is_too_deep() const { return depth_ > std::ptrdiff_t{deepest_member}; }

private:
    std::ptrdiff_t depth_ = 0;
    std::size_t at_ = 0;
    std::size_t start_ = 0;
    std::string_view closer_;
};

/// An export of OpenSudoku has each cell's digit, the player's notes and whether it may be changed.
std::string plain_cells(std::string text) {
    constexpr std::size_t fields_a_cell = 3;
    std::ranges::replace_if(
        text, [](char byte) { return byte == '\n' || byte == '\r'; }, ' ');
    const Words fields = split(text, "| ");
    if (!text.starts_with("version:") || fields.size() != 2 + fields_a_cell * Shape().cell_count())
        return std::string(trim(text));
    std::string cells;
    for (std::size_t at = 2; at < fields.size(); at += fields_a_cell) cells += fields[at];
    return cells;
}

/// Makes members of a tree. That has no lines, so each element is found again in the text.
class XmlBuilder {
public:
    XmlBuilder(std::string_view text, std::size_t line) : rest_(text), line_(line) {}

    Member build(const std::string& name, const Tree& tree) {
        const std::size_t start = name.empty() ? 0 : std::min(rest_.find('<' + name), rest_.size());
        line_ += std::ranges::count(rest_.substr(0, start), '\n');
        rest_.remove_prefix(std::min(start + name.size(), rest_.size()));
        Member element{name, line_, plain_cells(tree.data())};
        // An empty element is a switch, unless it is a list or a note.
        if (tree.empty() && element.text.empty() && !name.ends_with('s') && role_of(name) >= Role::rule)
            element.text = "on";
        if (tree.empty()) return element;
        element.kind = Member::Kind::object;
        const bool are_rules = starts_as_iss(element.text) && tree.size() > tree.count("<xmlattr>");
        if (!element.text.empty())
            element.members.push_back({are_rules ? "rules" : name, line_, std::exchange(element.text, {})});
        for (const auto& [key, inner] : tree) {
            if (key != "<xmlattr>") element.members.push_back(build(key, inner));
            if (key != "<xmlattr>") continue;
            for (const auto& [attribute, value] : inner) {
                if (!attribute.starts_with("xml"))
                    element.members.push_back({attribute, line_, plain_cells(value.data())});
            }
        }
        return element;
    }

private:
    std::string_view rest_;
    std::size_t line_;
};

}  // namespace

Reading read_xml(const Text& text) {
    namespace parser = boost::property_tree::xml_parser;
    const std::string_view first = trim(text[0].text);
    if (first.size() < 2 || first[0] != '<' || !(is_letter(first[1]) || first[1] == '?' || first[1] == '!')) return {};
    Tags tags;
    auto [document, height] = Document(text, 0, [&](std::string_view all) { return tags.pass(all); });
    if (document.size() > Document::largest)
        return damaged(height, {text[0].number, "XML of over 256 MiB is not read"});
    if (tags.is_too_deep()) return damaged(height, {text[0].number, "this XML is nested too deeply"});
    Tree tree;
    try {
        std::istringstream in(document);
        parser::read_xml(in, tree, parser::no_comments);
    } catch (const parser::xml_parser_error& error) {
        // An element that is never closed does not cost the puzzles of other forms after it.
        while (height > 1 && !tags.is_in_comment() && text[height - 1].text.find_first_of("<>") == std::string::npos)
            --height;
        const std::size_t line = text[0].number + std::max<std::size_t>(error.line(), 1) - 1;
        return damaged(height, {line, "this is not valid XML: " + error.message()});
    }
    const Member root = XmlBuilder(document, text[0].number).build("", tree);
    if (root.members.empty()) return {Reading::Fit::yes, height};
    // Tags around a title or a link are only punctuation.
    const auto is_title = [](const Member& member) {
        return member.kind == Member::Kind::text && !names_puzzle(member.name) && !looks_like_puzzle(member.text);
    };
    if (height == 1 && (std::ranges::all_of(root.members, is_title) || first.starts_with("<a href"))) return {};
    return {Reading::Fit::yes, height, read_members(root, text.settings)};
}

}  // namespace dlx::sudoku::text
