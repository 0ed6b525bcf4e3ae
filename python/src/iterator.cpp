#include "iterator.hpp"

namespace dlx::python {

py::object Iterator::next() {
    if (caller_ != std::thread::id()) throw Error("the iterator is already searching");
    if (was_interrupted_) end(Status::stopped);
    check_signals();
    caller_ = std::this_thread::get_id();
    try {
        py::object answer = step_();
        caller_ = {};
        return answer;
    } catch (const py::stop_iteration&) {
        caller_ = {};
        throw;
    } catch (...) {
        caller_ = {};
        was_interrupted_ = true;
        throw;
    }
}

void Iterator::end(Status status) {
    if (!is_stopped(status)) throw py::stop_iteration();
    PyErr_SetNone(py::module_::import("dlx._errors").attr("Stopped").ptr());
    throw py::error_already_set();
}

void Iterator::surface(const Progress& progress) const {
    if (std::this_thread::get_id() != caller_) return;
    with_gil([&] {
        check_signals();
        request_.report(progress);
    });
}

}  // namespace dlx::python
