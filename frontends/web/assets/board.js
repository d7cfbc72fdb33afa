// Draws a board and its hands. What a touch of it means is for others to say.
import { html, refill, svg } from "./controls.js";
import { drawMan, lookOf, manOf, nameOf } from "./pieces.js";

/**
 * A place is a square such as "e4", or a man in hand such as "@N".
 * @typedef {Partial<Record<"last" | "checked" | "selected" | "target" | "hinted" | "movable", string[]>>} Marks
 */

const markNames = /** @type {const} */ (["last", "checked", "selected", "target", "hinted", "movable"]);

/** @type {(file: number, rank: number) => string} */
const squareName = (file, rank) => String.fromCharCode(97 + file) + (rank + 1);

/** @param {string} square */
const coordinates = (square) => [square.charCodeAt(0) - 97, Number(square.slice(1)) - 1];

/** @param {EventTarget | null} target */
export const placeOf = (target) =>
  (target instanceof Element ? target.closest("[data-place]")?.getAttribute("data-place") : null) ?? null;

/** The rectangle that `squares` fill, if they do. @param {string[]} squares */
function rectangleOf(squares) {
  const [files, ranks] = [0, 1].map((axis) => squares.map((square) => coordinates(square)[axis]));
  const [left, right, low, high] = [Math.min(...files), Math.max(...files), Math.min(...ranks), Math.max(...ranks)];
  return (right - left + 1) * (high - low + 1) === squares.length ? [{ left, right, low, high }] : [];
}

/**
 * For men that stand on crossings: a cross marks a king's palace, and a river the rank that others may not pass.
 * @param {Api.Variant} variant
 * @param {boolean} flipped
 */
function drawLines({ width, height, pieces }, flipped) {
  const zones = (/** @type {boolean} */ ofRoyals) =>
    pieces.filter(({ royal }) => royal === ofRoyals).flatMap(({ confines }) => confines.flatMap(rectangleOf));
  const bank = zones(false).find((zone) => zone.right - zone.left === width - 1 && zone.low === 0)?.high;
  const paths = [`M0 0H${width - 1}V${height - 1}H0z`];
  for (let rank = 1; rank < height - 1; ++rank) paths.push(`M0 ${rank}H${width - 1}`);
  for (let file = 1; file < width - 1; ++file) {
    paths.push(bank === undefined ? `M${file} 0V${height - 1}` : `M${file} 0V${bank}m0 1V${height - 1}`);
  }
  for (const { left, right, low, high } of zones(true)) {
    paths.push(`M${left} ${low}L${right} ${high}M${left} ${high}L${right} ${low}`);
  }
  const transform = flipped ? `matrix(-1 0 0 1 ${width - 1} 0)` : `matrix(1 0 0 -1 0 ${height - 1})`;
  return svg(
    "svg",
    { class: "grid-lines", viewBox: `-.5 -.5 ${width} ${height}`, "aria-hidden": "true" },
    svg("path", { d: paths.join(""), transform }),
  );
}

export class BoardView {
  /** @type {Api.Variant | null} */
  #variant = null;
  #flipped = false;
  /** Squares outlive a change of position, so that a drag or the focus is not lost. @type {Map<string, HTMLElement>} */
  #squares = new Map();
  #hands = { white: html("div"), black: html("div") };

  /** @param {HTMLElement} stage */
  constructor(stage) {
    this.stage = stage;
    stage.addEventListener("keydown", (event) => this.#moveFocus(event));
    stage.addEventListener("focusin", ({ target }) => {
      if (!this.#squares.has(placeOf(target) ?? "")) return;
      for (const square of this.#squares.values()) square.tabIndex = square === target ? 0 : -1;
    });
  }

  /**
   * @param {Api.Variant} variant
   * @param {Api.Diagram} diagram
   * @param {{flipped?: boolean, marks?: Marks}} options
   */
  show(variant, diagram, { flipped = false, marks = {} } = {}) {
    if (variant !== this.#variant || flipped !== this.#flipped) this.#build(variant, flipped);
    for (const [name, square] of this.#squares) {
      const man = diagram.men[name] ?? "";
      if (square.dataset.man !== man) refill(square, man ? drawMan(variant, man, flipped) : null);
      square.dataset.man = man;
      square.title = square.querySelector("text") ? nameOf(variant, man) : "";
      const label = [name, man && nameOf(variant, man), marks.target?.includes(name) && "legal move"];
      square.ariaLabel = label.filter(Boolean).join(", ");
      square.ariaSelected = String(marks.selected?.includes(name) ?? false);
    }
    for (const side of /** @type {const} */ (["white", "black"])) this.#fillHand(variant, diagram, side, marks);
    for (const node of this.stage.querySelectorAll("[data-place]")) {
      for (const mark of markNames) node.classList.toggle(mark, marks[mark]?.includes(placeOf(node) ?? "") ?? false);
    }
  }

  /** @param {string} name */
  square(name) {
    return this.#squares.get(name);
  }

  /** Lets the man who has just arrived be seen to come. @param {Api.Move} move */
  slide({ from, to }) {
    const [start, end] = [this.square(from ?? ""), this.square(to[0])];
    if (!start || !end || matchMedia("(prefers-reduced-motion)").matches) return;
    const translate = `${start.offsetLeft - end.offsetLeft}px ${start.offsetTop - end.offsetTop}px`;
    end.firstElementChild?.animate(
      { translate: [translate, "0 0"], zIndex: [3, 3] },
      { duration: 160, easing: "ease" },
    );
  }

  /** @param {Api.Variant} variant @param {boolean} flipped */
  #build(variant, flipped) {
    [this.#variant, this.#flipped] = [variant, flipped];
    const files = [...Array(variant.width).keys()];
    const ranks = [...Array(variant.height).keys()];
    (flipped ? files : ranks).reverse();
    this.#squares.clear();
    const drawSquare = (/** @type {number} */ file, /** @type {number} */ rank) => {
      const name = squareName(file, rank);
      if (variant.holes.includes(name)) return html("div", { role: "gridcell", class: "hole", "aria-label": "hole" });
      const square = html("div", {
        role: "gridcell",
        class: `square ${(file + rank) % 2 === 0 ? "dark" : "light"}`,
        tabindex: this.#squares.size === 0 ? 0 : -1,
        "data-place": name,
      });
      this.#squares.set(name, square);
      return square;
    };
    const rows = ranks.map((rank) => html("div", { role: "row" }, ...files.map((file) => drawSquare(file, rank))));
    const look = lookOf(variant);
    const lines = look === "lines" ? drawLines(variant, flipped) : null;
    /** @type {(kind: string, texts: string[]) => HTMLElement} */
    const labels = (kind, texts) =>
      html("div", { class: kind, "aria-hidden": "true" }, ...texts.map((text) => html("span", {}, text)));
    const frame = html(
      "div",
      { class: "frame" },
      labels(
        "ranks",
        ranks.map((rank) => `${rank + 1}`),
      ),
      html("div", { class: "squares", role: "grid", "aria-label": "Board" }, lines, rows),
      labels(
        "files",
        files.map((file) => squareName(file, 0)[0]),
      ),
    );
    const hand = (/** @type {string} */ side) =>
      html("div", { class: "hand", role: "group", "aria-label": `${side} hand`, "data-hand": side });
    this.#hands = { white: hand("white"), black: hand("black") };
    const { white, black } = this.#hands;
    const table = html("div", { class: `table ${look}` }, flipped ? [white, frame, black] : [black, frame, white]);
    table.classList.toggle("with-hands", variant.hands);
    table.style.setProperty("--files", `${variant.width}`);
    table.style.setProperty("--ranks", `${variant.height}`);
    refill(this.stage, table);
  }

  /**
   * A man who can be dropped is shown even if none is counted, as some supplies have no end.
   * @param {Api.Variant} variant @param {Api.Diagram} diagram @param {Api.Side} side @param {Marks} marks
   */
  #fillHand(variant, diagram, side, marks) {
    const hand = this.#hands[side];
    const held = variant.pieces
      .filter(({ sides }) => sides.includes(side))
      .map(({ letter }) => manOf(letter, side))
      .filter((man) => man in diagram.hands || (variant.pieces.length > 1 && marks.movable?.includes(`@${man}`)))
      .map((man) => ({ man, count: diagram.hands[man] ?? "∞" }));
    if (hand.dataset.held === JSON.stringify(held)) return;
    hand.dataset.held = JSON.stringify(held);
    if (held.length > 0) hand.parentElement?.classList.add("with-hands");
    const men = held.map(({ man, count }) =>
      html(
        "button",
        { class: "held", "data-place": `@${man}`, "aria-label": `${nameOf(variant, man)}, ${count} in hand` },
        drawMan(variant, man, this.#flipped),
        count === 1 ? null : html("span", { class: "count" }, `${count}`),
      ),
    );
    refill(hand, men);
  }

  /** @param {KeyboardEvent} event */
  #moveFocus(event) {
    const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[event.key];
    const place = placeOf(event.target) ?? "";
    if (!step || !this.#squares.has(place)) return;
    event.preventDefault();
    const [files, ranks] = step.map((length) => (this.#flipped ? -length : length));
    let [file, rank] = coordinates(place);
    let name;
    do name = squareName((file += files), (rank += ranks));
    while (this.#variant?.holes.includes(name));
    this.square(name)?.focus();
  }
}
