// Says what the cursor is at, under the text.
import { explainParts } from "./betza.js";
import { actionButton, capitalised, html, note, part, refill, report } from "./controls.js";
import { pathOf, pathText, unquoted } from "./json_text.js";
import { ask, Queue, Refusal } from "./server.js";

const fenHelp =
  "A FEN gives the rows from Black's edge, parted by /. Capitals are White's pieces, and a number is so many empty " +
  "squares. Then w or b says who starts.";

export class KeyHelp {
  #guide;
  #bench;
  #queue = new Queue();
  /** What the help on show is about. */
  #subject = "";

  /**
   * @param {import("./schema_guide.js").SchemaGuide} guide
   * @param {{grid: () => Board["grid"], editPiece: (name: string) => unknown, editSetup: (index: number) => unknown}} bench
   */
  constructor(guide, bench) {
    this.#guide = guide;
    this.#bench = bench;
  }

  /** @param {import("./code_box.js").Place} place @param {Api.Problem[]} problems Those of its line. */
  show({ item, around, isKey, written }, problems) {
    const path = pathOf(item ?? around);
    const betza = !isKey && this.#guide.isBetza(path) ? unquoted(written) : "";
    const subject = JSON.stringify([path, betza, problems]);
    if (subject === this.#subject) return;
    this.#subject = subject;

    const [section, which] = path;
    const forms = path.length > 0 ? this.#guide.forms(path) : "";
    const isSetup = section === "setups" && typeof which === "number";
    const details = html("div", {}, isSetup ? note(fenHelp) : forms ? note(`It may be: ${forms}.`) : null);
    refill(
      part("key-help"),
      section === "pieces" && which !== undefined
        ? actionButton("Draw its moves", () => this.#bench.editPiece(`${which}`))
        : null,
      isSetup ? actionButton("Edit on the board", () => this.#bench.editSetup(which)) : null,
      problems.map(({ message }) => html("p", { class: "bad" }, `${capitalised(message)}`)),
      path.length === 0
        ? html(
            "p",
            {},
            "Put the cursor on a key to read about it. Type, or press Ctrl-Space, to see what may come next.",
          )
        : html("p", {}, html("code", {}, pathText(path)), " ", this.#guide.description(path)),
      details,
    );
    if (betza !== "") this.#queue.add(() => this.#explain(betza, details)).catch(report);
  }

  /** @param {string} moves @param {HTMLElement} details */
  async #explain(moves, details) {
    if (!details.isConnected) return;
    try {
      refill(details, explainParts((await ask("chart", { moves, grid: this.#bench.grid() })).parts));
    } catch (error) {
      // The check of the whole text tells what is wrong with it.
      if (!(error instanceof Refusal)) throw error;
    }
  }
}
