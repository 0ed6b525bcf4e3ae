#include <cstdint>
#include <exception>
#include <optional>
#include <string>
#include <system_error>
#include <utility>

#include "binding.hpp"
#include "iterator.hpp"
#include "supervisor.hpp"

namespace dlx::python {

py::int_ to_int(const Count& count) {
    if (const auto small = count.to_uint64()) return *small;
    // int() refuses a text of more than 4300 digits, but takes a Decimal of any length.
    return py::module_::import("decimal").attr("Decimal")(count.to_string());
}

py::str to_str(std::string_view text) {
    return py::bytes(text.data(), text.size()).attr("decode")("utf-8", "backslashreplace");
}

py::list to_list(const std::vector<Warning>& warnings) {
    py::list pairs;
    for (const Warning& warning : warnings) pairs.append(py::make_tuple(warning.line, to_str(warning.cause)));
    return pairs;
}

namespace {

void translate(std::exception_ptr failure) try {
    std::rethrow_exception(std::move(failure));
} catch (const ParseError& error) {
    const py::object type = py::module_::import("dlx._errors").attr("ParseError");
    PyErr_SetObject(type.ptr(), type(to_str(error.what()), error.line()).ptr());
} catch (const Error& error) {
    PyErr_SetObject(PyExc_ValueError, to_str(error.what()).ptr());
} catch (const std::system_error& error) {
    PyErr_SetObject(PyExc_OSError, py::make_tuple(error.code().value(), to_str(error.what())).ptr());
}

Request make_request(std::optional<double> time, std::optional<std::uint64_t> work, std::optional<std::size_t> memory,
                     unsigned threads, std::uint64_t seed, std::vector<Option> forced, std::vector<Option> forbidden,
                     py::object on_progress, std::optional<std::string> checkpoint) {
    Settings settings{.threads = threads, .seed = seed, .forced = std::move(forced), .forbidden = std::move(forbidden)};
    if (time) settings.limits.time = Seconds(*time);
    settings.limits.work = work;
    settings.limits.memory = memory.value_or(settings.limits.memory);
    return {std::move(settings), std::move(on_progress), std::move(checkpoint)};
}

}  // namespace
}  // namespace dlx::python

PYBIND11_MODULE(_core, module) {
    using namespace dlx::python;
    module.attr("version") = DLX_PYTHON_VERSION;
    module.attr("max_threads") = dlx::max_threads;
    module.attr("max_total_cost") = dlx::max_total_cost;
    module.attr("any_times") = dlx::Multiplicity::any;
    py::register_local_exception_translator(translate);
    py::class_<Request>(module, "Request").def(py::init(&make_request));
    py::class_<Iterator>(module, "Iterator")
        .def("__iter__", [](const py::object& self) { return self; })
        .def("__next__", &Iterator::next);
    bind_problem(module);
    bind_model(module);
    bind_questions(module);
    bind_symmetry(module);
    bind_sudoku(module);
    bind_tiling(module);
}
