import copy
import json
import pickle
import random
from pathlib import Path
from xml.etree import ElementTree

import numpy
from support import Test, command, run

import boardwright
from boardwright import Game, Piece


class Playing(Test):
    def test_a_game_agrees_with_the_program(self):
        game = Game("microchess")
        game.push("c3")
        shown = command("show", "-v", "microchess", "--moves", "c3")
        self.assertEqual(sorted(game.legal_moves), shown["legal_moves"])
        self.assertEqual([game.fen, game.result, game.rules, game.setups],
                         [shown[key] for key in ("fen", "result", "rules", "setups")])

    def test_a_game_is_played_to_its_end_and_taken_back(self):
        game = Game(moves="1. f3 e5 2. g4")
        self.assertEqual((game.san("d8h4"), game.is_over, game.winner, game.turn), ("Qh4#", False, None, "black"))
        game.push("Qh4")
        self.assertEqual((game.result, game.winner, game.reason), ("0-1", "black", "checkmate"))
        self.assertTrue(game.is_over and game.in_check)
        self.assertIn("2. g4 Qh4#", game.pgn)
        self.assertEqual(game.pop(), "d8h4")
        self.assertEqual(game.moves, ["f2f3", "e7e5", "g2g4"])
        self.assertEqual(Game(moves=["Nf3", "Nf6", "Ng1", "Ng8"]).key, Game().key)
        self.assertNotEqual(game.key, Game().key)

    def test_the_board_is_read_by_the_names_of_its_squares(self):
        game = Game("crazyhouse", moves="e4 d5 exd5")
        self.assertEqual((game.piece_at("d5"), game.piece_at("e4")), (Piece("white", "pawn"), None))
        self.assertEqual((len(game.pieces), game.pieces["e8"]), (31, Piece("black", "king")))
        self.assertEqual((game.hand("white"), game.hand("black")), ({"pawn": 1}, {}))
        self.assertEqual((game.is_attacked("d5", "black"), game.is_attacked("d5", "white")), (True, False))
        self.assertEqual(Game("duck", moves="e2e4,e4d5").walls, ["d5"])
        self.assertEqual(Game("draughts").piece_at("32").side, "white")
        self.assertEqual(Game("glinski").pieces["g1"], Piece("white", "king"))

    def test_a_variant_is_a_name_a_path_a_dict_or_a_game(self):
        config = {"extends": "microchess", "name": "små", "rules": {"stalemate": "loss"}}
        Path("små.json").write_text("\ufeff" + json.dumps(config), encoding="utf-8")
        rules = Game("microchess:rules.stalemate=loss").rules
        self.assertNotEqual(rules, Game("microchess").rules)
        for variant in ("små.json", Path("små.json"), config, Game(config, moves="c3"), Game(config).definition):
            game = Game(variant)
            self.assertEqual((game.variant[:3], game.rules, game.moves), (("små", 5, 6), rules, []))

    def test_a_seed_draws_a_shuffled_setup(self):
        starts = [Game("chess960", seed=seed).fen for seed in (1, 2, 3, 1)]
        self.assertEqual((len(set(starts)), starts[0]), (3, starts[3]))

    def test_copies_and_pickles_go_their_own_way(self):
        game = Game({"extends": "duck", "name": "mine"}, fen="4k3/8/8/8/8/8/4P3/4K3 w - - 0 1", moves="e2e4,e4d5")
        game.push_action(next(iter(game.legal_actions)))
        for other in (game.copy(), copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game))):
            self.assertEqual((other.pgn, other.steps_begun), (game.pgn, game.steps_begun))
            other.pop()
            self.assertEqual(len(game.steps_begun), 1)

    def test_perft_in_parts_is_the_programs(self):
        for variant, depth in (("chess", 0), ("chess", 1), ("microchess", 6), ("draughts", 6), ("duck", 2)):
            self.assertEqual(Game(variant).perft(depth), command("perft", "-v", variant, "--depth", depth)["nodes"])

    def test_bad_input_has_the_programs_message_and_changes_nothing(self):
        with self.assertRaises(ValueError) as caught:
            Game("chesss")
        self.assertEqual(run("show", "-v", "chesss").stderr, f"boardwright: {caught.exception}\n")
        with self.refused("variant: pieces.rook.moves: "):
            Game({"extends": "chess", "pieces": {"rook": {"moves": "??"}}})
        with self.assertRaises(TypeError):
            Game(3)
        game = Game(moves="e4")
        for message, call in (('"e4" is not legal', lambda: game.push("e4")),
                              ("2 ranks", lambda: game.reset("8/8")),
                              ("not both", lambda: game.reset(game.fen, setup="x")),
                              ("setup", lambda: game.reset(setup="x")),
                              ('no square "e9"', lambda: game.piece_at("e9")),
                              ("'red'", lambda: game.hand("red")),
                              ("0 to 64", lambda: game.perft(-1)),
                              ("action -1 is not legal", lambda: game.push_action(-1)),
                              ("svg: size: ", lambda: game.svg(size=1)),
                              ("two squares", lambda: game.svg(arrows=["e2"])),
                              ("no move", lambda: Game().pop())):
            with self.refused(message):
                call()
            self.assertEqual(game.moves, ["e2e4"])


class Drawing(Test):
    def test_a_notebook_gets_the_programs_diagram(self):
        game = Game("xiangqi", moves="h3e3")
        flags = ["diagram", "-v", "xiangqi", "--moves", "h3e3"]
        self.assertEqual(game._repr_svg_(), run(*flags).stdout)
        picture = game.svg(flip=True, marks=["e3"], arrows="a1a2", title="<b>", animate=True)
        flags += ["--flip", "--mark", "e3", "--arrow", "a1a2", "--title", "<b>", "--animate"]
        self.assertEqual(picture._repr_svg_(), run(*flags).stdout)
        self.assertIn("<b>", ElementTree.fromstring(picture).itertext())


class Arrays(Test):
    def squares(self, game, name):
        ranks, files = game.planes()[game.plane_names.index(name)].nonzero()
        return ["abcdefgh"[file] + str(rank + 1) for rank, file in zip(ranks, files)]

    def test_planes_show_what_the_board_does_not(self):
        game = Game(moves="e4 a5 e5 Ra6 Ke2 d5")
        self.assertEqual((game.planes().dtype, game.planes().shape), (numpy.float32, (20, 8, 8)))
        self.assertEqual(self.squares(game, "white king"), ["e2"])
        self.assertEqual(self.squares(game, "black rook"), ["a6", "h8"])
        self.assertEqual(self.squares(game, "may castle"), ["e8", "h8"])
        self.assertEqual(self.squares(game, "en passant"), ["d5"])
        for game, name, value in ((game, "white to move", 1), (Game(moves="Nf3"), "white to move", 0),
                                  (Game(moves="Nf3 Nf6"), "quiet plies", 2),
                                  (Game("crazyhouse", moves="e4 d5 exd5"), "white pawn in hand", 1),
                                  (Game("3check", moves="e4 f5 Qh5"), "white checks left", 2)):
            self.assertEqual(numpy.unique(game.planes()[game.plane_names.index(name)]).tolist(), [value], name)
        hexagon = Game("glinski")
        self.assertEqual(hexagon.planes()[hexagon.plane_names.index("board")].sum(), 91)

    def test_the_numbers_of_actions_are_as_the_manual_lays_them_out(self):
        game = Game("crazyhouse", fen="7k/P7/8/8/8/8/8/K7[N] w - - 0 1")
        numbers = {step: number for number, step in game.legal_actions.items()}
        self.assertEqual(numbers["a1b2"], 0 * 64 + 9)
        self.assertEqual([numbers["a7a8" + letter] for letter in "nbrq"],
                         [layer * 64 * 64 + 48 * 64 + 56 for layer in (1, 2, 3, 4)])
        self.assertEqual(numbers["N@c1"], 5 * 64 * 64 + game.variant.kinds.index("knight") * 64 + 2)
        self.assertEqual(game.action_count, 5 * 64 * 64 + 6 * 64 + 64 + 3)

    def test_a_turn_is_made_step_by_step(self):
        game = Game("duck")
        game.push_action(game.legal_mask().argmax())
        self.assertEqual((game.steps_begun, game.moves, game.turn), (["b1a3"], [], "white"))
        self.assertEqual(self.squares(game, "moving"), ["a3"])
        for call in (lambda: game.legal_moves, lambda: game.push("a3a4"), lambda: game.perft(1),
                     lambda: boardwright.solve(game), lambda: boardwright.Player().analyse(game)):
            with self.refused("unfinished after b1a3"):
                call()
        self.assertEqual(game.copy().pop(), "b1a3")
        game.push_action(game.legal_mask().argmax())
        self.assertEqual((game.steps_begun, game.moves, game.turn), ([], ["b1a3,a3b1"], "black"))

    def test_in_every_variant_each_legal_step_has_its_own_number(self):
        lots = random.Random(1)
        for name in boardwright.variants():
            game = Game(name)
            shape = (len(game.plane_names), game.variant.height, game.variant.width)
            for _ in range(100):
                actions = game._board.legal_actions()
                if not actions:
                    break
                self.assertEqual(len(set(actions)), len(actions), repr(game))
                game.push_action(lots.choice(actions))
            self.assertEqual(game.legal_mask().nonzero()[0].tolist(), sorted(game.legal_actions), repr(game))
            self.assertEqual(game.planes().shape, shape, repr(game))
            if "moving" not in game.plane_names:
                self.assertEqual(game.legal_moves, list(game.legal_actions.values()), repr(game))
            self.assertEqual(game.planes()[: 2 * len(game.variant.kinds)].sum(), len(game.pieces), repr(game))
