#include "support/allocations.hpp"

#include <cstdlib>
#include <new>

namespace {

thread_local std::size_t allocation_count = 0;

}  // namespace

#ifdef BOARDWRIGHT_SANITIZED
#include <sanitizer/allocator_interface.h>

// A sanitizer has an operator new of its own, and calls this from it.
void __sanitizer_malloc_hook(const volatile void* /*memory*/, std::size_t /*bytes*/) {
    ++allocation_count;
}
#else
void* operator new(std::size_t bytes) {
    ++allocation_count;
    if (void* memory = std::malloc(bytes > 0 ? bytes : 1)) return memory;
    throw std::bad_alloc();
}

void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*bytes*/) noexcept {
    std::free(memory);
}
#endif

std::size_t boardwright::test::allocations() {
    return allocation_count;
}
