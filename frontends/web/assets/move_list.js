// The moves of the game in two columns, or those of an analysis with its variations.
import { act, html, part, refill } from "./controls.js";
import { movesTo } from "./move_tree.js";

/** @typedef {import("./move_tree.js").Branch} Branch */

/** @param {number} ply Counted from White's first move. */
export const numberText = (ply) => (ply % 2 === 0 ? `${ply / 2 + 1}.` : `${(ply + 1) / 2}…`);

/** @param {string} san @param {boolean} isCurrent @param {() => unknown} show */
function drawMove(san, isCurrent, show) {
  const move = html("button", { "aria-current": String(isCurrent), tabindex: isCurrent ? 0 : -1 }, san);
  move.addEventListener("click", () => act(show));
  return move;
}

/** @param {import("./session.js").Session} session */
function drawGame(session) {
  const { san, firstPly, ply: shown } = session.game;
  return san.map((text, index) => {
    const ply = firstPly + index;
    const move = drawMove(text, index + 1 === shown, () => session.browse(() => index + 1));
    const number = html("span", {}, `${(ply >> 1) + 1}`);
    return ply % 2 === 0 ? [number, move] : index === 0 ? [number, html("i", {}, "…"), move] : move;
  });
}

/** @param {import("./study.js").Study} study */
function drawStudy(study) {
  const current = study.tree.find(study.moves);
  /**
   * The first of the choices and its main line. Each move is followed by the others that could be made in its place.
   * @param {Branch[]} choices @param {number} ply @returns {Content[]}
   */
  function drawLine(choices, ply) {
    const parts = [];
    for (let needsNumber = true; choices.length > 0; choices = choices[0].children, ++ply) {
      const [branch, ...others] = choices;
      const number = needsNumber || ply % 2 === 0 ? html("small", {}, numberText(ply)) : null;
      const move = drawMove(branch.san, branch === current, () => study.goTo(movesTo(branch)));
      parts.push(html("span", {}, number, move));
      for (const other of others) parts.push(html("div", { class: "variation" }, drawLine([other], ply)));
      needsNumber = others.length > 0;
    }
    return parts;
  }
  return drawLine(study.tree.root.children, study.game.firstPly);
}

/** @param {import("./session.js").Session} session */
export function showMoves(session) {
  const list = part("moves");
  const hadFocus = list.contains(document.activeElement);
  list.className = session.study ? "tree" : "columns";
  refill(list, session.study ? drawStudy(session.study) : drawGame(session));
  const current = list.querySelector("[aria-current=true]");
  if (!(current instanceof HTMLElement)) return;
  list.scrollTop = current.offsetTop - list.clientHeight / 2;
  if (hadFocus) current.focus({ preventScroll: true });
}
