// The position editor. The server makes each change, and says what the rules hold against the result.
import { BoardView, placeOf } from "../../../lab/report/assets/board.js";
import { act, button, capitalised, html, input, on, part, refill, select, svg, textArea } from "./controls.js";
import { watchGestures } from "./gestures.js";
import { drawMan, manOf, neutral, pieceOf, sideOf } from "../../../lab/report/assets/pieces.js";
import { Kept } from "./kept.js";
import { ask, connection, Queue, Refusal } from "./server.js";

/**
 * @typedef {import("./gestures.js").Means} Means
 * @typedef {object} Setup One of the workbench's, which gets each change at once.
 * @property {string} text
 * @property {Api.Variant} variant
 * @property {string} fen
 * @property {string} [piece] The name of the one to place.
 * @property {(fen: string) => unknown} keep
 */

// A place of the palette is this and the index of a piece.
const palettePrefix = "#";
const eraser = "#eraser";
const wall = "#wall";

const noPosition = {
  /** That of the variant. */
  name: "",
  /** @type {Api.VariantChoice} */
  variant: { name: "" },
  fen: "",
  /** Whether a game was started from it as it stands. */
  played: false,
};

export class Editor {
  #session;
  #view = new BoardView(part("editor-board"), { operable: true });
  #queue = new Queue();
  /** @type {Kept<typeof noPosition>} */
  #kept;
  #variant;
  #reloaded = location.hash === "#editor";
  /** @type {Api.Edited | null} */
  #edited = null;
  #brush = `${palettePrefix}0`;
  /** The start of a man's letters, and where they are being typed. */
  #typed = { place: "", text: "" };
  /** What is edited in place of a kept position, with its earlier FENs. @type {(Setup & {earlier: string[]}) | null} */
  #setup = null;
  /** @type {Setup | null} */
  #nextSetup = null;
  /** Hears of a position that is to become a setup. @type {(variant: Api.VariantChoice, fen: string) => Promise<void> | void} */
  onAdoption = () => {};

  /** @param {import("./session.js").Session} session @param {() => void} showPlay */
  constructor(session, showPlay) {
    this.#session = session;
    this.#variant = session.variant;
    this.#kept = new Kept("position", noPosition, session.settings, {
      describe: ({ name, fen }) => `${name}, ${fen.split(" ")[0]}`,
      open: (position, opened) => this.#open(position, opened),
      startAnew: (step) => this.#startFromGame(step),
    });
    watchGestures(part("editor"), {
      tap: (place, means) => this.#tap(place, means),
      lift: (place, means) => {
        const man = this.#manAt(place, means);
        return man ? drawMan(this.#variant, man, session.settings.flipped) : null;
      },
      drop: (from, target, means) => this.#drop(from, target, means),
    });
    part("editor-board").addEventListener("keydown", (event) => this.#type(event));
    on("turn", "change", () => this.#change({ turn: select("turn").value }));
    on("clear", "click", () => this.#change({ clear: true }));
    on("castling", "change", () => {
      const ticked = [...part("castling").querySelectorAll("input")].filter((box) => box.checked);
      this.#change({ castling: ticked.map((box) => box.value).join("") });
    });
    on("reset", "click", async () => {
      const { variant } = this.#kept.item;
      const setup = this.#variant.setups.find((name) => name === session.setup) ?? this.#variant.setups[0];
      await this.#start(variant, await ask("setup", { variant, setup }), "the new start");
    });
    on("from-game", "click", () => this.#startFromGame("the new start"));
    on("editor-flip", "click", () => {
      session.adjust({ flipped: !session.settings.flipped });
      this.#draw();
    });
    const takeTyped = () => this.#queue.add(() => this.#send(textArea("editor-fen").value.trim()));
    on("editor-fen", "input", takeTyped, (message) => this.#judge(message));
    connection.addEventListener(
      "back",
      () => part("editor").hidden || act(takeTyped, (message) => this.#judge(message)),
    );
    on("adopt-position", "click", () =>
      this.#queue.add(async () => {
        await this.onAdoption(this.#kept.item.variant, this.#kept.item.fen);
        part("show-workbench").click();
      }),
    );
    on("undo-setup", "click", () => this.#queue.add(() => this.#undoSetup()));
    on("finish-setup", "click", () => this.#queue.add(async () => part("show-workbench").click()));
    on("play-position", "click", () =>
      this.#queue.add(async () => {
        const { variant, fen, spare } = this.#kept.item;
        await session.load({ variant, fen, moves: [] }, { step: "the new game" });
        this.#kept.change({ played: true }, { spare });
        showPlay();
      }),
    );
  }

  /** @param {Setup} setup */
  editSetup(setup) {
    this.#nextSetup = setup;
    part("show-editor").click();
  }

  /** Goes on with a position of this variant that was edited and not yet played, or else starts from the game's. */
  async enter() {
    [this.#setup, this.#nextSetup] = [this.#nextSetup && { ...this.#nextSetup, earlier: [] }, null];
    part("editor").classList.toggle("for-setup", this.#setup !== null);
    input("mirror").checked = false;
    if (this.#setup) return this.#openSetup(this.#setup);
    const { item } = this.#kept;
    const fits = JSON.stringify(item.variant) === JSON.stringify(this.#session.choice);
    const goesOn = this.#reloaded ? item.fen !== "" : fits && !item.spare && !item.played;
    this.#reloaded = false;
    await (goesOn ? this.#open(item).catch(() => this.#startFromGame()) : this.#startFromGame());
  }

  /** @param {{variant: Api.VariantChoice, fen: string}} position */
  #open({ variant, fen }, opened = () => {}) {
    return this.#queue.add(async () => {
      [this.#variant, this.#edited] = await Promise.all([ask("variant", { variant }), ask("edit", { variant, fen })]);
      opened();
      this.#drawAnew(this.#edited);
    });
  }

  /** One that cannot be read starts as an empty board. @param {Setup} setup */
  #openSetup({ text, variant, fen, piece }) {
    return this.#queue.add(async () => {
      this.#variant = variant;
      this.#edited = await ask("arrange", { text, fen }).catch((error) => {
        if (!(error instanceof Refusal)) throw error;
        return ask("arrange", { text, fen: "" });
      });
      const index = variant.pieces.findIndex(({ name }) => name.toLowerCase() === piece?.toLowerCase());
      if (index >= 0) this.#brush = palettePrefix + index;
      input("mirror").checked = this.#edited.isMirrored;
      this.#drawAnew(this.#edited);
    });
  }

  async #undoSetup() {
    const fen = this.#setup?.earlier.pop();
    if (fen === undefined) return;
    await this.#send(fen);
    // Going back is no step to go back over.
    this.#setup?.earlier.pop();
    this.#draw();
  }

  /** @param {Api.Edited} edited */
  #drawAnew({ fen }) {
    if (this.#brush !== eraser && !this.#manAt(this.#brush, "left")) this.#brush = `${palettePrefix}0`;
    this.#fillPalette(this.#variant);
    textArea("editor-fen").value = fen;
    this.#draw();
  }

  /** @param {Api.VariantChoice} variant @param {string} fen @param {string} [step] */
  #start(variant, fen, step) {
    const keep = () => this.#kept.replace({ name: this.#variant.name, variant, fen }, { step, spare: true });
    return this.#open({ variant, fen }, keep);
  }

  /** @param {string} [step] */
  #startFromGame(step) {
    return this.#start(this.#session.choice, this.#session.desk.game.position.fen, step);
  }

  /** @param {Api.Variant} variant */
  #fillPalette(variant) {
    const pieces = variant.pieces.map(({ name, letter, sides }, index) =>
      html(
        "button",
        { "data-place": palettePrefix + index, "aria-label": name, title: name },
        sides.map((side) => drawMan(variant, manOf(letter, side), side === "black")),
        html("small", {}, name),
      ),
    );
    const cross = svg(
      "svg",
      { viewBox: "0 0 100 100", class: "cross" },
      svg("path", { d: "M30 30l40 40M70 30L30 70" }),
    );
    refill(
      part("palette"),
      pieces,
      variant.wall
        ? html(
            "button",
            { "data-place": wall, "aria-label": variant.wall, title: variant.wall },
            drawMan(variant, neutral),
          )
        : null,
      html("button", { "data-place": eraser, "aria-label": "eraser", title: "eraser" }, cross),
    );
  }

  /** @param {Api.Change | (() => Api.Change | null)} change A function sees what earlier changes have left. */
  #change(change) {
    const apply = async () => {
      const settled = change instanceof Function ? change() : change;
      if (!settled || !this.#edited) return;
      await this.#send(this.#edited.fen, "man" in settled ? { ...settled, mirror: input("mirror").checked } : settled);
    };
    act(() => this.#queue.add(apply));
  }

  /** @param {string} fen @param {Api.Change} [change] */
  async #send(fen, change) {
    this.#edited = await (this.#setup
      ? this.#changeSetup(this.#setup, fen, change)
      : this.#changePosition(fen, change));
    const field = textArea("editor-fen");
    if (change || document.activeElement !== field) field.value = this.#edited.fen;
    this.#draw();
  }

  /** @param {string} fen @param {Api.Change} [change] */
  async #changePosition(fen, change) {
    const { item } = this.#kept;
    const edited = await ask("edit", { variant: item.variant, fen, change });
    const changes = { fen: edited.fen, played: false };
    if (change && "clear" in change) this.#kept.replace({ ...item, ...changes }, { step: "Clear", spare: true });
    else if (edited.fen !== item.fen) this.#kept.change(changes, { step: "the last change" });
    return edited;
  }

  /** @param {Setup & {earlier: string[]}} setup @param {string} fen @param {Api.Change} [change] */
  async #changeSetup({ text, keep, earlier }, fen, change) {
    const edited = await ask("arrange", { text, fen, change });
    if (this.#edited && edited.fen !== this.#edited.fen) {
      earlier.push(this.#edited.fen);
      act(() => keep(edited.fen));
    }
    return edited;
  }

  /** @param {string} objection */
  #judge(objection) {
    part("objection").textContent = objection ? `${capitalised(objection)}.` : "The rules allow this position.";
    part("objection").className = objection ? "bad" : "good";
    button("play-position").disabled = button("adopt-position").disabled = objection !== "";
  }

  #draw() {
    if (!this.#edited) return;
    this.#judge(this.#edited.objection);
    this.#view.show(this.#variant, this.#edited, { flipped: this.#session.settings.flipped });
    for (const choice of part("palette").children) choice.ariaPressed = String(placeOf(choice) === this.#brush);
    select("turn").value = this.#edited.turn;
    button("undo-setup").disabled = !this.#setup?.earlier.length;

    const focused = document.activeElement?.id ?? "";
    const rights = this.#edited.castling.map(({ letter, name, held, possible }) => {
      const box = html("input", { type: "checkbox", id: `right-${letter}`, value: letter });
      Object.assign(box, { checked: held, disabled: !possible && !held });
      return html("label", {}, box, `${capitalised(sideOf(letter))} ${name}`);
    });
    refill(part("castling"), rights);
    document.getElementById(focused)?.focus();
  }

  /** The man who would be dragged from `place`. @param {string} place @param {Means} means */
  #manAt(place, means) {
    if (place.startsWith("@")) return place.slice(1);
    if (!place.startsWith(palettePrefix)) return this.#edited?.men[place];
    if (place === wall) return this.#variant.wall ? neutral : undefined;
    const piece = this.#variant.pieces[Number(place.slice(1))];
    const wanted = { left: "white", right: "black", other: select("touch-side").value }[means];
    return piece && manOf(piece.letter, piece.sides.find((side) => side === wanted) ?? piece.sides[0]);
  }

  /** Placing a man where he already stands removes him. @param {string} square @param {string | undefined} man */
  #toggle(square, man) {
    this.#change(() => {
      const present = this.#edited?.men[square];
      if (man && man !== present) return { man, to: square };
      return present ? { man: present, from: square } : null;
    });
  }

  /** @param {string} place @param {Means} means */
  #tap(place, means) {
    if (place.startsWith(palettePrefix)) {
      this.#brush = place;
      this.#draw();
    } else if (place.startsWith("@")) {
      this.#change({ man: place.slice(1), from: "hand" });
    } else {
      this.#toggle(place, this.#manAt(this.#brush, means));
    }
  }

  /** @param {string} place @param {Element | null} target @param {Means} means */
  #drop(place, target, means) {
    const man = this.#manAt(place, means);
    const hand = target?.closest("[data-hand]")?.getAttribute("data-hand");
    const square = target?.closest(".square") ? placeOf(target) : null;
    const fromPalette = place.startsWith(palettePrefix);
    const from = fromPalette ? undefined : place.startsWith("@") ? "hand" : place;
    if (!man) return;
    if (placeOf(target) === place) return fromPalette ? this.#tap(place, means) : undefined;
    if (fromPalette) this.#brush = place;
    if (man !== neutral && (hand === "white" || hand === "black")) {
      // He joins the side whose hand it is.
      this.#change({ man: manOf(man, hand), to: "hand" });
      this.#change({ man, from });
    } else {
      this.#change({ man, from, to: square ?? undefined });
    }
  }

  /** A key carries on from those before it if some piece is spelt so, and the first letter tells the side. @param {string} place @param {string} key */
  #spell(place, key) {
    const longer = (this.#typed.place === place ? this.#typed.text : "") + key;
    const goesOn = this.#variant.pieces.some(({ letter }) => letter.startsWith(longer.toLowerCase()));
    const text = goesOn ? longer : key;
    this.#typed = { place, text };
    return key.length === 1 ? manOf(text, sideOf(text.replace("+", "").slice(0, 1))) : "";
  }

  /** A letter places a man as a FEN spells him; on a man in hand, "+" adds another. @param {KeyboardEvent} event */
  #type(event) {
    const place = placeOf(event.target);
    if (!place || event.ctrlKey || event.metaKey || event.altKey || event.key === "Shift") return;
    const man = this.#spell(place, event.key);
    if (place.startsWith("@")) {
      if (event.key === "+") this.#change({ man: place.slice(1), to: "hand" });
    } else if (event.key === "Delete" || event.key === "Backspace") {
      this.#toggle(place, undefined);
    } else if (pieceOf(this.#variant, man) || (man === neutral && this.#variant.wall)) {
      this.#change({ man, to: place });
    }
  }
}
