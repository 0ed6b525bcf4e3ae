#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "dlx/count.hpp"
#include "dlx/search.hpp"

namespace dlx {

/// A JSON value. It keeps nlohmann's header, which is slow to compile, to one source file.
///
///     Json::object({{"status", result.status}, {"count", result.count}}).line()
class Json {
public:
    /// null.
    Json();
    Json(bool value);
    Json(std::int64_t value);
    Json(std::uint64_t value);
    template <std::integral Number>
    Json(Number value) : Json(std::conditional_t<std::is_signed_v<Number>, std::int64_t, std::uint64_t>{value}) {}
    Json(double value);
    Json(std::string_view text);
    Json(const std::string& text) : Json(std::string_view(text)) {}
    Json(const char* text) : Json(std::string_view(text)) {}
    /// A string of digits, since many readers round large numbers.
    Json(const Count& count);
    /// "solved", "no_solution" or "stopped".
    Json(Status status);
    Json(const Statistics& statistics);
    template <class Element>
    Json(const std::vector<Element>& elements) : Json(array()) {
        for (const Element& element : elements) push(element);
    }

    Json(const Json& other);
    Json(Json&& other) noexcept;
    Json& operator=(Json other) noexcept;
    ~Json();

    static Json array();
    /// Members keep their order.
    static Json object(std::initializer_list<std::pair<std::string_view, Json>> members = {});

    void push(Json element);
    /// An integer that a `double` might round is also set as a string, under `key` with "_text" added.
    void set(std::string_view key, Json member);

    /// On one line. Bytes that are not UTF-8 become U+FFFD.
    [[nodiscard]] std::string dump() const;
    [[nodiscard]] std::string line() const { return dump() + "\n"; }

    /// These throw `Error` if the text is not JSON, or the value is not of the kind asked for.
    static Json parse(std::string_view text);
    [[nodiscard]] bool has(std::string_view key) const;
    [[nodiscard]] Json at(std::string_view key) const;
    [[nodiscard]] std::vector<Json> elements() const;
    [[nodiscard]] std::string text() const;
    [[nodiscard]] std::int64_t integer() const;
    [[nodiscard]] double real() const;
    [[nodiscard]] bool boolean() const;

    /// Reads an array of arrays of plain values in constant memory, and returns whether the text is that. Each function
    /// is told how many bytes have been read.
    static bool read_rows(std::string_view text, const std::function<void(std::string_view, std::size_t)>& on_cell,
                          const std::function<void(std::size_t)>& on_row_end);

private:
    struct Value;
    explicit Json(Value value);

    std::unique_ptr<Value> value_;
};

}  // namespace dlx
