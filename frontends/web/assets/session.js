// The game in hand and its opponent, apart from how they are shown.
import { incrementOf, Stopwatch, timeBefore } from "./clocks.js";
import { report, tell } from "./controls.js";
import { Kept } from "./kept.js";
import { startsWith } from "./move_tree.js";
import { nextStepOf } from "./prompts.js";
import { publication } from "./publication.js";
import { ask, Latest, Queue, Refusal } from "./server.js";
import { saveSettings } from "./storage.js";
import { Study } from "./study.js";

const noGame = {
  /** That of the variant. */
  name: "",
  /** @type {Api.VariantChoice} */
  variant: { name: "" },
  setup: "",
  fen: "",
  /** @type {string[]} */
  moves: [],
  white: "",
  black: "",
  /** The PGN that the game was loaded from. */
  source: "",
  /** Those of its analysis. @type {Api.Variations} */
  variations: [],
  /** Its time control, what the mover had left after each move, and whether the side to move has run out. */
  clock: "",
  /** @type {number[]} */
  times: [],
  flagged: false,
  /** The user's side in a game by link, once that is known. */
  seat: "",
};

/** @typedef {typeof noGame} KeptGame */
/** @typedef {import("./storage.js").Settings} Settings */

// Two computers that move at once could not be followed.
const shortestWatchedMove = 400;

/** @param {KeptGame} game */
const describeGame = ({ name, white, black, moves }) =>
  `${name}, ${moves.length} ${moves.length === 1 ? "ply" : "plies"} · ${white} – ${black}`;

/** What is kept of the server's answer. @param {Api.Game} game */
const keptOf = ({ fen, moves, white, black }) => ({ fen, moves, white, black });

export class Session {
  /** @type {Kept<KeptGame>} */
  #kept;
  #queue = new Queue();
  #search = new Latest();
  #paused = true;
  /** A game that was loaded or taken from the list is there to be looked at, so the computer adds no move unasked. */
  #held = false;
  #stopwatch = new Stopwatch();
  /** The first move starts them, and so does the next after a pause or a reload. */
  clocksAreOn = false;
  /** While the game is being analysed. @type {Study | null} */
  study = null;
  /** @type {Api.Variant} */
  variant;
  /** @type {Api.Game} */
  game;
  /** The latest search, and the ply at which it started. @type {(Api.Analysis & {ply: number}) | null} */
  analysis = null;
  /** What the search under way is for. @type {"move" | "hint" | null} */
  thinking = null;
  /** Hears of every change, with the steps to show in motion. @type {(moved?: string[][]) => void} */
  onChange = () => {};

  /** Use open(). @param {Api.Catalogue} catalogue @param {Settings} settings @param {Api.Variant} variant @param {Api.Game} game */
  constructor(catalogue, settings, variant, game) {
    this.catalogue = catalogue;
    this.settings = settings;
    this.variant = variant;
    this.game = game;
    this.#kept = new Kept("game", noGame, settings, {
      describe: describeGame,
      open: (kept, opened) => this.#queue.add(() => this.#show(kept, opened, true)),
      startAnew: (step) => this.newGame(this.choice, this.setup, step),
    });
  }

  /** Takes up the kept game, unless a new run of the server asks for another. @param {Api.Catalogue} catalogue @param {Settings} settings */
  static async open(catalogue, settings) {
    const start = { ...catalogue.start, variant: { name: catalogue.start.variant } };
    const session = new Session(
      catalogue,
      settings,
      ...(await Promise.all([ask("variant", start), ask("game", start)])),
    );
    const isNewRun = settings.run !== catalogue.run;
    if (isNewRun) session.adjust({ run: catalogue.run, player: catalogue.givenPlayer ?? settings.player });
    if (isNewRun && publication?.level && session.opponent.levels > 0)
      session.adjust({ strength: session.opponent.strengths[publication.level - 1] });
    const kept = session.#kept.item;
    try {
      if (kept.fen !== "" && !(isNewRun && catalogue.insists)) return await session.#show(kept).then(() => session);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      tell(`The last game stays in the list, but cannot be opened now: ${error.message}.`);
    }
    await session.load(start, { step: kept.spare ? undefined : "the new game", spare: true });
    return session;
  }

  /** What the board shows, and what the user's moves go to. @returns {Session | Study} */
  get desk() {
    return this.study ?? this;
  }

  /** How to name the variant to the server. */
  get choice() {
    return this.#kept.item.variant;
  }

  /** The setup that the game starts from; empty for any other position. */
  get setup() {
    const { setups } = this.game;
    return setups.find((name) => name === this.#kept.item.setup) ?? setups[0] ?? "";
  }

  get opponent() {
    const { players } = this.catalogue;
    return players.find(({ name }) => name === this.settings.player) ?? players[0];
  }

  get strength() {
    const index = this.opponent.strengths.indexOf(this.settings.strength);
    return index < 0 ? this.opponent.usualStrength : index;
  }

  get atEnd() {
    return this.game.ply === this.game.moves.length;
  }

  get inMidTurn() {
    return this.game.position.begun.length > 0;
  }

  /** The steps that the user may make now. */
  get offered() {
    return this.#isUsers(this.game.position.turn) ? this.game.position.legal : [];
  }

  /** Whether the computer is to move and is not doing so. */
  get waiting() {
    return !this.#isByLink && this.offered.length < this.game.position.legal.length && this.thinking === null;
  }

  /** Whether the user has made the last move of a game by link. */
  get awaitsFriend() {
    return this.#isByLink && this.atEnd && !this.#isUsers(this.game.position.turn);
  }

  get canUndo() {
    return this.game.ply > 0 || this.inMidTurn;
  }

  /** The game's time control; empty if it has none. */
  get control() {
    return this.#isByLink ? "" : this.#kept.item.clock;
  }

  /** What each side has left at the end of the game so far; null without clocks. */
  get clocks() {
    if (this.control === "") return null;
    const { item } = this.#kept;
    const plies = this.game.moves.length;
    const mover = item.flagged ? 0 : Math.max(timeBefore(item, plies) - this.#stopwatch.spent, 0);
    const other = timeBefore(item, plies + 1);
    const [white, black] = this.#lastTurn === "white" ? [mover, other] : [other, mover];
    return { white, black, increment: incrementOf(item), running: this.#stopwatch.isRunning ? this.#lastTurn : null };
  }

  /** Who is to move after the last move. */
  get #lastTurn() {
    return (this.game.firstPly + this.game.moves.length) % 2 === 0 ? "white" : "black";
  }

  get #isByLink() {
    return this.settings.side === "link";
  }

  /** The moves up to the position on the board. */
  get #record() {
    return { variant: this.choice, fen: this.game.fen, moves: this.game.moves.slice(0, this.game.ply) };
  }

  /** Who plays from now on. */
  get #seats() {
    const nameOf = (/** @type {Side} */ side) => (this.#isByLink || this.#isUsers(side) ? "Human" : this.opponent.name);
    return { white: nameOf("white"), black: nameOf("black") };
  }

  /** @param {Side} side */
  #isUsers(side) {
    if (this.#isByLink) return ["", side].includes(this.#kept.item.seat);
    return this.settings.side === side || this.settings.side === "both";
  }

  /**
   * Opens another game, and keeps the one before. If it is refused, nothing changes.
   * @param {Api.GameRecord & Partial<KeptGame>} record
   * @param {import("./kept.js").How} how
   */
  load(record, how) {
    return this.#queue.add(() => this.#start(record, how));
  }

  /** Opens a game that came in a link. Its earlier states leave the list. @param {Api.GameRecord} record */
  loadFromFriend(record) {
    return this.#queue.add(async () => {
      const seat = (await ask("game", record)).position.turn;
      this.#stopThinking();
      this.adjust({ side: "link", flipped: seat === "black" });
      await this.#start({ ...record, seat }, { step: "the link" });
      const { item } = this.#kept;
      const opening = (/** @type {KeptGame} */ game) =>
        JSON.stringify([game.variant, game.fen, game.seat, game.variations]);
      this.#kept.absorb((old) => opening(old) === opening(item) && startsWith(item.moves, old.moves));
    });
  }

  /** Starts the analysis of the game, or goes back to the game. */
  switchStudy() {
    return this.#queue.add(async () => {
      const keep = (/** @type {Api.Variations} */ variations) => this.#kept.change({ variations });
      this.#stopThinking();
      this.study?.pause(true);
      this.study = this.study ? null : await Study.open(this, this.#kept.item.variations, keep);
      this.#adopt({ ...this.game });
    });
  }

  /** Plays on from the position of the analysis, in a game of its own. */
  playFromStudy() {
    const { variant, setup, fen, variations } = this.#kept.item;
    const moves = this.study?.moves ?? [];
    return this.load({ variant, setup, fen, moves, variations }, { step: "the new line" });
  }

  switchClocks() {
    this.clocksAreOn = !this.clocksAreOn;
    this.#held = !this.clocksAreOn;
    this.#adopt(this.game);
  }

  /** @param {Api.VariantChoice} variant @param {string} wanted A setup's name; the first stands in for it. */
  newGame(variant, wanted = "", step = "the new game") {
    return this.#queue.add(async () => {
      const { setups } = await ask("variant", { variant });
      const setup = setups.includes(wanted) ? wanted : setups[0];
      const fen = await ask("setup", { variant, setup });
      await this.#start({ variant, setup, fen, moves: [] }, { step, spare: true });
    });
  }

  /** Makes a move or, in mid-turn, more of one. @param {string} typed */
  play(typed) {
    return this.#enter({ entered: this.game.position.entered, typed }, true);
  }

  /** @param {Api.Step} step */
  step(step, inMotion = true) {
    return this.#enter({ entered: [...this.game.position.entered, step.uci] }, inMotion);
  }

  /** Takes back the last step of an unfinished turn. */
  async takeBack() {
    if (this.inMidTurn) await this.#enter({ entered: this.game.position.entered.slice(0, -1) }, false);
  }

  /**
   * Only a whole move is kept. One in an earlier position, or in a loaded game, starts a game of its own.
   * @param {{entered: string[], typed?: string}} turn @param {boolean} inMotion
   */
  #enter(turn, inMotion) {
    const state = () => JSON.stringify([this.#record, this.game.position.entered]);
    const meant = state();
    return this.#queue.add(async () => {
      if (meant !== state() || this.study) return;
      const { item } = this.#kept;
      if (this.atEnd && this.clocks?.[this.#lastTurn] === 0) return this.#flag();
      const timed = this.#timesWithMove();
      const game = await ask("game", { ...this.#record, ...this.#seats, ...timed, source: item.source, ...turn });
      const moved = inMotion ? game.position.last.trail.slice(this.game.position.begun.length) : [];
      if (game.ply === this.game.ply) return this.#adopt({ ...this.game, position: game.position }, moved);
      const changes = { ...keptOf(game), ...timed, seat: this.#isByLink ? this.game.position.turn : "" };
      if (this.atEnd && !this.game.asLoaded) {
        const opensForUser = this.game.ply === 0 && this.settings.side === game.position.turn;
        this.#kept.change(changes, { spare: item.spare && opensForUser });
      } else {
        this.#kept.replace({ ...item, ...changes }, { step: "the new line" });
      }
      this.#held = false;
      this.#resetClocks(true);
      this.#adopt(game, moved);
    });
  }

  /** The game's times, if a move is made now in the position on the board. */
  #timesWithMove() {
    const { item } = this.#kept;
    const { ply } = this.game;
    if (this.control === "") return { clock: "", times: [], flagged: false };
    const left = timeBefore(item, ply) - (this.atEnd ? this.#stopwatch.spent : 0) + incrementOf(item);
    return { clock: item.clock, times: [...item.times.slice(0, ply), Math.max(left, 1)], flagged: false };
  }

  /** @param {boolean} areOn */
  #resetClocks(areOn) {
    this.#stopwatch.reset();
    this.clocksAreOn = areOn;
  }

  /** The computer is not charged while the user looks back, since it does not think then. */
  #runClocks() {
    const isPlayed = this.atEnd || this.#isUsers(this.#lastTurn);
    const isOver = this.game.result !== "*";
    if (this.control === "" || !this.clocksAreOn || !isPlayed || isOver || this.#paused || this.study)
      return this.#stopwatch.stop();
    const flagIfStillDue = async () => this.clocks?.[this.#lastTurn] === 0 && this.#flag();
    this.#stopwatch.run(timeBefore(this.#kept.item, this.game.moves.length), () =>
      this.#queue.add(flagIfStillDue).catch(report),
    );
  }

  /** The engine says what that means for the result. */
  async #flag() {
    const game = await ask("game", { ...this.#kept.item, flagged: true });
    this.#kept.change({ flagged: true });
    this.#adopt(game);
  }

  /** Back a step, or to the user's turn before this one. It takes back only the last moves of a game; elsewhere it looks back. */
  undo() {
    if (this.inMidTurn) return this.takeBack();
    this.#stopThinking();
    return this.#queue.add(async () => {
      const { item } = this.#kept;
      const { atEnd } = this;
      const until = (/** @type {number} */ ply) =>
        atEnd ? { ...item, moves: item.moves.slice(0, ply), times: item.times.slice(0, ply), flagged: false } : item;
      const back = (/** @type {number} */ plies) => {
        const ply = Math.max(this.game.ply - plies, 0);
        return ask("game", { ...until(ply), ply });
      };
      const watching = this.settings.side === "neither";
      let game = await back(1);
      if (!watching && !this.#isUsers(game.position.turn)) game = await back(2);
      if (atEnd) this.#kept.replace({ ...until(game.ply), ...keptOf(game) }, { step: "the take-back", spare: true });
      if (atEnd) this.#resetClocks(game.ply > 0 && !watching);
      this.analysis = null;
      this.#held ||= watching;
      this.#adopt(game);
    });
  }

  /** Shows another position of the game. @param {(ply: number) => number} step */
  browse(step) {
    return this.#queue.add(async () => {
      const { moves, ply: from } = this.game;
      const ply = Math.max(0, Math.min(step(from), moves.length));
      if (ply === from) return;
      const game = await ask("game", { ...this.#kept.item, ply });
      this.#adopt(game, ply === from + 1 ? game.position.last.trail : []);
    });
  }

  /** Lets the computer move from the position on the board. */
  resume() {
    this.#think("move");
  }

  /** @param {Partial<Settings>} changes To who plays. */
  reseat(changes) {
    this.#stopThinking();
    this.adjust(changes);
    return this.#queue.add(async () => {
      const isBlank = this.game.moves.length === 0 && !this.game.asLoaded;
      const { item } = this.#kept;
      const clock = isBlank && "clock" in changes ? this.settings.clock : item.clock;
      const game = await ask("game", { ...item, ...(isBlank && this.#seats), clock, ply: this.game.ply });
      if (isBlank && (item.spare || clock !== item.clock))
        this.#kept.change({ ...keptOf(game), clock }, { spare: item.spare });
      this.#held = game.asLoaded;
      this.#adopt(game);
    });
  }

  /** @param {Partial<Settings>} changes */
  adjust(changes) {
    saveSettings(Object.assign(this.settings, changes));
    this.study?.analyse();
    this.onChange();
  }

  /** The computer does not play while its board is out of sight. @param {boolean} paused */
  pause(paused) {
    if (paused === this.#paused) return;
    this.#paused = paused;
    this.#adopt(this.game);
  }

  hint() {
    this.#think("hint");
  }

  /** The best move so far in this position, if it has been searched. */
  get bestMove() {
    return this.analysis?.ply === this.game.ply ? this.analysis.move : null;
  }

  get bestStep() {
    return nextStepOf(this.bestMove, this.game.position);
  }

  async moveNow() {
    if (!this.bestMove) return;
    this.#search.cancel();
    await this.#playFound(this.bestMove);
  }

  /** @param {Api.GameRecord & Partial<KeptGame>} record @param {import("./kept.js").How} how */
  #start(record, how) {
    const isTimed = record.moves.length === 0 && !record.source && !this.#isByLink;
    const kept = { ...noGame, ...this.#seats, clock: isTimed ? this.settings.clock : "", ...record };
    return this.#show(kept, () => this.#kept.replace({ ...kept, ...keptOf(this.game), name: this.variant.name }, how));
  }

  /** @param {KeptGame} kept */
  async #show(kept, opened = () => {}, held = false) {
    [this.variant, this.game] = await Promise.all([ask("variant", kept), ask("game", kept)]);
    opened();
    this.study?.pause(true);
    this.analysis = this.study = null;
    this.#resetClocks(false);
    this.#held = held || this.game.asLoaded;
    this.#adopt(this.game);
  }

  /** @param {Api.Game} game @param {string[][]} moved */
  #adopt(game, moved = []) {
    this.#stopThinking();
    const searched = this.analysis?.ply ?? 0;
    if (this.game.moves.slice(0, searched).some((move, ply) => move !== game.moves[ply])) this.analysis = null;
    this.game = game;
    this.#runClocks();
    this.study?.pause(this.#paused);
    if (this.waiting && this.atEnd && !this.#held && !this.#paused && !this.study) this.#think("move");
    this.onChange(moved);
  }

  #stopThinking() {
    this.#search.cancel();
    this.thinking = null;
  }

  /** @param {"move" | "hint"} purpose */
  async #think(purpose) {
    const signal = this.#search.next();
    const { ply } = this.game;
    const onProgress = (/** @type {Api.Analysis} */ analysis) => {
      this.analysis = { ...analysis, ply };
      this.onChange();
    };
    this.thinking = purpose;
    this.onChange();
    try {
      const { name: player, levels, usualStrength } = this.opponent;
      // A level errs on purpose, and a hint should not.
      const strength = purpose === "hint" && this.strength < levels ? usualStrength : this.strength;
      const timeLeft = (this.atEnd && this.clocks) || undefined;
      const request = { ...this.#record, player, strength, timeLeft };
      const pause = new Promise((done) => setTimeout(done, this.settings.side === "neither" ? shortestWatchedMove : 0));
      const [analysis] = await Promise.all([ask("think", request, { signal, onProgress }), pause]);
      signal.throwIfAborted();
      if (purpose === "hint") this.thinking = null;
      onProgress(analysis);
      if (purpose === "move") await this.#playFound(analysis.move);
    } catch (error) {
      if (!signal.aborted) this.#fail(error);
    }
  }

  /** @param {Api.Move} move */
  #playFound(move) {
    return this.play(move.uci).catch((error) => this.#fail(error));
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#stopThinking();
    this.onChange();
    report(error);
  }
}
