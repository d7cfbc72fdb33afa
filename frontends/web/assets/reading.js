// Keeps up with what the engine makes of the text in the editor, and makes the form's changes in that text.
import { report } from "./controls.js";
import { rewrite, same } from "./json_text.js";
import { putSetup, setupsOf } from "./revisions.js";
import { ask, Latest, Queue, Refusal, Unreachable } from "./server.js";

/**
 * @typedef {import("./revisions.js").Config} Config
 * @typedef {{config: Config, inherited: Config, variant: Api.Variant, start: Placement}} Sketch
 * @typedef {object} Listener
 * @property {() => number} setup The one to draw.
 * @property {(sketch: Sketch | null, isSound: boolean) => void} show Null if too little can be read to draw it.
 * @property {() => void} judged
 */

const pauseBeforePlaytest = 250;

export class Reading {
  #code;
  #findings;
  #listener;
  #queue = new Queue();
  #playtest = new Latest();
  #timer = 0;
  /** The text and the setup that were last read. */
  #read = { text: "", setup: -1 };
  /** @type {Sketch | null} */
  sketch = null;
  /** How many revisions have yet to reach the text. */
  pending = 0;

  /** @param {import("./code_box.js").CodeBox} code @param {import("./findings.js").Findings} findings @param {Listener} listener */
  constructor(code, findings, listener) {
    this.#code = code;
    this.#findings = findings;
    this.#listener = listener;
  }

  /** The text has changed, and is read after `delay`. */
  follow(delay = 0) {
    this.#read.setup = -1;
    this.#findings.doubt();
    this.#playtest.cancel();
    this.#later(() => this.catchUp(), delay);
  }

  /** Ends when all that has been asked for is in the text, and that has been read. */
  catchUp() {
    return this.#queue.add(() => this.#readText());
  }

  /** @type {import("./revisions.js").Revise} */
  revise = (change) => {
    ++this.pending;
    return this.#queue.add(async () => {
      try {
        await this.#readText();
        await this.#change(change);
      } finally {
        --this.pending;
        this.#read.setup = -1;
        await this.#readText();
      }
    });
  };

  /** @param {() => Promise<void>} action @param {number} delay */
  #later(action, delay) {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => action().catch(report), delay);
  }

  /** @param {(config: Config) => void} change */
  async #change(change) {
    if (!this.sketch) throw new Error("the text has a mistake that must be mended first");
    const { text } = this.#code;
    const { config, inherited } = this.sketch;
    const wanted = structuredClone(config);
    change(wanted);
    if (["board", "pieces", "rules"].some((key) => !same(config[key], wanted[key]))) {
      const fens = setupsOf(wanted).map(({ fen }) => fen);
      const fitted = await ask("refit", { before: JSON.stringify(config), after: JSON.stringify(wanted), fens });
      fitted.forEach((fen, index) => fen === fens[index] || putSetup(wanted, index, fen));
    }
    if (text !== this.#code.text) throw new Error("the text was changed meanwhile, so please try again");
    this.#code.revise(rewrite(text, config, wanted, inherited));
  }

  async #readText() {
    const request = { text: this.#code.text, setup: this.#listener.setup() };
    if (same(request, this.#read)) return;
    /** @type {Partial<Api.Outline> & Pick<Api.Outline, "problems">} */
    const outline = await ask("outline", request).catch((error) => {
      if (error instanceof Refusal) return { problems: error.problems };
      this.#giveUp(error);
      throw error;
    });
    // A later reading is on its way.
    if (request.text !== this.#code.text) return;
    const { config = "{}", inherited = "{}", variant, start, problems } = outline;
    this.#read = request;
    this.sketch =
      variant && start ? { config: JSON.parse(config), inherited: JSON.parse(inherited), variant, start } : null;
    if (problems.length > 0) this.#findings.showMistakes(problems);
    else this.#findings.showSound({ warnings: [], summary: "Trying random games…" });
    this.#listener.show(this.sketch, problems.length === 0);
    this.#listener.judged();
    if (problems.length === 0) this.#later(() => this.#tryOut(request.text), pauseBeforePlaytest);
  }

  /** Random games may take seconds on a large board, so nothing waits for them. @param {string} text */
  async #tryOut(text) {
    try {
      // In a published page, only a request that listens for progress gets a worker of its own.
      const options = { signal: this.#playtest.next(), onProgress: () => {} };
      this.#findings.showSound(await ask("check", { text }, options));
      this.#listener.judged();
    } catch (error) {
      this.#giveUp(error);
      throw error;
    }
  }

  /** @param {unknown} error */
  #giveUp(error) {
    if (!(error instanceof Unreachable)) return;
    this.#findings.showMistakes([], "Not checked: the server does not answer.");
    this.#listener.show(this.sketch, false);
  }
}
