#pragma once

#include <boardwright/boardwright.hpp>
#include <pybind11/pybind11.h>

namespace boardwright::python {

// Runs `work` on a thread of its own and without the GIL. This thread meanwhile runs Python's signal handlers, and
// calls `on_progress(done, total, status)` and `on_note(sentence)`. What any of them raises stops the work, and is
// passed on.
std::string watched(const pybind11::object& on_progress, const pybind11::object& on_note,
                    const std::function<std::string(const v1::Watch&)>& work);

}  // namespace boardwright::python
