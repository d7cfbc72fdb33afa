#include <algorithm>

#include <fmt/core.h>

#include "core/rules/rules.hpp"
#include "variants/rule_options.hpp"

namespace boardwright {
namespace {

template <class G>
class Repetition final : public Rule<G> {
public:
    Repetition(const Rules<G>& /*rules*/, int count) : count_(count) {}

    Outcome claim(const History<G>& history) const override {
        const Position<G>& now = history.now();
        const int reach = std::min<int>(now.notes().reversible_plies, history.length());
        int occurrences = 1;
        for (int plies = 2; plies <= reach; plies += 2) {
            if (history.plies_ago(plies).key() != now.key()) continue;
            if (++occurrences == count_ || plies < history.searched) return Outcome::draw("repetition");
        }
        return {};
    }

private:
    int count_;
};

void read_repetition(RuleOptions& options) {
    const int count =
        options.json.integer("count", "The occurrence of a position that ends the game; 3 by default.", {2, 100})
            .value_or(3);
    add_rule<Repetition>(options.variant, count);
    options.explain(fmt::format("A position that occurs {} times is a draw.", count));
}

}  // namespace

RuleEntry repetition_rule() {
    return {.description = "A position that keeps coming back ends the game.",
            .read = read_repetition,
            .shorthand = "count"};
}

}  // namespace boardwright
