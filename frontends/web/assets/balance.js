// Self-play on the workbench's variant.
import { decimal, percent } from "../../../lab/report/assets/figures.js";
import { actionButton, button, download, html, note, notices, on, part, refill, select } from "./controls.js";
import { allItems, parse, pathOf, pathText } from "./json_text.js";
import { ask, Latest } from "./server.js";

const longestValue = 16;
const mostChanges = 4;

/**
 * A finished run as it is kept: the variant's text, and the findings in words.
 * @typedef {ReturnType<typeof summarise>} Run
 */

/** @param {string} text @param {Api.Balance} balance */
function summarise(text, { figures, complete }) {
  const [found] = figures.variants;
  const share = (/** @type {Figure} */ value) => percent(value, 0);
  /** @type {(label: string, value: Figure, interval: Interval, format: typeof share) => [string, string, string]} */
  const tile = (label, value, interval, format) => [
    label,
    format(value),
    interval?.map((end) => format(end)).join("–") ?? "",
  ];
  return {
    text,
    name: found.name,
    verdict: found.verdict,
    figures: [
      tile("First player", found.first_player_score, found.first_player_score_interval, share),
      tile("Draws", found.draw_rate, found.draw_rate_interval, share),
      tile("Plies", found.mean_plies, found.mean_plies_interval, decimal),
      tile("Deeper search", found.deeper_score, found.deeper_score_interval, share),
    ],
    remarks: found.remarks,
    size: `${found.games} games${complete ? "" : ", cut short by the time limit"}. Ranges are 95% intervals.`,
  };
}

/** Each value that has no others inside it, by its path. @param {string} text */
const valuesOf = (text) =>
  new Map(
    allItems(parse(text))
      .filter(({ items }) => !items)
      .map((item) => [pathText(pathOf(item)), text.slice(item.from, item.to)]),
  );

/** @param {string} earlier @param {string} later */
function differences(earlier, later) {
  const [before, after] = [earlier, later].map(valuesOf);
  const changes = [...new Set([...after.keys(), ...before.keys()])]
    .filter((path) => before.get(path) !== after.get(path))
    .map((path) => {
      const [old, value] = [before.get(path), after.get(path)];
      if (value === undefined) return `no ${path}`;
      return value.length > longestValue ? `other ${path}` : `${path}: ${old === undefined ? "" : `${old} → `}${value}`;
    });
  const rest = changes.length > mostChanges ? `, and ${changes.length - mostChanges} more` : "";
  return changes.length === 0 ? "The same rules again." : changes.slice(0, mostChanges).join(", ") + rest;
}

export class BalanceRuns {
  #workbench;
  #latest = new Latest();
  running = false;
  /** Full reports would soon fill the browser's storage, so they last as long as the page. @type {Map<string, string>} */
  #reports = new Map();
  /** @type {{runs: Run[], current: string}} */
  #shown = { runs: [], current: "" };

  /**
   * The runs are the newest first.
   * @param {{text: () => string, runs: () => Run[], keep: (runs: Run[]) => void, openText: (text: string) => void}} workbench
   */
  constructor(workbench) {
    this.#workbench = workbench;
    on("balance", "click", () => (this.running ? this.#latest.cancel() : this.#run(workbench.text())));
  }

  /** One under the other, with their figures in columns. */
  show() {
    const runs = this.#workbench.runs();
    const text = this.#workbench.text();
    const current = runs.map((run) => run.text === text).join();
    if (runs === this.#shown.runs && current === this.#shown.current) return;
    this.#shown = { runs, current };
    const [newest] = runs;
    if (!newest) return refill(part("balance-result"));
    const headings = ["Run", ...newest.figures.map(([label]) => label)].map((label) =>
      html("th", { scope: "col" }, label),
    );
    refill(
      part("balance-result"),
      newest.text === text ? null : notices(["These figures are of an earlier text."]),
      html("p", { class: "verdict" }, newest.verdict),
      newest.remarks.map((remark) => note(remark)),
      html(
        "table",
        {},
        html("thead", {}, html("tr", {}, headings)),
        runs.map((run, index) => this.#draw(run, runs.length - index, runs[index + 1])),
      ),
    );
  }

  /** @param {Run} run @param {number} number @param {Run | undefined} earlier */
  #draw(run, number, earlier) {
    const report = this.#reports.get(JSON.stringify(run));
    const isCurrent = run.text === this.#workbench.text();
    const figures = run.figures.map(([, value, range]) =>
      html("td", {}, html("b", {}, value), html("small", {}, range)),
    );
    const more = html(
      "details",
      {},
      html("summary", {}, earlier ? differences(earlier.text, run.text) : "The first run."),
      [run.verdict, ...run.remarks].map((sentence) => note(sentence)),
    );
    const actions = html(
      "div",
      { class: "toolbar" },
      note(run.size),
      report ? actionButton("Download the report", () => download(`${run.name}-balance`, "html", report)) : null,
      isCurrent ? null : actionButton("Open that text", () => this.#workbench.openText(run.text)),
    );
    return html(
      "tbody",
      { class: isCurrent ? "run current" : "run" },
      html(
        "tr",
        {},
        html("th", { scope: "row" }, `${number}`, html("small", {}, isCurrent ? "this text" : "")),
        figures,
      ),
      html("tr", {}, html("td", { colspan: figures.length + 1 }, more, actions)),
    );
  }

  /** @param {HTMLElement | null} bar */
  #showProgress(bar) {
    this.running = bar !== null;
    button("balance").textContent = this.running ? "Stop" : "Run balance";
    button("balance").disabled = !this.running && button("play-variant").disabled;
    refill(part("balance-progress"), bar);
  }

  /** @param {string} text */
  async #run(text) {
    const bar = html("progress", { "aria-label": "Games played" });
    const request = { variant: { text }, games: Number(select("games").value) };
    this.#showProgress(bar);
    try {
      const balance = await ask("balance", request, {
        signal: this.#latest.next(),
        onProgress: ({ done, all }) => (bar.value = done / all),
      });
      const run = summarise(text, balance);
      this.#reports.set(JSON.stringify(run), balance.report);
      this.#workbench.keep([run, ...this.#workbench.runs()]);
      this.show();
    } finally {
      this.#showProgress(null);
    }
  }
}
