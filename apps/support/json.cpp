#include "support/json.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>

namespace dlx::app {

using Tree = nlohmann::ordered_json;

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
        throw ParseError(1 + std::ranges::count(text.substr(0, error.byte - 1), '\n'), "this is not valid JSON");
    } catch (const Tree::exception&) {
        throw Error("a number in the JSON is too large");
    }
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

}  // namespace dlx::app
