// The clocks of a game. What each side had left after each move is kept with the game; here the present move is timed.

/** As PGN's TimeControl has them: seconds for the game, and seconds added at each move. */
export const timeControls = ["60+0", "180+2", "300+0", "600+5", "900+10", "1800+20"];

/** @param {string} control */
export function controlText(control) {
  const [seconds, added] = control.split("+").map(Number);
  return `${seconds / 60} min${added > 0 ? ` + ${added} s` : ""}`;
}

/** Tenths are shown when they start to matter. @param {number} milliseconds */
export function timeText(milliseconds) {
  if (milliseconds < 10_000) return `0:0${(Math.floor(milliseconds / 100) / 10).toFixed(1)}`;
  const seconds = Math.floor(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @typedef {{clock: string, times: number[], flagged: boolean}} Timed */

/** What is added at each move. @param {Timed} game */
export const incrementOf = ({ clock }) => 1000 * Number(clock.split("+")[1]);

/** What the side that makes the move of index `ply` had when its turn came. @param {Timed} game @param {number} ply */
export const timeBefore = ({ clock, times }, ply) => times[ply - 2] ?? 1000 * Number(clock.split("+")[0]);

export class Stopwatch {
  #earlier = 0;
  /** @type {number | null} */
  #since = null;
  #alarm = 0;

  get isRunning() {
    return this.#since !== null;
  }

  get spent() {
    return Math.round(this.#earlier + (this.#since === null ? 0 : performance.now() - this.#since));
  }

  /** Goes on from what is spent, and calls `ring` when that is `allowed`. @param {number} allowed @param {() => void} ring */
  run(allowed, ring) {
    this.stop();
    this.#since = performance.now();
    const wait = () => {
      if (this.spent >= allowed) ring();
      else this.#alarm = window.setTimeout(wait, allowed - this.spent);
    };
    this.#alarm = window.setTimeout(wait, allowed - this.spent);
  }

  stop() {
    clearTimeout(this.#alarm);
    [this.#earlier, this.#since] = [this.spent, null];
  }

  reset() {
    this.stop();
    this.#earlier = 0;
  }
}
