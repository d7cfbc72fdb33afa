// The parts of index.html, and what every view does with them.
import { html, refill } from "../../../lab/report/assets/dom.js";
import { tell } from "./notices.js";
import { decode, Unreachable } from "./server.js";

export { html, note, notices, refill, stepOf, svg, tiles } from "../../../lab/report/assets/dom.js";
export { capitalised, tell } from "./notices.js";

/** @template {HTMLElement} T @param {string} id @param {new () => T} type */
function find(id, type) {
  const node = document.getElementById(id);
  if (node instanceof type) return node;
  throw new Error(`the page has no ${type.name} called ${id}`);
}

export const part = (/** @type {string} */ id) => find(id, HTMLElement);
export const button = (/** @type {string} */ id) => find(id, HTMLButtonElement);
export const dialog = (/** @type {string} */ id) => find(id, HTMLDialogElement);
export const input = (/** @type {string} */ id) => find(id, HTMLInputElement);
export const select = (/** @type {string} */ id) => find(id, HTMLSelectElement);
export const textArea = (/** @type {string} */ id) => find(id, HTMLTextAreaElement);

/** @param {unknown} error @param {(message: string) => void} show */
export function report(error, show = tell) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  // It has a notice of its own.
  if (error instanceof Unreachable && show === tell) return;
  show(error instanceof Error ? error.message : String(error));
}

/**
 * Something that the user does. It ends the message about the action before, and what goes wrong is shown.
 * @param {() => unknown} action
 * @param {(message: string) => void} show
 */
export async function act(action, show = tell) {
  tell("");
  try {
    await action();
  } catch (error) {
    report(error, show);
  }
}

/** @type {(id: string, event: string, action: () => unknown, show?: (message: string) => void) => void} */
export const on = (id, event, action, show) => part(id).addEventListener(event, () => act(action, show));

/** @param {string} label @param {() => unknown} action @param {Record<string, string>} attributes */
export function actionButton(label, action, attributes = {}) {
  const node = html("button", attributes, label);
  node.addEventListener("click", () => act(action));
  return node;
}

/** @typedef {{value: string, label?: string, title?: string, group?: string}} Choice */

/** Those of a group come together under its name, after any that have none. @param {Choice[]} choices */
function drawChoices(choices) {
  return [...new Set(choices.map(({ group }) => group ?? ""))].sort().map((name) => {
    const options = choices
      .filter(({ group }) => (group ?? "") === name)
      .map(({ value, label, title }) => html("option", { value, title: title ?? "" }, label ?? value));
    return name ? html("optgroup", { label: name }, options) : options;
  });
}

/** @param {string} id @param {Choice[]} choices @param {string} chosen */
export function offer(id, choices, chosen) {
  const list = select(id);
  const wanted = JSON.stringify(choices);
  // Refilling would close a list that is open.
  if (list.dataset.choices !== wanted) {
    refill(list, drawChoices(choices));
    list.dataset.choices = wanted;
  }
  list.value = chosen;
  list.disabled = choices.length < 2;
}

/** @param {string} name Any text. @param {string} extension @param {string} text */
export function download(name, extension, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  const stem =
    name
      .replace(/[^\p{L}\p{N}_-]+/gu, "-")
      .replace(/^-/, "")
      .slice(0, 100) || "unnamed";
  html("a", { href, download: `${stem}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Lets the user pick a file, and gives its text; null if none is picked. @param {string} accept */
export async function openFile(accept) {
  const picker = html("input", { type: "file", accept });
  await new Promise((resolve) => {
    picker.onchange = picker.oncancel = resolve;
    picker.click();
  });
  const file = picker.files?.[0];
  return file ? decode(file) : null;
}
