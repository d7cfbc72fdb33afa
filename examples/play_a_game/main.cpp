// Lets two players play a game, and prints it as PGN.
#include <boardwright/boardwright.hpp>
#include <iostream>

namespace bw = boardwright::v1;

int main(int argc, char** argv) {
    try {
        const bw::Library library;
        bw::Game game = library.game(argc > 1 ? argv[1] : "microchess");
        bw::Player white = library.player("boardwright", game);
        bw::Player black = library.player("turing", game);
        while (game.outcome().result == bw::Result::Ongoing) {
            bw::Player& player = game.turn() == bw::Side::White ? white : black;
            game.play(player.think(game, {.nodes = 10'000}).line.front());
        }
        std::cout << game.pgn();
    } catch (const bw::Error& error) {
        std::cerr << error.what() << '\n';
        return 2;
    }
}
