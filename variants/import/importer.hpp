#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace boardwright {

// What came of one section of a variants.ini.
struct ImportedVariant {
    // If it was converted, this is safe as a file's name.
    std::string name;
    int line = 0;
    // A variant file that loads, or else why there is none.
    std::string json;
    std::string reason;
};

// Converts each section that can be matched exactly. `file` names the text in messages.
// Throws InputError if the text is not such a file at all.
std::vector<ImportedVariant> import_variants(std::string_view ini, const std::string& file);

}  // namespace boardwright
