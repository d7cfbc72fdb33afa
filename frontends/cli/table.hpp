#pragma once

#include <string>
#include <vector>

namespace boardwright::cli {

using TableRows = std::vector<std::vector<std::string>>;

// After a blank line. The first `text_columns` are set to the left, and the figures to the right.
void print_table(TableRows rows, std::size_t text_columns);

}  // namespace boardwright::cli
