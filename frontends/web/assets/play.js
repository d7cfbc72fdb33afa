// The view in which a game is played.
import { drawTally } from "../../../lab/report/assets/board.js";
import { resultText } from "../../../lab/report/assets/figures.js";
import { drawMan } from "../../../lab/report/assets/pieces.js";
import { startClockFaces } from "./clock_faces.js";
import { act, button, capitalised, html, input, on, part, refill, select, stepOf, tell } from "./controls.js";
import { showGameForm, wireGameForm } from "./game_form.js";
import { MoveBoard } from "./move_board.js";
import { showMoves } from "./move_list.js";
import { buttonSteps, taskText } from "./prompts.js";
import { showScores } from "./scores.js";

/** @typedef {import("./session.js").Session} Session */

/** @param {Session} session */
function statusText({ variant, desk, study, thinking, opponent, awaitsFriend }) {
  const { position } = desk.game;
  if (position.result !== "*") {
    const verdict = { "1-0": "1–0, White wins", "0-1": "0–1, Black wins" }[position.result] ?? "½–½, a draw";
    return `${verdict}: ${position.reason}`;
  }
  if (thinking === "move") return `${opponent.name} is thinking…`;
  if (awaitsFriend && !study) return "It is your friend’s move";
  return `${capitalised(position.turn)} to ${taskText(variant, position)}${position.checked.length > 0 ? ", in check" : ""}`;
}

/** The steps that have no square to pick, and the way back. @param {Session} session */
function showChoices({ variant, desk }) {
  const { offered, inMidTurn } = desk;
  const choices = buttonSteps(variant, offered).map(({ step, label }) => {
    const choice = html("button", { class: "primary" }, step.man ? drawMan(variant, step.man) : null, label);
    choice.addEventListener("click", () => act(() => desk.step(step)));
    return choice;
  });
  refill(part("choices"), choices);
  button("take-back").hidden = !inMidTurn;
}

/** @param {Session} session */
function showButtons({ desk, study, thinking, waiting, awaitsFriend, bestMove, settings }) {
  const { game, offered, atEnd, inMidTurn, canUndo } = desk;
  button("move-now").hidden = thinking !== "move";
  button("move-now").disabled = bestMove === null;
  button("resume").hidden = study ? offered.length === 0 : !waiting;
  button("send-link").hidden = !awaitsFriend || study !== null;
  button("hint").disabled = offered.length === 0 || thinking !== null || inMidTurn || study !== null;
  button("undo").disabled = !canUndo;
  for (const id of ["to-start", "back"]) button(id).disabled = game.ply === 0;
  for (const id of ["forward", "to-end"]) button(id).disabled = atEnd;
  button("analyse").ariaPressed = String(study !== null);
  part("study-tools").hidden = !study;
  button("promote").disabled = study?.isOnMainLine ?? true;
  button("prune").disabled = study?.isInGame ?? true;
  select("line-count").value = String(settings.lines);
  button("small").textContent = settings.small ? "Large pieces" : "Small pieces";
  document.body.classList.toggle("small", settings.small);
}

/** @param {Session} session */
function wireButtons(session) {
  const { settings } = session;
  on("undo", "click", () => session.desk.undo());
  on("hint", "click", () => session.hint());
  on("move-now", "click", () => session.moveNow());
  on("resume", "click", () => (session.study ? session.playFromStudy() : session.resume()));
  on("take-back", "click", () => session.desk.takeBack());
  on("flip", "click", () => session.adjust({ flipped: !settings.flipped }));
  on("small", "click", () => session.adjust({ small: !settings.small }));
  on("analyse", "click", () => session.switchStudy());
  on("promote", "click", () => session.study?.promote());
  on("prune", "click", () => session.study?.remove());
  on("line-count", "change", () => session.adjust({ lines: Number(select("line-count").value) }));
}

/** @param {Session} session */
function wireKeys(session) {
  const typed = input("typed");
  on("to-start", "click", () => session.desk.browse(() => 0));
  on("back", "click", () => session.desk.browse((ply) => ply - 1));
  on("forward", "click", () => session.desk.browse((ply) => ply + 1));
  on("to-end", "click", () => session.desk.browse(() => Infinity));
  addEventListener("keydown", (event) => {
    const step = stepOf(event);
    const { target } = event;
    const taken = target === typed ? typed.value !== "" : target instanceof Element && target.closest("select, dialog");
    const sideways = session.study && !event.defaultPrevented ? { ArrowUp: -1, ArrowDown: 1 }[event.key] : 0;
    if (!(step || sideways) || taken || part("play").hidden) return;
    event.preventDefault();
    act(() => (step ? session.desk.browse(step) : session.study?.sidestep(sideways ?? 0)));
  });
  typed.addEventListener("input", () => tell(""));
  typed.addEventListener("keydown", ({ key }) => {
    if (key !== "Enter" || typed.value.trim() === "") return;
    act(async () => {
      if (session.desk.offered.length === 0) throw new Error("It is not your move.");
      await session.desk.play(typed.value.trim());
      typed.value = "";
    });
  });
}

/** @param {Session} session */
export function startPlay(session) {
  const board = new MoveBoard(
    part("play-board"),
    (step, dragged) => act(() => session.desk.step(step, !dragged)),
    () => act(() => session.desk.takeBack()),
  );
  const showClocks = startClockFaces(session);
  /** @type {Api.Game | null} */
  let listed = null;
  let played = session.game;
  session.onChange = (moved) => {
    const { variant, settings } = session;
    const { game, offered, bestStep } = session.desk;
    const hint = offered.length > 0 ? bestStep : null;
    board.show({ variant, position: game.position, offered, hint, flipped: settings.flipped });
    if (moved) board.slide(moved);
    // A search reports many times a second, and must not disturb the lists.
    if (game !== listed || session.game !== played) {
      const { white, black, result } = session.game;
      part("players").textContent = `${white} – ${black}${result === "*" ? "" : `, ${resultText(result)}`}`;
      showGameForm(session);
      showMoves(session);
      showChoices(session);
      refill(part("tally"), drawTally(variant, game.position));
    }
    // What was said of another position no longer holds.
    if (listed && game.position.fen !== listed.position.fen) tell("");
    [listed, played] = [game, session.game];
    showButtons(session);
    showClocks();
    showScores(session);
    const [status, text] = [part("status"), statusText(session)];
    if (status.textContent !== text) status.textContent = text;
    status.className = game.position.result === "*" ? game.position.turn : "over";
  };
  wireGameForm(session);
  wireButtons(session);
  wireKeys(session);
}
