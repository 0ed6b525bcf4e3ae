#include "formats/builder.hpp"
#include "formats/readers.hpp"

namespace dlx::formats {
namespace {

constexpr bool is_mark(char letter) { return std::string_view("<>[]:;").find(letter) != std::string_view::npos; }

/// Names and single marks, whatever lines they are on. It reads no further than it is asked, so that the current
/// line is the one to blame.
class Tokens {
public:
    explicit Tokens(Lines& lines) : lines_(lines) {}

    /// Empty at the end.
    std::string_view peek() {
        rest_ = trim(rest_);
        while (rest_.empty() && lines_.next()) {
            const std::string_view line = trim(lines_.text());
            if (!line.starts_with('|') && !line.starts_with("//")) rest_ = line;
        }
        if (rest_.empty() || is_mark(rest_.front())) return rest_.substr(0, 1);
        std::size_t end = 0;
        while (end < rest_.size() && !is_space(rest_[end]) && !is_mark(rest_[end])) ++end;
        return rest_.substr(0, end);
    }

    bool take(std::string_view mark) {
        if (peek() != mark) return false;
        rest_.remove_prefix(mark.size());
        return true;
    }

    /// Like `take`, for a mark that must be on the current line.
    bool take_here(std::string_view mark) { return !trim(rest_).empty() && take(mark); }

    std::string_view name(const char* wanted) {
        const std::string_view token = peek();
        if (token.empty()) throw Error(std::string("the file ends where ") + wanted + " should be");
        if (is_mark(token.front())) throw Error(std::string("expected ") + wanted + ", not " + quote(token));
        rest_.remove_prefix(token.size());
        return token;
    }

    std::uint32_t number() {
        const std::string_view token = name("a multiplicity");
        const auto value = to_number<std::uint32_t>(token);
        if (!value) throw Error(quote(token) + " is not a multiplicity, as in name:2 or name:1;3, up to 4294967295");
        return *value;
    }

private:
    Lines& lines_;
    std::string_view rest_;
};

void read_items(Tokens& tokens, Problem& problem) {
    if (!tokens.take("<")) throw Error("a miniexact file starts with '<'");
    while (!tokens.take(">")) {
        const std::string_view name = tokens.name("an item or '>'");
        Multiplicity times;
        if (tokens.take_here(":")) {
            times.low = tokens.number();
            times.high = tokens.take_here(";") ? tokens.number() : times.low;
        }
        problem.add_primary(name, times);
    }
    if (!tokens.take("[")) return;
    while (!tokens.take("]")) problem.add_secondary(tokens.name("an item or ']'"));
}

}  // namespace

bool may_be_miniexact(Lines lines) { return Tokens(lines).take("<"); }

ReadResult read_miniexact(Lines& lines) {
    Builder builder(Format::miniexact);
    Tokens tokens(lines);
    read_items(tokens, builder.problem());
    while (!tokens.peek().empty()) {
        const std::size_t line = lines.number();
        while (!tokens.take(";")) {
            const std::string_view name = tokens.name("an item or ';'");
            builder.add_use(name, tokens.take_here(":") ? std::optional(tokens.name("a colour")) : std::nullopt);
        }
        builder.end_option(line);
    }
    return builder.finish();
}

}  // namespace dlx::formats
