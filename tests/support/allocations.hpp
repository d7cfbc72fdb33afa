#pragma once

#include <cstddef>

namespace boardwright::test {

// How often this thread has called operator new.
std::size_t allocations();

}  // namespace boardwright::test
