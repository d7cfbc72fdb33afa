// The words for a turn of several steps: what comes next, and what tells one step from another.
import { pieceOf } from "../../../lab/report/assets/pieces.js";

const ordinals = ["second", "third", "fourth", "fifth"];

/** @type {(step: Api.Step, before: Api.Step | undefined) => boolean} */
const extendsChain = (step, before) => step.type === "jump" && before?.type === "jump" && before.to[0] === step.from;

/** Whether a man is in the middle of a chain of jumps. @param {Api.Position} position */
export const jumpsOn = ({ begun, legal }) =>
  legal.some((step) => step.type === "jump") &&
  legal.every((step) => step.type === "stop" || extendsChain(step, begun.at(-1)));

/** @param {Api.Variant} variant @param {Api.Step} step */
function wallText({ wall }, { from }) {
  if (wall === "arrow") return "shoot an arrow";
  return `${from ? "move" : "place"} the ${wall}`;
}

/** What the side to move is to do, in words that follow "White to". @param {Api.Variant} variant @param {Api.Position} position */
export function taskText(variant, position) {
  const { begun, legal } = position;
  const offer = (/** @type {Api.Step["type"]} */ type) => legal.find((step) => step.type === type);
  if (begun.length === 0) {
    const all = (/** @type {string} */ type) => legal.every((step) => step.type === type || step.type === "swap");
    const swap = offer("swap") ? " or swap" : "";
    if (all("drop") && !variant.pieces.some(({ royal }) => royal))
      return `place a ${variant.pieces.length === 1 ? variant.pieces[0].name : "piece"}${swap}`;
    return (["jump", "pass"].find(all) ?? "move") + swap;
  }
  const wall = offer("wall");
  if (wall) return wallText(variant, wall);
  if (offer("removal")) return "take a piece";
  if (offer("gate")) return "bring in a piece, or none";
  if (jumpsOn(position)) return offer("stop") ? "jump on or stop" : "jump on";
  const moves = begun.filter(
    (step, index) => ["move", "castling", "drop", "jump"].includes(step.type) && !extendsChain(step, begun[index - 1]),
  ).length;
  return moves > ordinals.length ? `make move ${moves + 1} of this turn` : `make a ${ordinals[moves - 1]} move`;
}

/** The next step of `move`, as long as the turn has kept to it. @param {Api.Move | null | undefined} move @param {Api.Position} position */
export function nextStepOf(move, { begun }) {
  const steps = move?.steps ?? [];
  return begun.every(({ uci }, index) => uci === steps[index]?.uci) ? (steps[begun.length] ?? null) : null;
}

/** Tells a step from others between the same squares. @param {Api.Variant} variant @param {Api.Step} step */
export function choiceText(variant, { type, man, over }) {
  if (type === "castling") return "castle";
  return over ? `over ${over}` : (pieceOf(variant, man)?.name ?? "");
}

/** The steps that get a button, each with its label. @param {Api.Variant} variant @param {Api.Step[]} steps */
export function buttonSteps(variant, steps) {
  const gates = steps.filter(({ type }) => type === "gate");
  const hasTwoGates = new Set(gates.map(({ to }) => to[0])).size > 1;
  /** @type {Record<string, string>} */
  const labels = { pass: "Pass", swap: "Swap", stop: gates.length > 0 ? "None" : "Stop here" };
  return [
    ...gates.map((step) => ({ step, label: choiceText(variant, step) + (hasTwoGates ? ` on ${step.to[0]}` : "") })),
    ...steps.filter(({ type }) => type in labels).map((step) => ({ step, label: labels[step.type] })),
  ];
}
