#include "evaluators/learned/piece_probe.hpp"

#include "core/game_state.hpp"
#include "core/support/random.hpp"
#include "evaluators/evaluator.hpp"
#include "evaluators/learned/packed_position.hpp"

namespace boardwright::learned {
namespace {

struct Mean {
    double sum = 0;
    int count = 0;

    void add(double value) {
        sum += value;
        ++count;
    }
    std::optional<double> value() const { return count > 0 ? std::optional(sum / count) : std::nullopt; }
};

template <class G>
class PieceProbe {
public:
    using Set = typename G::Set;

    PieceProbe(const Rules<G>& rules, Evaluator<G>& evaluator, std::span<const Position<G>> positions)
        : variant_(rules.variant()), evaluator_(evaluator), positions_(positions) {}

    std::optional<PieceReport> probe(Kind kind, const Zone& visited) {
        const Side side = occurs(Side::White, kind) ? Side::White : Side::Black;
        if (!occurs(side, kind)) return std::nullopt;
        return PieceReport{.kind = kind,
                           .worth = variant_.pieces[kind].royal ? std::nullopt : worth(kind),
                           .side = side,
                           .squares = squares(Man(side, kind), G::set_of(visited[side])),
                           .visited = visited[side]};
    }

private:
    bool occurs(Side side, Kind kind) const {
        return std::ranges::any_of(positions_,
                                   [&](const Position<G>& position) { return position.men(side, kind).any(); });
    }

    std::optional<double> worth(Kind kind) {
        Mean loss;
        for (const Position<G>& position : positions_) {
            const int before = evaluator_.score(position);
            for (const Cell cell : position.men(kind)) {
                Position<G> without = position;
                without.remove(cell);
                loss.add((before - evaluator_.score(without)) * sign_of(position.at(cell).side()));
            }
        }
        return loss.value();
    }

    std::vector<std::optional<double>> squares(Man man, Set visited) {
        std::array<Mean, G::cells> gains{};
        Random random(1);
        for (Position<G> position : positions_) {
            Set men = position.men(man.side(), man.kind());
            if (men.none()) continue;
            for (auto skipped = random.below(men.count()); skipped > 0; --skipped) men = men.without_lowest();
            position.remove(men.lowest());

            std::array<int, G::cells> scores{};
            Mean usual;
            const Set free = visited - position.occupied();
            for (const Cell cell : free) {
                position.put(cell, man);
                usual.add(scores[cell] = evaluator_.score(position) * sign_of(man.side()));
                position.remove(cell);
            }
            for (const Cell cell : free) gains[cell].add(scores[cell] - *usual.value());
        }
        std::vector<std::optional<double>> map;
        for (int rank = 0; rank < variant_.shape.height; ++rank) {
            for (int file = 0; file < variant_.shape.width; ++file) map.push_back(gains[G::cell({file, rank})].value());
        }
        return map;
    }

    const Variant& variant_;
    Evaluator<G>& evaluator_;
    std::span<const Position<G>> positions_;
};

}  // namespace

std::vector<PieceReport> probe_pieces(const Game& game, const SharedWeights& weights,
                                      std::span<const char* const> packed, std::span<const Zone> visited) {
    return visit_geometry<std::vector<PieceReport>>(game, [&]<class G>(const GameOn<G>& state) {
        std::vector<Position<G>> positions;
        for (const PositionPacker packer(game.variant()); const char* bytes : packed)
            positions.push_back(packer.unpack<G>(bytes));
        const auto evaluator = make_evaluator("learned", state.rules(), weights);
        PieceProbe<G> probe(state.rules(), *evaluator, positions);
        std::vector<PieceReport> reports;
        for (int kind = 0; kind < game.variant().kind_count(); ++kind) {
            if (auto report = probe.probe(kind, visited[kind])) reports.push_back(std::move(*report));
        }
        return reports;
    });
}

}  // namespace boardwright::learned
