import json
import os
import signal
import threading
from pathlib import Path

from support import Test, command, timeless

from boardwright import Game, Player, balance, solve, tournament, train

SMALL = {"extends": "hexapawn", "name": "small"}


class Answers(Test):
    def test_a_tournament_is_the_programs_and_leaves_files_only_on_request(self):
        settings = {"variants": ["hexapawn"], "players": ["random", Player("boardwright")], "games": 4, "nodes": 50}
        results = tournament(**settings)
        self.assertEqual(os.listdir(), [])
        flags = ["-v", "hexapawn", "-p", "random", "-p", "boardwright", "--games", 4, "--nodes", 50]
        self.assertEqual(results, command("tournament", *flags, "--out", "theirs"))
        self.assertEqual(results, tournament(**settings, out=Path("ours")))
        self.assertEqual(Path("ours/games.pgn").read_text().count("[Event "), 4)
        self.assertEqual(json.loads(Path("ours/results.json").read_text()), results)

    def test_keywords_are_laid_over_a_config_which_may_hold_dicts_and_functions(self):
        players = [Player(evaluator=lambda position: 0), {"evaluator": lambda position: 1}]
        config = {"variants": [SMALL, Game("tictactoe", moves="a1")], "players": players, "limit": {"clock": "60"}}
        results = tournament(config, games=2, depth=1, seed=7)
        self.assertEqual([variant["name"] for variant in results["variants"]], ["small", "tictactoe"])
        self.assertEqual(results["variants"][0]["evaluators"],
                         {"boardwright:evaluator=lambda": "python_lambda", "custom": "python_lambda_2"})
        settings = results["settings"]
        self.assertEqual((settings["seed"], settings["limit"]["depth"], "clock" in settings["limit"]), (7, 1, False))

    def test_balance_is_the_programs(self):
        found = balance(["tictactoe", Game("hexapawn")], player=Player(hash_mb=1), games=4, nodes=50, win_nodes=500,
                        random_plies=1, seed=3, out="ours")
        flags = ["-p", "boardwright:hash_mb=1", "--games", 4, "--nodes", 50, "--win-nodes", 500, "--random-plies", 1]
        self.assertEqual(found, command("balance", "-v", "tictactoe", "-v", "hexapawn", *flags, "--seed", 3))
        self.assertEqual(sorted(os.listdir("ours")), ["balance.html", "balance.json", "balance.pgn"])
        with self.assertLogs("boardwright") as heard:
            balance(SMALL, games=2, nodes=50, win_nodes=500, out="ours")
        self.assertIn("The earlier balance.json is kept as", "".join(heard.output))

    def test_training_writes_a_player(self):
        trained = train(SMALL, Path("ace.json"), minutes=0.01, concurrency=1)
        theirs = command("train", "-v", "hexapawn", "--out", "theirs.json", "--minutes", 0.01, "--concurrency", 1)
        self.assertEqual((list(trained), trained["variant"]), (list(theirs), "small"))
        self.assertIn(Player("ace.json").analyse(Game(SMALL), depth=1).best_move, Game(SMALL).legal_moves)

    def test_a_proof_is_the_programs(self):
        self.assertEqual(timeless(solve("hexapawn", shortest=True, concurrency=1)),
                         timeless(command("solve", "-v", "hexapawn", "--shortest", "--concurrency", 1)))
        fen = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"
        self.assertEqual(timeless(solve(Game(fen=fen), mate=2, concurrency=1)),
                         timeless(command("solve", "--fen", fen, "--mate", 2, "--concurrency", 1)))

    def test_a_proof_uses_tables_and_a_checkpoint(self):
        command("tablebase", "-v", "microchess", "KRvK", "--out", "t")
        self.assertEqual(solve(Game("microchess", fen="4k/5/5/5/5/KR3 w"), tables="t")["method"], "tables")
        for call in (lambda: solve("chess", tables="t"), lambda: Player(tables="t").analyse(Game())):
            with self.refused("t: has no tables for the rules of chess"):
                call()
        self.assertEqual(solve("tictactoe", nodes=20, checkpoint="work")["value"], "unknown")
        with self.assertLogs("boardwright") as heard:
            self.assertEqual(solve("tictactoe", checkpoint="work")["value"], "draw")
        self.assertEqual((heard.records[0].getMessage(), os.listdir()), ("Carried on from work.", ["t"]))

    def test_bad_input_is_refused(self):
        Path("file").touch()
        two = {"variants": "chess", "players": ["random", "random"]}
        for message, call in (('"players" is missing', lambda: tournament(variants="chess")),
                              ('gams: unknown key; did you mean "games"', lambda: tournament(**two, gams=2)),
                              ("already listed", lambda: tournament(two, variants=[SMALL, SMALL])),
                              ("shards", lambda: tournament(two, shard="0/2")),
                              ("must be even", lambda: balance("chess", games=3)),
                              ("no variant", lambda: balance([])),
                              ("balance: player: ", lambda: balance("chess", player="nobody")),
                              ("cannot use the folder", lambda: balance("chess", out="file")),
                              ("train: minutes: ", lambda: train("chess", "a.json", minutes=0)),
                              ("has neither", lambda: train("chess", "a.json", start=Player("turing"))),
                              ("only one of", lambda: solve("chess", mate=1, shortest=True)),
                              ("already over", lambda: solve(Game(moves="f3 e5 g4 Qh4"), mate=1))):
            with self.refused(message):
                call()
        with self.assertRaises(OSError):
            solve("chess", checkpoint="file/work")


class LongCalls(Test):
    """None of these calls would end by itself."""

    def calls(self):
        return {
            "perft": lambda progress: Game().perft(6, progress=progress) + Game().perft(30),
            "analyse": lambda progress: Player().analyse(Game(), depth=100, progress=progress),
            "solve": lambda progress: solve("chess", memory_mb=16, concurrency=1, progress=progress),
            "balance": lambda progress: balance("tictactoe", games=10**6, nodes=99, win_nodes=9, progress=progress),
            "train": lambda progress: train("microchess", "ace.json", minutes=9999, concurrency=1, progress=progress),
            "tournament": lambda progress: self.cup(10**6, progress),
        }

    def cup(self, games, progress=None):
        return tournament(variants="microchess", players=["random", "random"], games=games, out="cup",
                          openings={"filter": False}, progress=progress)

    def test_another_thread_runs_meanwhile_and_its_ctrl_c_stops_the_call(self):
        self.addCleanup(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler))
        for name, call in self.calls().items():
            heard = []
            has_begun = threading.Event()

            def listen(progress):
                heard.append((progress, threading.current_thread()))
                has_begun.set()

            def interrupt():
                has_begun.wait()
                os.kill(os.getpid(), signal.SIGINT)

            threading.Thread(target=interrupt, daemon=True).start()
            with self.subTest(name), self.assertRaises(KeyboardInterrupt):
                call(listen)
            progress, thread = heard[0]
            self.assertIs(thread, threading.main_thread())
            self.assertTrue(progress.total is None or progress.done <= progress.total, name)

    def test_what_progress_raises_stops_a_tournament_which_then_carries_on(self):
        def give_up(progress):
            raise TimeoutError

        with self.assertRaises(TimeoutError):
            self.cup(10**6, give_up)
        before = json.loads(Path("cup/results.json").read_text())
        self.assertFalse(before["complete"])
        journal = Path("cup/journal.jsonl").read_text()

        def give_up_later(progress):
            if progress.done > before["games"]:
                raise TimeoutError

        with self.assertRaises(TimeoutError):
            self.cup(10**6, give_up_later)
        self.assertTrue(Path("cup/journal.jsonl").read_text().startswith(journal))
        self.assertGreater(json.loads(Path("cup/results.json").read_text())["games"], before["games"])

    def test_the_last_progress_is_heard(self):
        heard = []
        self.cup(6, heard.append)
        self.assertEqual(heard[-1][:2], (6, 6))
