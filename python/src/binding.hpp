#pragma once

/// The module `dlx._core`. It speaks in numbers and tuples; python/dlx checks the arguments and gives things names.

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "dlx/formats.hpp"
#include "dlx/model.hpp"
#include "dlx/search.hpp"

namespace dlx::python {

namespace py = pybind11;

void bind_problem(py::module_& module);
void bind_model(py::module_& module);
void bind_questions(py::module_& module);
void bind_symmetry(py::module_& module);
void bind_sudoku(py::module_& module);
void bind_tiling(py::module_& module);

/// The same items and options.
Problem free_of_cost(const Problem& problem);

py::int_ to_int(const Count& count);
/// Names come from files, which need not be UTF-8.
py::str to_str(std::string_view text);
/// Pairs of a line and a cause.
py::list to_list(const std::vector<Warning>& warnings);

inline bool is_stopped(Status status) { return status == Status::stopped; }

/// The value that a table pairs with the name given for `argument`.
template <class Table>
auto named(const std::string& argument, const py::handle& given, const Table& table) {
    std::string names;
    for (const auto& [name, value] : table) {
        if (given.equal(to_str(name))) return value;
        names += (names.empty() ? "'" : ", '") + std::string(name) + "'";
    }
    throw Error(argument + " must be one of " + names + ", not " + std::string(py::repr(given)));
}

/// A copy of a flat, contiguous buffer.
template <class Number>
std::vector<Number> numbers_in(const py::buffer& buffer) {
    const py::buffer_info view = buffer.request();
    if (view.ndim != 1 || view.itemsize != sizeof(Number) || (view.size > 1 && view.strides[0] != view.itemsize)) {
        throw py::type_error("expected a flat, contiguous array");
    }
    const auto* const first = static_cast<const Number*>(view.ptr);
    return {first, first + view.size};
}

template <class Number>
py::bytes to_bytes(std::span<const Number> numbers) {
    return {reinterpret_cast<const char*>(numbers.data()), numbers.size_bytes()};
}

}  // namespace dlx::python

namespace pybind11::detail {

/// Items, options, variables and constraints are plain integers in Python.
template <class Index>
struct IndexCaster {
    PYBIND11_TYPE_CASTER(Index, const_name("int"));

    bool load(handle source, bool /*convert*/) {
        value = Index{source.cast<std::uint32_t>()};
        return true;
    }
    static handle cast(Index source, return_value_policy /*policy*/, handle /*parent*/) {
        return PyLong_FromSize_t(dlx::index(source));
    }
};

template <>
struct type_caster<dlx::Item> : IndexCaster<dlx::Item> {};
template <>
struct type_caster<dlx::Option> : IndexCaster<dlx::Option> {};
template <>
struct type_caster<dlx::Variable> : IndexCaster<dlx::Variable> {};
template <>
struct type_caster<dlx::Constraint> : IndexCaster<dlx::Constraint> {};

}  // namespace pybind11::detail
