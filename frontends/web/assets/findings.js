// What the engine holds against a variant's text, as a list and as marks in the text.
import { actionButton, html, part, refill } from "./controls.js";
import { problemText } from "./server.js";

/** @typedef {(problem: Api.Problem) => [label: string, action: () => unknown] | null} Remedy One that needs no text. */

export class Findings {
  #code;
  #goTo;
  #remedy;
  /** @type {Api.Problem[]} */
  #problems = [];

  /** @param {import("./code_box.js").CodeBox} code @param {(line: number) => void} goTo @param {Remedy} remedy */
  constructor(code, goTo, remedy) {
    this.#code = code;
    this.#goTo = goTo;
    this.#remedy = remedy;
  }

  /** Those of the cursor's line. */
  get here() {
    return this.#problems.filter(({ line }) => line === this.#code.line);
  }

  /** The text has changed, so they may no longer hold. */
  doubt() {
    this.#problems = [];
    part("findings").ariaBusy = "true";
  }

  /** @param {Api.Problem[]} problems */
  showMistakes(problems, headline = problems.length === 1 ? "1 mistake" : `${problems.length} mistakes`) {
    this.#show(problems, "mistake", headline);
  }

  /** @param {Api.Checked} checked */
  showSound({ warnings, summary }) {
    this.#show(warnings, "warning", `No mistakes. ${summary}`);
  }

  /** @param {Api.Problem[]} problems @param {"mistake" | "warning"} kind @param {string} headline */
  #show(problems, kind, headline) {
    this.#problems = problems;
    const items = problems.map((problem) => {
      const link = actionButton(problemText(problem), () => this.#goTo(Math.max(problem.line, 1)), { class: kind });
      const remedy = this.#remedy(problem);
      return html("li", {}, link, remedy && actionButton(...remedy));
    });
    refill(
      part("findings"),
      html("p", { class: kind === "mistake" ? "bad" : "good" }, headline),
      html("ul", {}, items),
    );
    part("findings").ariaBusy = "false";
    this.#code.mark(problems, kind);
  }
}
