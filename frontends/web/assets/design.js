// The variant as a form. It keeps nothing: each control changes the text, and then shows what the text says.
import { drawMan, manOf } from "../../../lab/report/assets/pieces.js";
import { knownPieces } from "./betza.js";
import { act, actionButton, button, html, input, offer, on, part, refill, select } from "./controls.js";
import { addPiece, pieceIn, put, putSetup, renamePiece, section, setupsOf } from "./revisions.js";
import { RuleControls } from "./rule_controls.js";

/**
 * @typedef {import("./revisions.js").Config} Config
 * @typedef {object} Bench
 * @property {import("./revisions.js").Revise} revise
 * @property {(name: string) => unknown} editPiece
 * @property {(index: number) => unknown} editSetup
 * @property {() => unknown} showSetup
 */

const lengths = Array.from({ length: 16 }, (_, index) => ({ value: `${index + 1}` }));

export class Design {
  #bench;
  #rules;
  /** What each part was last drawn from. @type {Map<string, string>} */
  #drawn = new Map();

  /** @param {Bench} bench @param {import("./schema_guide.js").SchemaGuide} guide */
  constructor(bench, guide) {
    this.#bench = bench;
    const { revise } = bench;
    this.#rules = new RuleControls(revise, guide);
    // A control that has been touched may show what the text did not come to say.
    part("design").addEventListener("change", ({ target }) => {
      if (target instanceof Element) this.#drawn.delete(target.closest(".ticks")?.id ?? "");
    });
    for (const key of ["name", "description"]) {
      const field = input(`design-${key}`);
      on(field.id, "input", () => revise((config) => put(config, key, field.value.trim() || undefined)));
    }
    for (const key of ["width", "height"]) {
      on(`design-${key}`, "change", () => {
        const length = Number(select(`design-${key}`).value);
        return revise((config) => (section(config, "board")[key] = length));
      });
    }
    on("design-cylinder", "change", () => {
      const { checked } = input("design-cylinder");
      return revise((config) => put(section(config, "board"), "cylinder", checked || undefined));
    });
    on("invent-piece", "click", () => this.#invent());
    input("new-piece").addEventListener("keydown", ({ key }) => key === "Enter" && act(() => this.#invent()));
    on("known-piece", "change", () => this.#addKnown());
    on("design-setup", "change", bench.showSetup);
    on("edit-setup", "click", () => bench.editSetup(this.setup));
    on("add-setup", "click", () => this.#addSetup());
    on("remove-setup", "click", () => {
      const index = this.setup;
      select("design-setup").selectedIndex = 0;
      return revise((config) => config.setups.splice(index, 1));
    });
  }

  /** The index of the one that is chosen. */
  get setup() {
    return Math.max(select("design-setup").selectedIndex, 0);
  }

  /** For a text that cannot be read, the form stays as it was, out of use. */
  disable() {
    part("design-fields").inert = true;
    part("design-locked").hidden = false;
  }

  /** @param {Config} config @param {Api.Variant} variant @param {boolean} isTyping Whether more changes are on their way. */
  show(config, variant, isTyping) {
    part("design-fields").inert = false;
    part("design-locked").hidden = true;
    for (const key of isTyping ? [] : ["name", "description"]) {
      const field = input(`design-${key}`);
      if (field.value.trim() !== (config[key] ?? "")) field.value = config[key] ?? "";
    }
    this.#showBoard(config, variant);
    this.#showSetups(config);
    const { pieces } = variant;
    const unused = [...knownPieces.keys()].filter((name) => !pieceIn(config, name));
    offer("known-piece", [{ value: "", label: "Add a known piece…" }, ...unused.map((value) => ({ value }))], "");
    this.#redraw("design-pieces", [pieces, variant.drawings], () =>
      pieces.map((piece) => this.#drawPiece(variant, piece)),
    );
    const facts = [config.rules, config.pieces, pieces.map(({ name }) => name)];
    this.#redraw("design-wins", facts, () => this.#rules.drawWaysToWin(config, pieces));
    this.#redraw("design-twists", facts, () => this.#rules.drawTwists(config, pieces));
  }

  /** Only if it must be, since a click that has begun would be lost. @param {string} id @param {unknown} facts @param {() => Content} draw */
  #redraw(id, facts, draw) {
    const key = JSON.stringify(facts);
    if (this.#drawn.get(id) === key) return;
    this.#drawn.set(id, key);
    const focused = part(id).contains(document.activeElement) ? document.activeElement?.id : "";
    refill(part(id), draw());
    if (focused) document.getElementById(focused)?.focus();
  }

  /** @param {Config} config @param {Api.Variant} variant */
  #showBoard(config, { width, height, grid, wraps }) {
    const isRectangle = grid === "squares" || grid === "rhombus";
    for (const [key, length] of Object.entries({ width, height })) {
      offer(`design-${key}`, lengths, `${length}`);
      select(`design-${key}`).disabled = !isRectangle || config.board?.holes !== undefined;
    }
    part("design-shaped").hidden = !select("design-width").disabled;
    Object.assign(input("design-cylinder"), { checked: wraps, disabled: grid !== "squares" });
  }

  /** @param {Config} config */
  #showSetups(config) {
    const choices = setupsOf(config).map(({ name }, index) => ({ value: `${index}`, label: name }));
    offer("design-setup", choices, `${Math.min(this.setup, choices.length - 1)}`);
    select("design-setup").hidden = button("remove-setup").hidden = choices.length < 2;
  }

  /** @param {Api.Variant} variant @param {DescribedPiece} piece */
  #drawPiece(variant, { name, letter, sides, words }) {
    const change = actionButton("Change", () => this.#bench.editPiece(name), { "aria-label": `Change the ${name}` });
    const remove = actionButton("Remove", () => this.#bench.revise((config) => renamePiece(config, name)), {
      "aria-label": `Remove the ${name}`,
    });
    remove.disabled = variant.pieces.length < 2;
    const about = html("div", {}, html("bdi", {}, name), html("small", {}, words));
    return html("li", {}, drawMan(variant, manOf(letter, sides[0]), sides[0] === "black"), about, change, remove);
  }

  async #invent() {
    const field = input("new-piece");
    const name = field.value.trim();
    if (name === "") field.focus();
    await this.#bench.revise((config) => addPiece(config, name, { moves: "" }));
    field.value = "";
    await this.#bench.editPiece(name);
  }

  async #addKnown() {
    const name = select("known-piece").value;
    if (name === "") return;
    const keys = { moves: knownPieces.get(name), ...(name === "pawn" && { pawn: true }) };
    await this.#bench.revise((config) => addPiece(config, name, keys));
    await this.#bench.editPiece(name);
  }

  async #addSetup() {
    const copied = this.setup;
    let index = 0;
    await this.#bench.revise((config) => {
      const setups = setupsOf(config);
      putSetup(config, (index = setups.length), setups[copied]?.fen ?? "");
    });
    select("design-setup").selectedIndex = index;
    await this.#bench.editSetup(index);
  }
}
