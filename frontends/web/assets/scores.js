// What the engine thinks: the opponent's score and line in a game, and the best lines in an analysis.
import { decimal, signed } from "../../../lab/report/assets/figures.js";
import { act, html, part, refill } from "./controls.js";
import { numberText } from "./move_list.js";
import { isOneGame } from "./publication.js";

/** @param {Api.Analysis} analysis */
function scoreText({ pawns, winIn, winIsShortest, isProvenDraw }) {
  if (isProvenDraw) return "a proven draw";
  if (winIn !== null)
    return `${winIn > 0 ? "White" : "Black"} wins in ${winIsShortest ? "" : "at most "}${Math.ceil(Math.abs(winIn) / 2)}`;
  return pawns === null ? "no score" : signed(pawns, 2);
}

/** @param {string[]} moves @param {number} firstPly */
const lineText = (moves, firstPly) =>
  moves
    .map((san, index) =>
      index === 0 || (firstPly + index) % 2 === 0 ? `${numberText(firstPly + index)}\u00a0${san}` : san,
    )
    .join(" ");

/** @param {Api.Analysis} analysis */
function drawScore(analysis) {
  const { pawns, winIn, depth, nodes } = analysis;
  const share = winIn !== null ? Number(winIn > 0) : 1 / (1 + Math.exp(-(pawns ?? 0) / 2.5));
  const gauge = html("div", { class: "gauge" });
  gauge.style.setProperty("--share", `${100 * share}%`);
  const score = html("b", { id: "score", title: "From White’s view, in pawns" }, scoreText(analysis));
  return [html("p", {}, score, html("span", { class: "note" }, `depth ${depth} · ${decimal(nodes)} nodes`)), gauge];
}

/** The rows outlive a report, so that a click on one is not lost. @param {import("./session.js").Session} session */
function showLines(session) {
  const { study, settings } = session;
  const rows = part("lines");
  const count = study ? settings.lines : 0;
  while (rows.childElementCount > count) rows.lastElementChild?.remove();
  for (let index = rows.childElementCount; index < count; ++index) {
    const row = html("button", { title: "Make this line’s first move" });
    row.addEventListener("click", () => act(() => session.study?.follow(index)));
    rows.append(row);
  }
  rows.querySelectorAll("button").forEach((row, index) => {
    const found = study?.lines[index];
    row.disabled = !found;
    if (!study || !found) return refill(row);
    refill(row, html("b", {}, scoreText(found)), " ", lineText(found.line, study.game.firstPly + study.game.ply));
  });
}

/** @param {import("./session.js").Session} session */
export function showScores(session) {
  const { study, analysis, game, settings } = session;
  const box = part("analysis");
  showLines(session);
  // Whoever opens a friend's game wants to play it, and not to read the computer's plans.
  box.hidden = study ? settings.lines === 0 : isOneGame;
  box.classList.toggle("brief", study !== null);
  if (study) {
    const [best] = study.lines;
    const waiting = study.game.position.result === "*" ? "Thinking…" : "The game is over here.";
    refill(box, best ? drawScore(best) : html("p", { class: "note" }, waiting));
  } else if (analysis) {
    refill(
      box,
      drawScore(analysis),
      html("p", { id: "best-line" }, lineText(analysis.line, game.firstPly + analysis.ply)),
    );
  } else {
    refill(box, html("p", { class: "note" }, "The score and the best line appear once the computer thinks."));
  }
}
