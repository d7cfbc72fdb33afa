#pragma once

#include <string_view>
#include <vector>

#include "variants/rule_options.hpp"

namespace boardwright {

struct NamedRule {
    // Its key under "rules".
    std::string_view name;
    RuleEntry entry;
};

// In the order in which they are read, and in which their hooks run.
std::vector<NamedRule> built_in_rules();

}  // namespace boardwright
