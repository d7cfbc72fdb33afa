#include "evaluators/learned/observation.hpp"

#include "core/game_state.hpp"
#include "evaluators/learned/groundwork.hpp"

namespace boardwright::learned {
namespace {

template <class G>
class ObserverOn {
public:
    ObserverOn(std::shared_ptr<const Rules<G>> rules, const Layout& layout)
        : rules_(std::move(rules)),
          layout_(layout),
          groundwork_(*rules_),
          measures_(*rules_, layout, [](int /*table*/) { return true; }) {}

    bool observe(const Position<G>& position, Observation& seen) {
        Survey<G> survey = groundwork_.classic().start_survey(position);
        const auto view = groundwork_.view(survey);
        if (view.last_word) return false;
        seen.turn = position.turn();
        seen.phase = view.phase;
        seen.score = view.score;
        seen.terms = view.terms;
        seen.tokens.clear();
        for (const Side side : both_sides) {
            const auto& army = survey.armies[side];
            seen.kings[side] = army.king_ring.any() ? std::optional(G::square(army.king)) : std::nullopt;
            list_tokens(survey, side, seen.tokens);
        }
        list_measures<Side::White>(survey, seen.measures[Side::White]);
        list_measures<Side::Black>(survey, seen.measures[Side::Black]);
        return true;
    }

private:
    template <Side Own>
    void list_measures(const Survey<G>& survey, std::vector<std::uint16_t>& places) const {
        places.clear();
        measures_.template for_each<Own>(survey, [&](int place) {
            if (Layout::count_at(place) > 0) places.push_back(place);
        });
    }

    void list_tokens(const Survey<G>& survey, Side side, std::vector<std::uint16_t>& tokens) const {
        const Position<G>& position = survey.position;
        const auto add = [&](const Token& token) { tokens.push_back(layout_.index_of(token)); };
        for (const Cell cell : position.men(side)) add({side, position.at(cell).kind(), G::square(cell)});
        for (const Cell cell : survey.pawns.passed & survey.pawns.pawns[side])
            add({side, layout_.passed_pawns(), G::square(cell)});
        for (int kind = 0; kind < layout_.kinds && rules_->traits().hands; ++kind) {
            for (int nth = std::min(position.in_hand(side, kind), hand_steps); nth > 0; --nth)
                add({side, kind, {}, nth});
        }
    }

    std::shared_ptr<const Rules<G>> rules_;
    Layout layout_;
    Groundwork<G> groundwork_;
    Measures<G> measures_;
};

}  // namespace

Observer make_observer(const Game& game, const Layout& layout) {
    return visit_geometry<Observer>(game, [&]<class G>(const GameOn<G>& state) {
        return [observer = std::make_shared<ObserverOn<G>>(state.shared_rules(), layout)](const Game& copy,
                                                                                          Observation& seen) {
            return observer->observe(on_geometry<G>(copy).position(), seen);
        };
    });
}

}  // namespace boardwright::learned
