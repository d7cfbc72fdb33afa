#pragma once

#include <span>
#include <string>
#include <vector>

#include "variants/rule_options.hpp"

namespace boardwright {

struct NamedRule {
    // Its key under "rules".
    std::string name;
    RuleEntry entry;
};

// In the order in which they are read, and in which their hooks run.
std::vector<NamedRule> built_in_rules();

// The same with those that a program has added, which hide built-in ones of the same name.
std::vector<NamedRule> rules_with(std::span<const NamedRule> added);

}  // namespace boardwright
