#include "common/json.hpp"

#include <cmath>
#include <istream>
#include <limits>
#include <nlohmann/json.hpp>
#include <streambuf>

#include "common/lines.hpp"

namespace dlx {

using Tree = nlohmann::ordered_json;

namespace {

/// Both feeds the parser and takes its events, so that it knows where each one is.
class RowEvents final : public std::streambuf, public Tree::json_sax_t {
public:
    RowEvents(std::string_view text, std::function<void(std::string_view, std::size_t)> on_cell,
              std::function<void(std::size_t)> on_row_end)
        : on_cell_(std::move(on_cell)), on_row_end_(std::move(on_row_end)) {
        char* const start = const_cast<char*>(text.data());  // Nothing is put back.
        setg(start, start, start + text.size());
    }

    bool null() override { return cell("null"); }
    bool boolean(bool value) override { return cell(value ? "1" : "0"); }
    bool number_integer(number_integer_t value) override { return cell(std::to_string(value)); }
    bool number_unsigned(number_unsigned_t value) override {
        return value <= 1 ? boolean(value == 1) : cell(std::to_string(value));
    }
    bool number_float(number_float_t, const string_t& text) override { return cell(text); }
    bool string(string_t& text) override { return cell(text); }
    bool start_array(std::size_t) override { return ++depth_ <= 2; }
    bool end_array() override {
        if (depth_ == 2) on_row_end_(offset());
        has_rows_ = has_rows_ || depth_ == 2;
        --depth_;
        return has_rows_;
    }
    bool binary(binary_t&) override { return false; }
    bool start_object(std::size_t) override { return false; }
    bool key(string_t&) override { return false; }
    bool end_object() override { return false; }
    bool parse_error(std::size_t, const std::string&, const Tree::exception&) override { return false; }

private:
    [[nodiscard]] std::size_t offset() const { return static_cast<std::size_t>(gptr() - eback()); }

    bool cell(std::string_view text) {
        if (depth_ == 2) on_cell_(text, offset());
        return depth_ == 2;
    }

    std::function<void(std::string_view, std::size_t)> on_cell_;
    std::function<void(std::size_t)> on_row_end_;
    int depth_ = 0;
    bool has_rows_ = false;
};

}  // namespace

struct Json::Value {
    Tree tree;

    const Tree& expect(bool satisfied, const char* kind) const {
        if (!satisfied) throw Error(std::string("expected ") + kind + " in the JSON, not this " + tree.type_name());
        return tree;
    }
};

Json::Json(Value value) : value_(std::make_unique<Value>(std::move(value))) {}
Json::Json() : Json(Value{}) {}
Json::Json(bool value) : Json(Value{value}) {}
Json::Json(std::int64_t value) : Json(Value{value}) {}
Json::Json(std::uint64_t value) : Json(Value{value}) {}
Json::Json(double value) : Json(Value{value}) {}
Json::Json(std::string_view text) : Json(Value{text}) {}
Json::Json(const Count& count) : Json(count.to_string()) {}

Json::Json(Status status) : Json("stopped") {
    if (status != Status::stopped) value_->tree = status == Status::solved ? "solved" : "no_solution";
}

Json::Json(const Statistics& statistics)
    : Json(object({{"nodes", statistics.nodes},
                   {"remembered", statistics.remembered},
                   {"seconds", statistics.elapsed.count()}})) {}

Json::Json(const Json& other) : Json(*other.value_) {}
Json::Json(Json&& other) noexcept = default;
Json::~Json() = default;

Json& Json::operator=(Json other) noexcept {
    value_ = std::move(other.value_);
    return *this;
}

Json Json::array() { return Json(Value{Tree::array()}); }

Json Json::object(std::initializer_list<std::pair<std::string_view, Json>> members) {
    Json result(Value{Tree::object()});
    for (const auto& [key, member] : members) result.set(key, member);
    return result;
}

void Json::push(Json element) { value_->tree.push_back(std::move(element.value_->tree)); }

void Json::set(std::string_view key, Json member) {
    const Tree& tree = value_->tree[std::string(key)] = std::move(member.value_->tree);
    if (tree.is_number_integer() && std::abs(tree.get<double>()) >= 0x1p53)
        set(std::string(key) + "_text", tree.dump());
}

std::string Json::dump() const { return value_->tree.dump(-1, ' ', false, Tree::error_handler_t::replace); }

Json Json::parse(std::string_view text) {
    // Copying a value recurses, so a hostile depth would overflow the stack.
    const auto limit_depth = [](int depth, Tree::parse_event_t, Tree&) {
        if (depth > 32) throw Error("the JSON is nested too deeply");
        return true;
    };
    try {
        return Json(Value{Tree::parse(text, limit_depth)});
    } catch (const Tree::parse_error& error) {
        throw ParseError(line_at(text, error.byte - 1), "this is not valid JSON");
    } catch (const Tree::exception&) {
        throw Error("a number in the JSON is too large");
    }
}

bool Json::read_rows(std::string_view text, const std::function<void(std::string_view, std::size_t)>& on_cell,
                     const std::function<void(std::size_t)>& on_row_end) {
    RowEvents events(text, on_cell, on_row_end);
    std::istream stream(&events);
    return Tree::sax_parse(stream, &events);
}

bool Json::has(std::string_view key) const { return value_->tree.contains(std::string(key)); }

Json Json::at(std::string_view key) const {
    if (!has(key)) throw Error("the JSON lacks \"" + std::string(key) + "\"");
    return Json(Value{value_->tree[std::string(key)]});
}

std::vector<Json> Json::elements() const {
    std::vector<Json> result;
    for (const Tree& tree : value_->expect(value_->tree.is_array(), "an array")) result.push_back(Json(Value{tree}));
    return result;
}

std::string Json::text() const { return value_->expect(value_->tree.is_string(), "a string").get<std::string>(); }

std::int64_t Json::integer() const {
    const Tree& tree = value_->tree;
    const bool fits = tree.is_number_unsigned() ? tree.get<std::uint64_t>() <= std::numeric_limits<std::int64_t>::max()
                                                : tree.is_number_integer();
    return value_->expect(fits, "a 64-bit integer").get<std::int64_t>();
}

double Json::real() const { return value_->expect(value_->tree.is_number(), "a number").get<double>(); }

bool Json::boolean() const { return value_->expect(value_->tree.is_boolean(), "true or false").get<bool>(); }

}  // namespace dlx
