#include "variants/authoring/move_chart.hpp"

#include "core/movement/betza.hpp"
#include "core/support/json/config_loader.hpp"
#include "core/support/random.hpp"
#include "support/support.hpp"

namespace boardwright::test {
namespace {

using Symmetry = MoveChart::Symmetry;
constexpr MoveChart::Ability both{true, true};
constexpr MoveChart::Ability only_moves{true, false};
constexpr MoveChart::Ability only_captures{false, true};

std::string after(std::string_view betza, const std::vector<MoveChart::Stroke>& strokes, Grid grid = Grid::Squares) {
    MoveChart chart(betza, grid);
    for (const MoveChart::Stroke& stroke : strokes) chart.toggle(stroke);
    return chart.betza();
}

bool mark_alike(const MoveChart& one, const MoveChart& other) {
    for (int file = 1 - max_board_size; file < max_board_size; ++file) {
        for (int rank = 1 - max_board_size; rank < max_board_size; ++rank) {
            if (one.at({file, rank}) != other.at({file, rank})) return false;
        }
    }
    return one.other_parts() == other.other_parts();
}

}  // namespace

TEST_CASE("strokes on an empty chart give the usual Betza of the usual pieces") {
    CHECK(after("", {{{1, 2}, false, both}}) == "N");
    CHECK(after("", {{{0, 2}, true, both}}) == "R");
    CHECK(after("", {{{0, 1}, false, both}, {{-1, 1}, false, both}}) == "K");
    CHECK(after("", {{{3, 3}, true, both}, {{1, 0}, true, both}}) == "Q");
    CHECK(after("", {{{2, 1}, true, both}}) == "NN");
    CHECK(after("", {{{1, -4}, false, both}}) == "(4,1)");
    CHECK(after("", {{{1, 2}, false, both, Symmetry::Mirror}}) == "fN");
    CHECK(after("", {{{0, 1}, false, only_moves, Symmetry::None}, {{1, 1}, false, only_captures, Symmetry::Mirror}}) ==
          "fmWfcF");
    CHECK(after("", {{{1, -1}, true, both}}, Grid::Hexagon) == "R");
}

TEST_CASE("a stroke on its own mark takes it away, and one of another kind replaces it") {
    CHECK(after("BN", {{{1, 2}, false, both}}) == "B");
    CHECK(after("R", {{{0, 3}, false, both}}) == "R2");
    CHECK(after("R2", {{{0, 1}, true, both}}) == "R");
    CHECK(after("K", {{{0, -1}, false, both, Symmetry::None}}) == "fsWF");
    CHECK(after("N", {{{1, 2}, false, only_captures}}) == "cN");
    CHECK(after("mRcpR isO2", {{{1, 1}, false, both}}) == "mRFcpRisO2");
}

TEST_CASE("what Betza cannot say is refused") {
    CHECK_CONTAINS(refusal([] { after("", {{{}, true, both}}); }), "another square");
    CHECK_CONTAINS(refusal([] { after("", {{{16, 0}, true, both}}); }), "another square");
    CHECK_CONTAINS(refusal([] { after("", {{{1, 2}, false, both, Symmetry::None}}, Grid::Hexagon); }), "hexagons");
    CHECK_CONTAINS(refusal([] { after("f", {}); }), "followed by a leap");
}

TEST_CASE("the Betza of random strokes has just the marks that they made") {
    Random random(19);
    const auto below = [&](int count) { return static_cast<int>(random.below(count)); };
    for (int round = 0; round < 150; ++round) {
        const Grid grid = std::array{Grid::Squares, Grid::Rhombus, Grid::Hexagon}[round % 3];
        MoveChart chart(round % 2 == 0 ? "" : "gQ", grid);
        for (int count = 0; count < 6; ++count) {
            const MoveChart::Stroke stroke{{1 + below(4), below(9) - 4},
                                           below(3) == 0,
                                           std::array{both, only_moves, only_captures}[below(3)],
                                           grid == Grid::Squares ? static_cast<Symmetry>(below(3)) : Symmetry::Full};
            const bool was_marked = chart.at(stroke.to) == stroke.ability;
            chart.toggle(stroke);
            CHECK((was_marked || chart.at(stroke.to) == stroke.ability));
        }
        CHECK_MESSAGE(mark_alike(chart, MoveChart(chart.betza(), grid)), chart.betza());
    }
}

TEST_CASE("every built-in piece is the sum of its parts, and is charted and written again without loss") {
    for (const std::string& name : built_in_names(ConfigKind::Variant)) {
        Problems problems;
        const Node config = load_config(ConfigKind::Variant, name, {}, problems);
        for (const Node& piece : config.find("pieces")->children) {
            const std::string& betza = piece.find("moves")->text;
            RareMoves rare;
            std::string spaced;
            for (const std::string& part : betza_parts(betza)) spaced += part + ' ';
            CHECK_MESSAGE((parse_betza(spaced, Grid::Squares, rare) == parse_betza(betza, Grid::Squares, rare)), betza);
            const MoveChart chart(betza, Grid::Squares);
            CHECK_MESSAGE(mark_alike(chart, MoveChart(chart.betza(), Grid::Squares)), betza);
        }
    }
}

}  // namespace boardwright::test
