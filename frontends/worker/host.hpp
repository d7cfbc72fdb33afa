#pragma once

#include <cstddef>

// What host.js does for the module. Text is UTF-8, and text that is given back is the caller's to free().
extern "C" {

void host_send(const char* line, std::size_t length);
// Gives the length in `decoded_length`, since the text may hold zeros.
char* host_decode(const char* bytes, std::size_t length, const char* encoding, std::size_t* decoded_length);
char* host_fold_case(const char* text, std::size_t length, std::size_t* folded_length);
int host_columns(int code);
}
