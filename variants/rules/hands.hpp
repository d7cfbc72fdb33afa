#pragma once

#include "variants/rule_options.hpp"

namespace boardwright {

// The half of the rule "drops" that fills the hands: reads which captures are kept, and as what.
// Gives the kinds that can come to hand.
KindSet read_kept_captures(RuleOptions& options, bool keeps_by_default);

}  // namespace boardwright
