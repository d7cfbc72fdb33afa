// Self-play on the workbench's variant.
import { decimal, percent } from "../../../lab/report/assets/figures.js";
import { button, download, html, note, on, part, refill, select, tiles } from "./controls.js";
import { ask, Latest } from "./server.js";

/** @param {Api.Balance} balance */
function drawBalance({ figures, complete, report }) {
  const [found] = figures.variants;
  const share = (/** @type {Figure} */ value) => percent(value, 0);
  /** @type {(label: string, value: Figure, interval: Interval, format: typeof share) => [string, string, string]} */
  const tile = (label, value, interval, format) => [
    label,
    format(value),
    interval?.map((end) => format(end)).join("–") ?? "",
  ];
  const save = html("button", {}, "Download the report");
  save.addEventListener("click", () => download(`${found.name}-balance`, "html", report));
  return [
    html("p", { id: "verdict" }, found.verdict),
    tiles([
      tile("First player", found.first_player_score, found.first_player_score_interval, share),
      tile("Draws", found.draw_rate, found.draw_rate_interval, share),
      tile("Plies", found.mean_plies, found.mean_plies_interval, decimal),
      tile("Deeper search", found.deeper_score, found.deeper_score_interval, share),
    ]),
    found.remarks.map((remark) => note(remark)),
    note(`${found.games} games${complete ? "" : ", cut short by the time limit"}. Ranges are 95% intervals.`),
    save,
  ];
}

export class BalanceRun {
  #latest = new Latest();
  #running = false;

  /** @param {() => string} variantText */
  constructor(variantText) {
    on("balance", "click", () => (this.#running ? this.forget() : this.#run(variantText())));
    this.forget();
  }

  /** Stops the games, and takes away figures that no longer describe the text. */
  forget() {
    this.#latest.cancel();
    this.#show(false, null);
  }

  /** @param {boolean} running @param {Content} content */
  #show(running, content) {
    this.#running = running;
    button("balance").textContent = running ? "Stop" : "Run balance";
    refill(part("balance-result"), content);
  }

  /** @param {string} text */
  async #run(text) {
    const signal = this.#latest.next();
    const bar = html("progress", { "aria-label": "Games played" });
    const request = { variant: { text }, games: Number(select("games").value) };
    this.#show(true, bar);
    try {
      const balance = await ask("balance", request, {
        signal,
        onProgress: ({ done, all }) => (bar.value = done / all),
      });
      this.#show(false, drawBalance(balance));
    } catch (error) {
      if (!signal.aborted) this.forget();
      throw error;
    }
  }
}
