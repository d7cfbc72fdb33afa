import { html, note, svg } from "./dom.js";

// Outlines in a square of 100, by the name of the piece. Any other piece is a disc with its letter.
const plinth = "M24 87v-6q0-5 6-5h40q6 0 6 5v6z";
const outlines = new Map([
  ["pawn", "M35 76q9-11 9-25h-7v-6h6a13 13 0 1 1 14 0h6v6h-7q0 14 9 25z"],
  ["knight", "M33 76q0-13 16-28l-3-3-12 5-6 6q-9 0-10-9l17-22 2-12 9 9q30 3 24 54zM37 33h1"],
  ["bishop", "M36 76l6-14q-18-14 5-38a6 6 0 1 1 6 0q3 3 6 7L49 44l4 3 10-11q7 16-5 26l6 14z"],
  ["rook", "M32 76l4-36-8-6V17h10v8h7v-8h10v8h7v-8h10v17l-8 6 4 36z"],
  ["queen", "M31 76L14 30l19 19 1-31 11 27 5-33 5 33 11-27 1 31 19-19-17 46z"],
  ["king", "M32 76C10 52 20 32 40 42l6 4V29h-9v-8h9v-10h8v10h9v8h-9v17l6-4c20-10 30 10 8 34z"],
]);
const squareSize = 100;

/** @param {Board} board @param {number} kind */
const isLettered = (board, kind) => board.pieces.length > 1 && !outlines.has(board.pieces[kind].name);

/**
 * @param {Board} board
 * @param {number} man Twice its kind, plus 1 for Black.
 */
function drawMan(board, man, transform = "") {
  const { name, letter } = board.pieces[man >> 1];
  const side = man % 2 === 0 ? "white" : "black";
  const outline = outlines.get(name);
  const lettering = {
    x: 50,
    y: 51,
    "font-size": letter.length > 1 ? 40 : 52,
    class: letter.length > 1 ? "promoted" : "",
  };
  return svg(
    "g",
    { class: `man ${side}`, transform },
    svg("title", {}, `${side} ${name}`),
    outline ? svg("path", { d: outline + plinth }) : svg("circle", { cx: 50, cy: 50, r: 38 }),
    isLettered(board, man >> 1) ? svg("text", lettering, letter.toUpperCase()) : null,
  );
}

/**
 * @param {Board} board
 * @param {Position} position
 * @param {number} side 1 for Black.
 */
function drawHand(board, position, side) {
  if (!board.hands) return null;
  const men = position.slice(board.width * board.height).map((count, man) => {
    if (count === 0 || man % 2 !== side) return null;
    return html("span", {}, svg("svg", { viewBox: "0 0 100 100" }, drawMan(board, man)), count > 1 ? `×${count}` : "");
  });
  return html("div", { class: "hand" }, side === 0 ? "White’s hand" : "Black’s hand", men);
}

/**
 * @param {Board} board
 * @param {Position} position
 * @param {number[]} changed The places to light up.
 */
export function drawBoard(board, position, changed = [], flipped = false) {
  const { width, height } = board;
  const left = (/** @type {number} */ file) => squareSize * (flipped ? width - 1 - file : file);
  const top = (/** @type {number} */ rank) => squareSize * (flipped ? rank : height - 1 - rank);
  const squares = position.slice(0, width * height).map((number, place) => {
    if (board.holes.includes(place)) return null;
    const [file, rank] = [place % width, Math.floor(place / width)];
    const box = { x: left(file), y: top(rank), width: squareSize, height: squareSize };
    return [
      svg("rect", { ...box, class: (file + rank) % 2 === 0 ? "dark" : "light" }),
      changed.includes(place) ? svg("rect", { ...box, class: "changed" }) : null,
      number > 0 ? drawMan(board, number - 1, `translate(${box.x} ${box.y})`) : null,
    ];
  });

  // Labels grow with the board, so that they keep their size on the screen.
  const margin = 12 + 4.5 * Math.max(width, height);
  /** @type {(x: number, y: number, text: string) => SVGElement} */
  const label = (x, y, text) => svg("text", { x, y, class: "label", "font-size": 0.55 * margin }, text);
  const files = Array.from({ length: width }, (_, file) =>
    label(left(file) + squareSize / 2, squareSize * height + margin / 2, String.fromCharCode(97 + file)),
  );
  const ranks = Array.from({ length: height }, (_, rank) =>
    label(-margin / 2, top(rank) + squareSize / 2, `${rank + 1}`),
  );
  const viewBox = `${-margin} 0 ${squareSize * width + margin} ${squareSize * height + margin}`;
  return [
    drawHand(board, position, flipped ? 0 : 1),
    svg("svg", { class: "board", viewBox, role: "img", "aria-label": "The position" }, squares, files, ranks),
    drawHand(board, position, flipped ? 1 : 0),
  ];
}

/** What the letters stand for. @param {Board} board */
export function letterKey(board) {
  const lettered = board.pieces.filter((_, kind) => isLettered(board, kind));
  return note(lettered.map(({ name, letter }) => `${letter.toUpperCase()}\u00a0${name}`).join(" · "));
}
