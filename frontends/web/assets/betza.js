// What the letters of Betza notation mean, for people. The engine alone reads them.
import { html, note } from "./controls.js";

/** @type {[title: string, letters: Record<string, string>][]} */
const groups = [
  [
    "A capital is a leap, in every direction and over anything",
    {
      W: "one square straight",
      F: "one square diagonally",
      D: "two squares straight",
      N: "a knight's leap, 2 by 1",
      A: "two squares diagonally",
      H: "three squares straight",
      C: "a leap of 3 by 1",
      L: "the same as C",
      Z: "a leap of 3 by 2",
      J: "the same as Z",
      G: "three squares diagonally",
    },
  ],
  [
    "Other capitals",
    {
      K: "one square any way, as a king",
      R: "slides straight, as a rook",
      B: "slides diagonally, as a bishop",
      Q: "slides both ways, as a queen",
      O: "castles",
    },
  ],
  [
    "Small letters before it choose directions",
    {
      f: "forward",
      b: "backward",
      l: "left",
      r: "right",
      v: "forward and backward",
      s: "sideways",
      h: "that whole half",
    },
  ],
  [
    "Or they say what the move may do",
    {
      m: "only moves",
      c: "only captures",
      i: "only as its first move",
      e: "captures en passant",
      d: "captures its own side",
      u: "changes places",
    },
  ],
  [
    "Or how it goes",
    {
      n: "is blocked by a piece on the way",
      j: "must jump a piece",
      p: "hops over one piece",
      g: "lands just behind a piece",
      z: "zigzags",
      q: "goes in a circle",
      o: "wraps round the board's sides",
      a: "and then again",
      y: "the next leg slides if this one leaps, or the reverse",
    },
  ],
];
const meanings = new Map(groups.flatMap(([, letters]) => Object.entries(letters)));

/** By name, with their moves. */
export const knownPieces = new Map([
  ["pawn", "fmWfcF"],
  ["knight", "N"],
  ["bishop", "B"],
  ["rook", "R"],
  ["queen", "Q"],
  ["king", "K"],
  ["amazon", "QN"],
  ["archbishop", "BN"],
  ["camel", "C"],
  ["cannon", "mRcpR"],
  ["centaur", "KN"],
  ["champion", "WDA"],
  ["chancellor", "RN"],
  ["elephant", "FA"],
  ["ferz", "F"],
  ["giraffe", "(4,1)"],
  ["gold", "WfF"],
  ["grasshopper", "gQ"],
  ["gryphon", "FyafsF"],
  ["horse", "nN"],
  ["lance", "fR"],
  ["nightrider", "NN"],
  ["silver", "FfW"],
  ["wazir", "W"],
  ["wizard", "FC"],
  ["zebra", "Z"],
]);

/** @param {string} sign @param {string | undefined} before */
function meaningOf(sign, before) {
  if (sign === before && !/[a-z]/.test(sign)) return "again and again in a line";
  if (sign.startsWith("(")) return `a leap of ${sign.slice(1, -1).replace(",", " by ")}`;
  if (/\d/.test(sign)) return before === "O" ? "squares" : Number(sign) === 0 ? "any distance" : `up to ${sign} times`;
  return meanings.get(sign);
}

/** Each part in the engine's words, and then letter by letter. @param {Api.Chart["parts"]} parts */
export function explainParts(parts) {
  const rows = parts.map(({ betza, words }) => {
    const signs = betza.match(/\(.*?\)|\d+|./g) ?? [];
    const letters = signs.map((sign, index) =>
      html("span", {}, html("code", {}, sign), ` ${meaningOf(sign, signs[index - 1])}`),
    );
    return [html("dt", {}, html("code", {}, betza)), html("dd", {}, words, html("small", {}, letters))];
  });
  return html("dl", { class: "parts" }, rows);
}

/** @param {Iterable<[string, string]>} entries */
const glossary = (entries) =>
  html(
    "dl",
    { class: "glossary" },
    [...entries].map(([letters, words]) =>
      html("div", {}, html("dt", {}, html("code", {}, letters)), html("dd", {}, words)),
    ),
  );

export const drawGlossary = () => [
  note(
    "A piece's moves are parts written side by side, and it may make any one of them: BN moves as a bishop or as a knight.",
  ),
  groups.map(([title, letters]) => [html("h3", {}, title), glossary(Object.entries(letters))]),
  html("h3", {}, "Distances"),
  glossary([
    ["NN", "a doubled leap is repeated in a line, until something is in the way"],
    ["R3", "a number is the most repeats"],
    ["(4,1)", "any other leap, by its two lengths"],
  ]),
  html("h3", {}, "Some well-known pieces"),
  glossary([...knownPieces].map(([name, moves]) => [moves, name])),
];
