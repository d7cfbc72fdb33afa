// The view in which a variant is designed, written and tried.
import { BalanceRuns } from "./balance.js";
import { drawGlossary } from "./betza.js";
import { BoardView } from "../../../lab/report/assets/board.js";
import { CodeBox } from "./code_box.js";
import { button, dialog, download, html, offer, on, openFile, part, refill, select } from "./controls.js";
import { Design } from "./design.js";
import { examples } from "./examples.js";
import { Findings } from "./findings.js";
import { folded, member } from "./json_text.js";
import { Kept } from "./kept.js";
import { KeyHelp } from "./key_help.js";
import { PieceMaker } from "./piece_maker.js";
import { Reading } from "./reading.js";
import { pieceIn, putSetup, setupsOf } from "./revisions.js";
import { drawRules } from "../../../lab/report/assets/rules.js";
import { SchemaGuide } from "./schema_guide.js";
import { ask, connection } from "./server.js";
import { variantChoices } from "./variant_list.js";

/**
 * @typedef {import("./session.js").Session} Session
 * @typedef {import("./editor.js").Editor} Editor
 */

const pauseInTyping = 250;
// No variant's name begins so.
const examplePrefix = "example: ";

const noDraft = {
  text: "",
  /** The newest first. @type {import("./balance.js").Run[]} */
  runs: [],
};

/** The text need not be JSON yet. @param {typeof noDraft} draft */
function describeDraft({ text }) {
  const [, name] = /"name"\s*:\s*"([^"]*)"/.exec(text) ?? [];
  return `${(name ?? text.replace(/\s+/g, " ")).slice(0, 40)}, ${text.length} characters`;
}

/** @param {Api.VariantChoice} choice */
const textOf = async (choice) => ("text" in choice ? choice.text : ask("starter", choice));

/** The workbench once it is in use. */
class Desk {
  #session;
  #editor;
  #given;
  /** @type {Kept<typeof noDraft>} */
  #kept;
  /** @type {CodeBox} */
  #code;
  #findings;
  /** @type {Reading} */
  #reading;
  /** @type {Design} */
  #design;
  #help;
  #pieceMaker;
  #board = new BoardView(part("preview-board"));
  #balance = new BalanceRuns({
    text: () => this.#code.text,
    runs: () => this.#kept.item.runs,
    keep: (runs) => this.#kept.change({ runs }),
    openText: (text) => this.#start(text, "the opening", { runs: this.#kept.item.runs }),
  });
  /** What the preview's rules were drawn from. */
  #previewed = "";
  #scrolled = 0;
  /** Of the last text that could be drawn, since one that is being completed seldom can. @type {string[]} */
  #pieceNames = [];

  /** @param {Session} session @param {() => void} showPlay @param {Editor} editor @param {Api.Routes["lessons"]["answer"]} lessons */
  constructor(session, showPlay, editor, { schema, given }) {
    this.#session = session;
    this.#editor = editor;
    this.#given = given;
    const guide = new SchemaGuide(schema);
    this.#code = new CodeBox(part("code"), {
      edited: (overwrites) => this.#edited(overwrites),
      moved: () => this.#explain(),
      complete: (place) => guide.complete(place, { pieces: this.#pieceNames, variants: session.catalogue.variants }),
      drawCompletion: ({ label, help = "" }) => html("div", {}, html("code", {}, label), html("small", {}, help)),
    });
    this.#findings = new Findings(
      this.#code,
      (line) => this.#goTo(line),
      (problem) => this.#remedy(problem, guide),
    );
    this.#reading = new Reading(this.#code, this.#findings, {
      setup: () => this.#design.setup,
      show: (sketch, isSound) => this.#show(sketch, isSound),
      judged: () => this.#explain(),
    });
    const bench = {
      revise: this.#reading.revise,
      sketch: () => this.#reading.sketch,
      grid: () => this.#reading.sketch?.variant.grid ?? "squares",
      showSetup: () => this.#reading.catchUp(),
      editPiece: (/** @type {string} */ name) => this.#editPiece(name),
      editSetup: (/** @type {number} */ index) => this.#editSetup(index),
      place: (/** @type {string} */ name) => this.#editSetup(this.#design.setup, name),
    };
    this.#design = new Design(bench, guide);
    this.#help = new KeyHelp(guide, bench);
    this.#pieceMaker = new PieceMaker(bench);
    this.#kept = new Kept("draft", noDraft, session.settings, {
      describe: describeDraft,
      open: ({ text }, opened) => {
        opened();
        this.#code.text = text;
        this.#follow();
      },
      startAnew: (step) => this.#start(this.#firstText, step, { spare: true }),
    });
    this.#code.text = this.#kept.item.text;
    connection.addEventListener("back", () => part("workbench").hidden || this.#follow());
    this.#wireDrafts();
    this.#wireTools(showPlay);
    this.#showTab(session.settings.workbenchTab);
  }

  enter() {
    if (this.#code.text.trim() === "" && this.#kept.item.runs.length === 0) {
      this.#code.text = this.#firstText;
      this.#kept.change({ text: this.#code.text }, { spare: true });
    }
    this.#follow();
    requestAnimationFrame(() => scrollTo(0, this.#scrolled));
  }

  /** On a phone the views share one scroll, and the next one's board is at the top. */
  #leave() {
    this.#scrolled = scrollY;
    scrollTo(0, 0);
  }

  /** Starts a draft of the variant, with the position for its setup. @param {Api.VariantChoice} choice @param {string} fen */
  async adopt(choice, fen) {
    const text = await textOf(choice);
    this.#start(text, "the new setup", { runs: text === this.#code.text ? this.#kept.item.runs : [] });
    await this.#reading.revise((config) => (config.setups = [fen]));
  }

  /** A game of the user's own, if one is at hand. */
  get #firstText() {
    const { choice } = this.#session;
    return "text" in choice ? choice.text : this.#given || [...examples.values()][0];
  }

  #wireDrafts() {
    const worked = [...examples.keys()].map((label) => ({ value: examplePrefix + label, label }));
    const builtIn = variantChoices(this.#session.catalogue.variants);
    offer("starter", [{ value: "", label: "Start from…" }, ...worked, ...builtIn], "");
    on("starter", "change", async () => {
      const name = select("starter").value;
      select("starter").value = "";
      if (name === "") return;
      const example = name.startsWith(examplePrefix) ? examples.get(name.slice(examplePrefix.length)) : undefined;
      this.#start(example ?? (await ask("starter", { name })), "Start from", { spare: true });
    });
    on("open-variant", "click", async () => {
      const text = await openFile(".json");
      if (text === null) return;
      this.#start(text, "the opening");
      this.#showTab("text");
    });
    on("download-variant", "click", async () => {
      await this.#reading.catchUp().catch(() => {});
      download(this.#reading.sketch?.variant.name || "variant", "json", this.#code.text);
    });
  }

  /** @param {() => void} showPlay */
  #wireTools(showPlay) {
    for (const id of ["play-variant", "play-design"]) {
      on(id, "click", async () => {
        await this.#reading.catchUp();
        await this.#session.newGame(
          { text: this.#code.text },
          this.#reading.sketch?.variant.setups[this.#design.setup],
        );
        this.#leave();
        showPlay();
      });
    }
    for (const tab of ["design", "text"]) on(`show-${tab}-tab`, "click", () => this.#showTab(tab));
    on("undo-edit", "click", () => this.#code.step("undo"));
    on("redo-edit", "click", () => this.#code.step("redo"));
    on("suggest", "click", () => this.#code.complete());
    refill(part("betza-text"), drawGlossary());
    for (const id of ["show-betza", "show-betza-for-piece"]) on(id, "click", () => dialog("betza").showModal());
    on("close-betza", "click", () => dialog("betza").close());
  }

  /** A wide window shows both. @param {string} tab */
  #showTab(tab) {
    const chosen = tab === "text" ? "text" : "design";
    part("writing").dataset.tab = chosen;
    for (const name of ["design", "text"]) part(`show-${name}-tab`).ariaPressed = String(name === chosen);
    this.#session.adjust({ workbenchTab: chosen });
  }

  /** Starts another draft. @param {string} text @param {string} step @param {{spare?: boolean, runs?: typeof noDraft.runs}} options */
  #start(text, step, { spare = false, runs = [] } = {}) {
    this.#code.text = text;
    select("design-setup").selectedIndex = 0;
    this.#kept.replace({ text: this.#code.text, runs }, { step, spare });
    this.#follow();
  }

  /** @param {boolean} overwrites */
  #edited(overwrites) {
    const { text } = this.#code;
    if (overwrites) this.#kept.replace({ text, runs: this.#kept.item.runs }, { step: "the overwriting" });
    else this.#kept.change({ text });
    this.#follow(pauseInTyping);
  }

  /** Brings what is said of the text up to date. */
  #follow(delay = 0) {
    this.#balance.show();
    this.#reading.follow(delay);
    const { undo, redo } = this.#code.history;
    [button("undo-edit").disabled, button("redo-edit").disabled] = [undo === 0, redo === 0];
  }

  #explain() {
    this.#help.show(this.#code.place, this.#findings.here);
  }

  /** @param {import("./reading.js").Sketch | null} sketch @param {boolean} isSound */
  #show(sketch, isSound) {
    button("play-variant").disabled = button("play-design").disabled = !isSound;
    button("balance").disabled = !isSound && !this.#balance.running;
    // The last text that could be drawn stays in view, faded.
    part("preview").classList.toggle("stale", sketch === null);
    if (!sketch) return this.#design.disable();
    const { config, variant, start } = sketch;
    this.#pieceNames = variant.pieces.map(({ name }) => name);
    this.#design.show(config, variant, this.#reading.pending > 0);
    this.#board.show(variant, start);
    part("preview-name").textContent = variant.name;
    part("preview-description").textContent = variant.description;
    const facts = JSON.stringify([variant.grid, variant.pieces, variant.drawings, variant.rules]);
    if (facts !== this.#previewed) refill(part("preview-rules"), drawRules(variant));
    this.#previewed = facts;
  }

  /** @param {number} line */
  #goTo(line) {
    if (part("code").offsetParent === null) this.#showTab("text");
    this.#code.goTo(line);
  }

  /** @param {Api.Problem} problem @param {SchemaGuide} guide @returns {ReturnType<import("./findings.js").Remedy>} */
  #remedy({ path, message }, guide) {
    const [section, name = "", ...within] = folded(path).split(/[.[\]]+/);
    const { config } = this.#reading.sketch ?? {};
    if (!config) return null;
    if (section === "setups") return ["Mend on the board", () => this.#editSetup(Number(name) || 0)];
    if (section === "rules" && member(config.rules, name) && guide.description([section, name, ...within]))
      return ["Turn it off", () => this.#reading.revise((config) => (config.rules[name] = false))];
    if (section !== "pieces" || !pieceIn(config, name)) return null;
    return message.includes("in no setup")
      ? ["Place it", () => this.#editSetup(this.#design.setup, name)]
      : ["Change it", () => this.#editPiece(name)];
  }

  async #sketch() {
    await this.#reading.catchUp();
    if (!this.#reading.sketch) throw new Error("the text has a mistake that must be mended first");
    return this.#reading.sketch;
  }

  /** @param {string} name */
  async #editPiece(name) {
    await this.#sketch();
    await this.#pieceMaker.open(name);
  }

  /** @param {number} index @param {string} [piece] The one to have in hand. */
  async #editSetup(index, piece) {
    const { config, variant } = await this.#sketch();
    this.#leave();
    this.#editor.editSetup({
      text: this.#code.text,
      variant,
      fen: setupsOf(config)[index]?.fen ?? "",
      piece,
      keep: (fen) => this.#reading.revise((config) => putSetup(config, index, fen)),
    });
  }
}

/** Most visits are for a game, so nothing of it is set up until it is wanted. */
export class Workbench {
  #open;
  /** @type {Desk | null} */
  #desk = null;

  /** @param {Session} session @param {() => void} showPlay @param {Editor} editor */
  constructor(session, showPlay, editor) {
    this.#open = async () => {
      if (this.#desk) return this.#desk;
      const lessons = await ask("lessons", {});
      return (this.#desk ??= new Desk(session, showPlay, editor, lessons));
    };
    editor.onAdoption = async (choice, fen) => (await this.#open()).adopt(choice, fen);
  }

  async enter() {
    (await this.#open()).enter();
  }
}
