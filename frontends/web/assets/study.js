// The analysis of a game: the user moves for both sides, each move that is new becomes a variation, and the engine
// shows its best lines. The game itself stays as it is.
import { report } from "./controls.js";
import { MoveTree, startsWith } from "./move_tree.js";
import { nextStepOf } from "./prompts.js";
import { ask, Latest, Queue } from "./server.js";

export class Study {
  #session;
  #played;
  #keep;
  #queue = new Queue();
  #search = new Latest();
  #paused = true;
  /** What the engine's lines are for. */
  #searched = "";
  /** The variations before each deletion. @type {{variations: Api.Variations, moves: string[]}[]} */
  #deletions = [];
  tree = new MoveTree([]);
  /** All of the tree. */
  pgn = "";
  /** The line that is being looked at. @type {Api.Game} */
  game;
  /** The best first. @type {Api.Analysis[]} */
  lines = [];

  /** Use open(). @param {import("./session.js").Session} session @param {(variations: Api.Variations) => void} keep */
  constructor(session, keep) {
    this.#session = session;
    this.#keep = keep;
    this.game = this.#played = session.game;
  }

  /**
   * It starts paused, at the position on the board.
   * @param {import("./session.js").Session} session
   * @param {Api.Variations} variations
   * @param {(variations: Api.Variations) => void} keep Hears of each change.
   */
  static async open(session, variations, keep) {
    const study = new Study(session, keep);
    const { moves, ply } = session.game;
    const tree = new MoveTree(variations);
    if (!tree.find(moves)) tree.promote(moves);
    await study.#adoptTree(tree);
    await study.#show(tree.continued(moves), ply);
    return study;
  }

  /** The moves up to the position on the board. */
  get moves() {
    return this.game.moves.slice(0, this.game.ply);
  }

  get atEnd() {
    return this.game.ply === this.game.moves.length;
  }

  get inMidTurn() {
    return this.game.position.begun.length > 0;
  }

  get offered() {
    return this.game.position.legal;
  }

  get bestStep() {
    return nextStepOf(this.lines[0]?.move, this.game.position);
  }

  get isOnMainLine() {
    return startsWith(this.tree.continued([]), this.moves);
  }

  /** The game's own moves cannot be deleted. */
  get isInGame() {
    return startsWith(this.#played.moves, this.moves);
  }

  get canUndo() {
    return this.inMidTurn || this.#deletions.length > 0;
  }

  /** @param {string} typed */
  play(typed) {
    return this.#enter({ entered: this.game.position.entered, typed }, true);
  }

  /** Makes the first move of one of the engine's lines, whatever steps have been begun. @param {number} index */
  follow(index) {
    return this.#enter({ entered: [], typed: this.lines[index].move.uci }, true);
  }

  /** @param {Api.Step} step */
  step(step, inMotion = true) {
    return this.#enter({ entered: [...this.game.position.entered, step.uci] }, inMotion);
  }

  async takeBack() {
    if (this.inMidTurn) await this.#enter({ entered: this.game.position.entered.slice(0, -1) }, false);
  }

  /** Takes back a step, or else the last deletion. */
  undo() {
    if (this.inMidTurn) return this.takeBack();
    return this.#queue.add(async () => {
      const deletion = this.#deletions.pop();
      if (!deletion) return;
      await this.#change((tree) => tree.merge(deletion.variations));
      await this.#goTo(deletion.moves);
    });
  }

  /** Along the line that is being looked at. @param {(ply: number) => number} step */
  browse(step) {
    return this.#queue.add(async () => {
      const ply = Math.max(0, Math.min(step(this.game.ply), this.game.moves.length));
      if (ply !== this.game.ply) await this.#show(this.game.moves, ply, ply === this.game.ply + 1);
    });
  }

  /** To another move in place of the last one. @param {number} distance */
  sidestep(distance) {
    return this.#queue.add(async () => {
      const here = this.tree.find(this.moves);
      const siblings = here?.parent?.children ?? [];
      const other = here && siblings[siblings.indexOf(here) + distance];
      if (other) await this.#goTo([...this.moves.slice(0, -1), other.move]);
    });
  }

  /** @param {string[]} moves */
  goTo(moves) {
    return this.#queue.add(() => this.#goTo(moves));
  }

  promote() {
    return this.#queue.add(async () => {
      await this.#change((tree) => tree.promote(this.moves));
      await this.#goTo(this.moves);
    });
  }

  /** The last move, and all that follows it. */
  remove() {
    return this.#queue.add(async () => {
      if (this.isInGame) return;
      const { moves } = this;
      this.#deletions.push({ variations: this.tree.variations, moves });
      await this.#change((tree) => tree.remove(moves));
      await this.#goTo(moves.slice(0, -1));
    });
  }

  /** @param {boolean} paused */
  pause(paused) {
    this.#paused = paused;
    this.analyse();
  }

  /** Starts the engine, unless it is at work on just this already. */
  analyse() {
    const { choice, opponent, settings } = this.#session;
    const request = {
      variant: choice,
      fen: this.game.fen,
      moves: this.moves,
      player: opponent.name,
      lines: settings.lines,
    };
    const isWanted = !this.#paused && settings.lines > 0 && this.game.position.result === "*";
    const wanted = isWanted ? JSON.stringify(request) : "";
    if (wanted === this.#searched) return;
    [this.#searched, this.lines] = [wanted, []];
    const signal = this.#search.next();
    const onProgress = (/** @type {Api.Analysis[]} */ lines) => {
      this.lines = lines;
      this.#session.onChange();
    };
    if (isWanted) ask("analyse", request, { signal, onProgress }).then(onProgress, report);
  }

  /** @param {{entered: string[], typed?: string}} turn @param {boolean} inMotion */
  #enter(turn, inMotion) {
    const meant = this.game;
    return this.#queue.add(async () => {
      if (meant !== this.game) return;
      const game = await ask("game", { variant: this.#session.choice, fen: meant.fen, moves: this.moves, ...turn });
      const moved = inMotion ? game.position.last.trail.slice(meant.position.begun.length) : [];
      if (game.ply === meant.ply) return this.#adopt({ ...meant, position: game.position }, moved);
      if (!this.tree.find(game.moves)) await this.#change((tree) => tree.add(game.moves));
      this.#adopt({ ...game, moves: this.tree.continued(game.moves) }, moved);
    });
  }

  /** On a copy, so that nothing changes if the result is refused. @param {(tree: MoveTree) => unknown} change */
  async #change(change) {
    const tree = new MoveTree(this.tree.variations);
    change(tree);
    await this.#adoptTree(tree);
    this.#keep(tree.variations);
  }

  /** @param {MoveTree} tree */
  async #adoptTree(tree) {
    const { fen, pgn } = this.#played;
    const named = await ask("study", { variant: this.#session.choice, fen, pgn, variations: tree.variations });
    tree.branches.forEach((branch, index) => (branch.san = named.san[index]));
    [this.tree, this.pgn] = [tree, named.pgn];
  }

  /** @param {string[]} moves */
  #goTo(moves) {
    return this.#show(this.tree.continued(moves), moves.length);
  }

  /** @param {string[]} moves @param {number} ply */
  async #show(moves, ply, inMotion = false) {
    const game = await ask("game", { variant: this.#session.choice, fen: this.game.fen, moves, ply });
    this.#adopt(game, inMotion ? game.position.last.trail : []);
  }

  /** @param {Api.Game} game @param {string[][]} moved */
  #adopt(game, moved) {
    this.game = game;
    this.analyse();
    this.#session.onChange(moved);
  }
}
