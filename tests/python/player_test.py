import dataclasses
import gc
import os
import pickle
import weakref

from support import Test, command, timeless

import boardwright
from boardwright import Evaluator, Game, Player


def wants_a4(position):
    return 2.5 if position.piece_at("a4") else 0


class Players(Test):
    def test_an_analysis_is_the_programs(self):
        game = Game("microchess", moves="c3")
        for player, flags in ((Player("turing"), ["-p", "turing"]),
                              (Player("random", seed=5), ["-p", "random", "--seed", 5]),
                              (Player("rcskak:level=3"), ["-p", "rcskak:level=3"]),
                              (Player(multipv=2, depth=9), ["-p", "boardwright:multipv=2"])):
            self.assertEqual(timeless(dataclasses.asdict(player.analyse(game, depth=2))),
                             timeless(command("analyse", "-v", "microchess", "--moves", "c3", "--depth", 2, *flags)))

    def test_a_player_goes_from_one_variant_to_another_and_forgets_on_request(self):
        player = Player(nodes=2000, hash_mb=1)
        first = player.analyse(Game("microchess"))
        self.assertIn(player.analyse(Game("hexapawn")).best_move, Game("hexapawn").legal_moves)
        self.assertEqual(player.analyse(Game("microchess")).lines, first.lines)
        player.new_game()
        self.assertEqual(player.analyse(Game("microchess")).lines, first.lines)
        self.assertEqual(pickle.loads(pickle.dumps(player)).analyse(Game("microchess")).lines, first.lines)

    def test_an_external_engine_plays(self):
        with Player({"command": [os.environ["BOARDWRIGHT_PROGRAM"], "uci"]}) as engine:
            self.assertEqual(engine.name, os.path.basename(os.environ["BOARDWRIGHT_PROGRAM"]))
            self.assertEqual(engine.analyse(Game(moves="f3 e5 g4"), depth=2).best_move, "d8h4")

    def test_bad_input_is_refused_at_once(self):
        with self.refused('did you mean "turing"'):
            Player("turng")
        with self.refused('player: dept: unknown key; did you mean "depth"'):
            Player(dept=3)
        with self.refused("not both"):
            Player("rcskak:level=3", expert=True)
        with self.refused("analyse: nodes: must be a whole number"):
            Player().analyse(Game(), nodes=-1)
        with self.refused("the game is over (0-1, checkmate)"):
            Player().analyse(Game(moves="f3 e5 g4 Qh4"))
        with self.refused("has no evaluator"):
            Player("random").evaluate(Game())
        with self.assertRaises(TypeError):
            Player().analyse("chess")


class Evaluators(Test):
    def test_an_evaluation_is_the_programs(self):
        self.assertIn("turing", boardwright.evaluators())
        self.assertEqual(dataclasses.asdict(Evaluator("turing").evaluate(Game(moves="e4"))),
                         command("eval", "-e", "turing", "--moves", "e4"))

    def test_a_dict_may_extend_a_function(self):
        game = Game(fen="4k3/8/8/8/N7/8/8/4K3 w")
        self.assertEqual(Evaluator({"extends": "material", "values": {"knight": 3.25}}).evaluate(game).pawns, 3.25)
        self.assertEqual(Evaluator({"extends": wants_a4}).evaluate(game).pawns, 2.5)

    def test_a_function_plays_under_any_search(self):
        for player in (Player(evaluator=wants_a4), Player("rcskak", evaluator=Evaluator(wants_a4)),
                       Player({"evaluator": wants_a4, "threads": 2})):
            self.assertEqual(player.analyse(Game(), depth=1).best_move, "a2a4")

    def test_a_function_sees_the_position_that_is_judged_and_no_longer(self):
        seen = []

        def spy(position):
            seen.append((position, position.fen, position.pieces, position.planes().tolist()))
            return 0

        Player(evaluator=spy).analyse(Game("microchess"), depth=2)
        self.assertGreater(len({fen for _, fen, _, _ in seen}), 5)
        for position, fen, pieces, planes in seen:
            game = Game("microchess", fen=fen)
            self.assertEqual((pieces, planes), (game.pieces, game.planes().tolist()))
            with self.refused("lasts only until it returns"):
                position.pieces

    def test_what_a_function_raises_reaches_the_caller_and_the_player_goes_on(self):
        divisor = [0]
        player = Player(evaluator=lambda position: 1 / divisor[0], threads=2)
        with self.assertRaises(ZeroDivisionError):
            player.analyse(Game(), depth=3)
        with self.assertRaises(ZeroDivisionError):
            boardwright.tournament(variants="gardner", players=[player, "random"], games=4, nodes=9, concurrency=2)
        divisor[0] = 1
        self.assertEqual(player.analyse(Game(), depth=1).pawns, 1)
        for value in (None, "1", float("nan")):
            with self.refused(f"the evaluator lambda gave {value!r}, and not a number"):
                Evaluator(lambda position: value).evaluate(Game())
        self.assertEqual(Evaluator(lambda position: float("-inf")).evaluate(Game()).pawns, -10_000)

    def test_a_player_cannot_be_entered_again(self):
        player = Player(evaluator=lambda position: player.analyse(Game()).pawns)
        with self.refused("searching already"):
            player.analyse(Game(), depth=1)

    def test_a_player_that_its_function_refers_to_is_collected(self):
        class Agent:
            def __init__(self):
                self.player = Player(evaluator=self.score, hash_mb=1)

            def score(self, position):
                return 0

        agent = Agent()
        agent.player.analyse(Game(), depth=1)
        remains = weakref.ref(agent)
        del agent
        gc.collect()
        self.assertIsNone(remains())
