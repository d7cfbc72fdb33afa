// The dialog in which a piece gets its moves by clicks on the squares around it. The engine writes the Betza.
import { hasHexagons, Layout } from "../../../lab/report/assets/layout.js";
import { drawMan, manOf } from "../../../lab/report/assets/pieces.js";
import { drawSign } from "../../../lab/report/assets/rules.js";
import { explainParts } from "./betza.js";
import { act, capitalised, dialog, input, on, part, refill, select, svg } from "./controls.js";
import { folded } from "./json_text.js";
import { pieceIn, put, renamePiece } from "./revisions.js";
import { ask, Queue, Refusal } from "./server.js";

/**
 * @typedef {object} Bench
 * @property {import("./revisions.js").Revise} revise
 * @property {() => import("./reading.js").Sketch | null} sketch What the text says now.
 * @property {(name: string) => unknown} place
 */

const signWords = new Map([
  ["*", "moves or captures"],
  ["o", "only moves"],
  ["x", "only captures"],
]);
const arrows = new Map([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, -1]],
  ["ArrowDown", [0, 1]],
]);

/** @param {string} name Of a group of radio buttons. */
const chosen = (name) => part("piece-maker").querySelector(`[name=${name}]:checked`)?.getAttribute("value") ?? "";

/** @param {string} message */
const object = (message) => (part("piece-objection").textContent = message && `${capitalised(message)}.`);

/** @param {Api.ChartSquare} square */
function squareLabel({ file, rank, sign }) {
  const ways = [
    rank !== 0 && `${Math.abs(rank)} ${rank > 0 ? "forward" : "back"}`,
    file !== 0 && `${Math.abs(file)} ${file > 0 ? "right" : "left"}`,
  ];
  return ways.filter(Boolean).join(", ") + (signWords.has(sign) ? `: ${signWords.get(sign)}` : "");
}

export class PieceMaker {
  #bench;
  #queue = new Queue();
  #name = "";
  /** The square that Tab comes to. */
  #focus = "0,1";

  /** @param {Bench} bench */
  constructor(bench) {
    this.#bench = bench;
    /** @type {(id: string, event: string, action: () => Promise<void>) => void} */
    const onChange = (id, event, action) => part(id).addEventListener(event, () => this.#do(action));
    onChange("piece-name", "change", async () => {
      const name = input("piece-name").value.trim();
      if (folded(name) === folded(this.#name) && pieceIn(bench.sketch()?.inherited ?? {}, name))
        throw new Error("an inherited piece needs a new name, and not only other capitals");
      await bench.revise((config) => renamePiece(config, this.#name, name));
      this.#name = name;
    });
    onChange("piece-moves", "input", () => this.#put("moves", input("piece-moves").value));
    onChange("piece-pawn", "change", () => this.#put("pawn", input("piece-pawn").checked || undefined));
    onChange("piece-side", "change", () => this.#put("side", select("piece-side").value || undefined));
    onChange("clear-moves", "click", () => this.#put("moves", ""));
    onChange("piece-wide", "change", async () => {});
    on("close-piece", "click", () => dialog("piece-maker").close());
    on("place-piece", "click", () =>
      this.#queue.add(async () => {
        dialog("piece-maker").close();
        await bench.place(this.#name);
      }),
    );
  }

  /** @param {string} name */
  async open(name) {
    this.#name = name;
    object("");
    input("piece-name").value = this.#piece?.name ?? name;
    if (!this.#piece) return;
    await this.#queue.add(() => this.#draw());
    dialog("piece-maker").showModal();
  }

  get #piece() {
    return this.#bench.sketch()?.variant.pieces.find(({ name }) => folded(name) === folded(this.#name));
  }

  /** @param {() => Promise<void>} action */
  #do(action) {
    const task = async () => {
      object("");
      await action();
      await this.#draw();
    };
    act(() => this.#queue.add(task), object);
  }

  /** @param {string} key @param {unknown} value */
  #put(key, value) {
    return this.#bench.revise((config) => put(pieceIn(config, this.#name) ?? {}, key, value));
  }

  /** @param {Api.Stroke} [stroke] */
  #chart(stroke) {
    const grid = this.#bench.sketch()?.variant.grid ?? "squares";
    return ask("chart", { moves: this.#piece?.betza ?? "", grid, wide: input("piece-wide").checked, stroke });
  }

  /** @param {Api.ChartSquare} square */
  #strike({ file, rank }) {
    this.#focus = `${file},${rank}`;
    const stroke = {
      file,
      rank,
      slides: chosen("way") === "slide",
      sign: chosen("sign"),
      symmetry: chosen("symmetry"),
    };
    this.#do(async () => this.#put("moves", (await this.#chart(stroke)).moves));
  }

  async #draw() {
    const [sketch, piece] = [this.#bench.sketch(), this.#piece];
    if (!sketch || !piece) return;
    const keys = pieceIn(sketch.config, piece.name) ?? {};
    input("piece-pawn").checked = keys.pawn === true;
    select("piece-side").value = piece.sides.length === 1 ? piece.sides[0] : "";
    if (document.activeElement !== input("piece-moves")) input("piece-moves").value = piece.betza;
    try {
      const chart = await this.#chart();
      const hadFocus = part("piece-chart").contains(document.activeElement);
      refill(part("piece-chart"), this.#drawChart(sketch.variant, piece, chart));
      if (hadFocus) this.#moveFocus(this.#focus);
      const unmarked = chart.parts.filter(({ isMarked }) => !isMarked).map(({ betza }) => betza);
      part("piece-unmarked").textContent =
        unmarked.length > 0 ? `It also has moves that no mark can show: ${unmarked.join(", ")}.` : "";
      refill(part("piece-parts"), chart.parts.length > 0 ? explainParts(chart.parts) : "It has no moves yet.");
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      object(error.message);
    }
  }

  /** @param {string} name */
  #moveFocus(name) {
    for (const cell of part("piece-chart").querySelectorAll("g")) {
      if (!cell.dataset.square) continue;
      cell.tabIndex = cell.dataset.square === name ? 0 : -1;
      if (cell.tabIndex === 0) cell.focus();
    }
    this.#focus = name;
  }

  /** @param {Api.Variant} variant @param {DescribedPiece} piece @param {Api.Chart} chart */
  #drawChart(variant, { letter, sides: [side] }, { radius, squares, slides }) {
    const byName = new Map(squares.map((square) => [`${square.file},${square.rank}`, square]));
    if (!byName.has(this.#focus)) this.#focus = "0,1";
    /** @type {Board["cells"]} */
    const cells = { "0,0": [radius, radius] };
    for (const [name, { file, rank }] of byName) cells[name] = [radius + file, radius + rank];
    const grid = hasHexagons(variant) ? variant.grid : "squares";
    const layout = new Layout({ grid, width: 2 * radius + 1, height: 2 * radius + 1, cells }, false);
    const boxAt = (/** @type {{x: number, y: number}} */ { x, y }) => ({
      x: x - 0.5,
      y: y - 0.5,
      width: 1,
      height: 1,
      viewBox: "0 0 10 10",
    });

    const drawn = layout.cells.map((cell) => {
      const square = byName.get(cell.name);
      const ground = svg("path", { d: layout.outlineOf(cell), class: cell.shade });
      const node = svg("g", { "data-square": cell.name, tabindex: cell.name === this.#focus ? 0 : -1 }, ground);
      node.addEventListener("keydown", (event) => {
        const step = arrows.get(event.key);
        if (!step && event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        if (step) this.#moveFocus(layout.neighbourOf(cell.name, step) ?? cell.name);
        else if (square) this.#strike(square);
      });
      if (!square) return node;
      node.setAttribute("role", "button");
      node.setAttribute("aria-label", squareLabel(square));
      const hint = square.leap.length === 1 ? svg("text", { x: 5, y: 6.2 }, square.leap) : null;
      node.append(svg("svg", boxAt(cell), drawSign(square.sign) ?? hint));
      node.addEventListener("click", () => this.#strike(square));
      return node;
    });
    const [x, y] = layout.pointOf("0,0");
    const lines = slides.map(({ file, rank }) =>
      svg("path", { class: "slide", d: `M${x} ${y}L${layout.middleOf(radius + file, radius + rank).join(" ")}` }),
    );
    const man = svg(
      "svg",
      { ...boxAt({ x, y }), class: "own" },
      drawMan(variant, manOf(letter, side), side === "black"),
    );
    const viewBox = `0 0 ${layout.width} ${layout.height}`;
    return svg("svg", { class: "diagram", viewBox, role: "group", "aria-label": "Where it goes" }, drawn, lines, man);
  }
}
