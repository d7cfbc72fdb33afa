// The parts of index.html, and what every view does with them.
import { html, refill } from "../../../lab/report/assets/dom.js";
import { maxRequestBytes } from "./server.js";

export { html, note, refill, svg, tiles } from "../../../lab/report/assets/dom.js";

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

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Shows a message above the view, or hides it if it is empty. @param {string} message */
export function tell(message) {
  part("notice-text").textContent = capitalised(message);
  part("notice").hidden = message === "";
}

/** @param {unknown} error @param {(message: string) => void} show */
export function report(error, show = tell) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  show(error instanceof Error ? error.message : String(error));
}

/**
 * Whatever goes wrong in `action` is shown to the user.
 * @param {string} id
 * @param {string} event
 * @param {() => unknown} action
 * @param {(message: string) => void} show
 */
export function on(id, event, action, show = tell) {
  part(id).addEventListener(event, async () => {
    try {
      await action();
    } catch (error) {
      report(error, show);
    }
  });
}

/** @param {string} id @param {{value: string, label?: string, title?: string}[]} choices @param {string} chosen */
export function offer(id, choices, chosen) {
  const list = select(id);
  const wanted = JSON.stringify(choices);
  // Refilling would close a list that is open.
  if (list.dataset.choices !== wanted) {
    refill(
      list,
      choices.map(({ value, label, title }) => html("option", { value, title: title ?? "" }, label ?? value)),
    );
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

/** Text as people save it: UTF-8, UTF-16 or Latin-1. @param {Uint8Array} bytes */
function decode(bytes) {
  const [first, second] = bytes;
  if (first === 0xff || second === 0) return new TextDecoder("utf-16le").decode(bytes);
  if (first === 0xfe || first === 0) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("latin1").decode(bytes);
  }
}

/** Lets the user pick a file, and gives its text; null if none is picked. @param {string} accept */
export async function openFile(accept) {
  const picker = html("input", { type: "file", accept });
  await new Promise((resolve) => {
    picker.onchange = picker.oncancel = resolve;
    picker.click();
  });
  const file = picker.files?.[0];
  if (!file) return null;
  if (file.size > maxRequestBytes) throw new Error(`${file.name} is larger than the limit of ${maxRequestBytes} bytes`);
  return decode(new Uint8Array(await file.arrayBuffer()));
}
