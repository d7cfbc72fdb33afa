// A variant's rules in words, with a diagram for each piece.
import { html, note, svg } from "./dom.js";
import { hasHexagons, Layout } from "./layout.js";
import { drawMan, manOf } from "./pieces.js";

/** By the signs of variants/piece_diagram.hpp; each is drawn in a square of 10. */
const signs = new Map([
  ["*", { meaning: "moves or captures", kind: "both", d: "M5 2.4a2.6 2.6 0 1 0 .01 0z" }],
  ["o", { meaning: "only moves", kind: "moves", d: "M5 2.8a2.2 2.2 0 1 0 .01 0z" }],
  ["x", { meaning: "only captures", kind: "captures", d: "M3 3l4 4M7 3L3 7" }],
  ["+", { meaning: "only sometimes", kind: "sometimes", d: "M5 2.4L7.6 5 5 7.6 2.4 5z" }],
  ["#", { meaning: "a piece to hop over", kind: "hurdle", d: "M2.2 2.2h5.6v5.6H2.2z" }],
]);

/** @param {string} sign */
export function drawSign(sign) {
  const found = signs.get(sign);
  return found ? svg("path", { d: found.d, class: found.kind }) : null;
}

/** @param {Rules} variant @param {string[][]} rows The farthest first. @param {() => SVGElement} drawPiece */
function drawPanel(variant, rows, drawPiece) {
  const [width, height] = [rows[0].length, rows.length];
  const spots = rows.flatMap((row, top) => row.map((sign, file) => ({ sign, file, rank: height - 1 - top })));
  // Hexagons that fill an array make a rhombus, whose tips are cut off.
  const slant = (/** @type {(typeof spots)[number]} */ { file, rank }) =>
    Math.abs(file + rank + 1 - (width + height) / 2);
  const shown = spots.filter((spot) => !hasHexagons(variant) || slant(spot) <= (width - 1) / 2);
  /** @type {Board["cells"]} */
  const cells = Object.fromEntries(shown.map(({ file, rank }, index) => [index, [file, rank]]));
  const layout = new Layout({ grid: variant.grid, width, height, cells }, false);
  const parts = layout.cells.map((cell) => {
    const { sign } = shown[Number(cell.name)];
    const box = { x: cell.x - 0.5, y: cell.y - 0.5, width: 1, height: 1, viewBox: "0 0 10 10" };
    return [
      svg("path", { d: layout.outlineOf(cell), class: cell.shade }),
      svg("svg", box, sign === "@" ? drawPiece() : drawSign(sign)),
    ];
  });
  const viewBox = `0 0 ${layout.width} ${layout.height}`;
  return svg("svg", { class: "diagram", viewBox, width: 28 * layout.width, "aria-hidden": "true" }, parts);
}

/** @param {Rules} variant @param {DescribedPiece} piece */
function drawPieceCard(variant, piece) {
  const [owner] = piece.sides;
  const drawPiece = () => drawMan(variant, manOf(piece.letter, owner), owner === "black");
  // A piece that hops has two panels side by side, with a wide gap between them.
  const rows = piece.diagram.map((row) => row.split(/ {2,}/).map((panel) => panel.split(" ")));
  const panels = (rows[0] ?? []).map((_, index) =>
    drawPanel(
      variant,
      rows.map((row) => row[index]),
      drawPiece,
    ),
  );
  const facts = [piece.letter.toUpperCase(), piece.royal && "royal", piece.sides.length === 1 && `${owner} only`];
  return html(
    "li",
    { class: "piece" },
    html("h4", {}, drawPiece(), html("bdi", {}, piece.name), html("small", {}, facts.filter(Boolean).join(", "))),
    html("div", { class: "panels" }, panels),
    note(piece.words, piece.betza ? [" In Betza notation: ", html("code", {}, piece.betza), "."] : null),
  );
}

/** @param {Rules} variant */
export function drawRules(variant) {
  const used = variant.pieces.flatMap(({ diagram }) => diagram).join("");
  const legend = [...signs]
    .filter(([sign]) => used.includes(sign))
    .map(([sign, { meaning }]) =>
      html("span", {}, svg("svg", { class: "diagram", viewBox: "0 0 10 10" }, drawSign(sign)), meaning),
    );
  const pieces = [...variant.pieces].sort((one, other) => Number(other.unusual) - Number(one.unusual));
  return [
    html("h3", {}, "Pieces"),
    html("p", { class: "note legend" }, legend),
    html("ul", { class: "pieces" }, ...pieces.map((piece) => drawPieceCard(variant, piece))),
    html("h3", {}, "Rules"),
    html("ul", { class: "rules" }, ...variant.rules.map((sentence) => html("li", {}, sentence))),
  ];
}
