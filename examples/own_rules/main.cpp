// Adds a rule and an evaluator, which the JSON files beside it name, and plays a tournament with them.
#include <boardwright/boardwright.hpp>
#include <iostream>

namespace bw = boardwright::v1;

namespace {

// No piece moves back toward its own side, and a side wins by having `men` pieces in the far half.
class Invasion final : public bw::Rule {
public:
    Invasion(const bw::Variant& variant, bw::RuleOptions& options)
        : width_(variant.width), height_(variant.height), men_(options.integer("men", 3, 1, 100)) {}

    bool allows(const bw::Position& position, const bw::Move& move) const override {
        if (!move.from || !move.to) return true;
        return position.turn() == bw::Side::White ? move.to->rank >= move.from->rank : move.to->rank <= move.from->rank;
    }

    bw::Outcome outcome(const bw::Position& position) const override {
        if (invaders(position, bw::Side::White) >= men_) return {bw::Result::WhiteWins, "invasion"};
        if (invaders(position, bw::Side::Black) >= men_) return {bw::Result::BlackWins, "invasion"};
        return {};
    }

private:
    int invaders(const bw::Position& position, bw::Side side) const {
        int count = 0;
        for (int depth = 0; depth < height_ / 2; ++depth) {
            for (int file = 0; file < width_; ++file) {
                const auto piece = position.piece_at({file, side == bw::Side::White ? height_ - 1 - depth : depth});
                if (piece && piece->side == side) ++count;
            }
        }
        return count;
    }

    int width_;
    int height_;
    int men_;
};

// Every piece is worth the same, and a little more for each rank that it has advanced.
class Advance final : public bw::Evaluator {
public:
    explicit Advance(const bw::Variant& variant) : width_(variant.width), height_(variant.height) {}

    int score(const bw::Position& position) override {
        int total = 0;
        for (int rank = 0; rank < height_; ++rank) {
            for (int file = 0; file < width_; ++file) {
                const auto piece = position.piece_at({file, rank});
                if (piece) total += piece->side == bw::Side::White ? worth(rank) : -worth(height_ - 1 - rank);
            }
        }
        return total;
    }

private:
    static int worth(int ranks_advanced) { return 200 + 15 * ranks_advanced; }

    int width_;
    int height_;
};

}  // namespace

int main(int argc, char** argv) {
    if (argc != 3) {
        std::cerr << "Usage: own_rules tournament.json FOLDER\n";
        return 2;
    }
    try {
        bw::Library library;
        library.add_rule("invasion", [](const bw::Variant& variant, bw::RuleOptions& options) {
            return std::make_unique<Invasion>(variant, options);
        });
        library.add_evaluator("advance", [](const bw::Variant& variant) { return std::make_unique<Advance>(variant); });
        for (const bw::Standing& row : library.play_tournament(argv[1], argv[2]))
            std::cout << row.player << ": " << row.wins << " won, " << row.draws << " drawn, " << row.losses
                      << " lost\n";
    } catch (const bw::Error& error) {
        std::cerr << error.what() << '\n';
        return 2;
    }
}
