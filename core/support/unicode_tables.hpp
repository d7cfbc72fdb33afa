#pragma once

#include <cstddef>

// unicode_tables.cpp has all that needs ICU's data: this, to_utf8() and fold_case(). In a browser the same three are
// asked of the browser, which has the data already.
namespace boardwright {

// 0, 1 or 2.
std::size_t columns_of_character(int code);

}  // namespace boardwright
