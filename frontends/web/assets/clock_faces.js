// Shows the two clocks.
import { timeText } from "./clocks.js";
import { button, on, part } from "./controls.js";

const tick = 100;
const littleTime = 10_000;

/** Gives what brings them up to date. @param {import("./session.js").Session} session */
export function startClockFaces(session) {
  let timer = 0;
  function show() {
    const clocks = session.study ? null : session.clocks;
    part("clocks").hidden = !clocks;
    clearTimeout(timer);
    if (!clocks) return;
    for (const side of /** @type {const} */ (["white", "black"])) {
      const face = part(`${side}-clock`);
      face.textContent = timeText(clocks[side]);
      face.classList.toggle("running", clocks.running === side);
      face.classList.toggle("low", clocks[side] < littleTime);
    }
    const { result, moves } = session.game;
    button("pause").textContent = session.clocksAreOn || moves.length === 0 ? "Pause" : "Go on";
    button("pause").disabled = result !== "*" || moves.length === 0;
    if (clocks.running) timer = window.setTimeout(show, tick);
  }
  on("pause", "click", () => session.switchClocks());
  return show;
}
