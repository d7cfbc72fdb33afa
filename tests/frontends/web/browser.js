// One Chromium for all tests of the pages, and what a person does in it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { browsers, scratch, serve } from "./support.js";

const desktop = { width: 1200, height: 800 };
export const folder = scratch();
export const server = await serve();
const browser = await browsers.chromium();
// One context for all, as each new one starts a process.
export const context = await browser.newContext({
  viewport: desktop,
  hasTouch: true,
  reducedMotion: "reduce",
});
// Long enough for a balance run, which a sanitizer slows down.
context.setDefaultTimeout(process.env.BOARDWRIGHT_SANITIZE ? 240_000 : 60_000);
export const page = await context.newPage();
/** @type {string[]} */
export const faults = [];
page.on("pageerror", (error) => faults.push(error.message));
page.on("console", (message) => {
  if (message.type() === "error" && !message.location().url.endsWith("favicon.ico")) faults.push(message.text());
});
page.on(
  "request",
  (request) => /^(http:..127.0.0.1:|file:)/.test(request.url()) || faults.push(`fetched ${request.url()}`),
);

after(async () => {
  await browser.close();
  await server.stop();
});

/** @param {string} place */
export const at = (place) => page.locator(`main:not([hidden]) [data-place="${place}"]`);
/** @param {string} name */
export const button = (name) => page.getByRole("button", { name, exact: true });
/** @type {(selector: string, text: string | RegExp) => Promise<void>} */
export const sees = (selector, text) =>
  page
    .locator(selector)
    .filter({ hasText: text })
    .first()
    .waitFor({ state: selector.includes("option") ? "attached" : "visible" });
/** @type {(square: string, man: string) => Promise<void>} */
export const stands = (square, man) =>
  at(square)
    .and(page.locator(`[data-man="${man}"]`))
    .waitFor();
/** @param {number} count */
export const pliesAre = (count) =>
  page.waitForFunction((count) => document.querySelectorAll("#moves button").length === count, count);
/** @param {string} mark */
export const marked = (mark) =>
  page.locator(`#play .${mark}`).evaluateAll((nodes) => nodes.map((node) => node.getAttribute("data-place")).sort());

/** @param {import("playwright-core").Locator} locator */
export async function middleOf(locator) {
  const box = await locator.boundingBox();
  assert.ok(box);
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** @typedef {string | import("playwright-core").Locator} Spot A place, or any part of the page. */

/** @param {Spot} from @param {Spot} to @param {"left" | "right"} button */
export async function drag(from, to, button = "left") {
  const [start, end] = await Promise.all([from, to].map((one) => middleOf(typeof one === "string" ? at(one) : one)));
  await page.mouse.move(start.x, start.y);
  await page.mouse.down({ button });
  await page.mouse.move(end.x, end.y, { steps: 2 });
  await page.mouse.up({ button });
}

/** Drags each move, such as "e2e4", and waits for it to be made. @param {string} moves */
export async function dragMoves(moves) {
  for (const move of moves.split(" ")) {
    const before = await page.locator("#moves button").count();
    await drag(move.slice(0, 2), move.slice(2));
    await pliesAre(before + 1);
  }
}

/** @param {string} name */
export async function chooseVariant(name) {
  await page.selectOption("#variant", name);
  await sees("#game-list option:checked", `${name}, `);
}

/** Until it shows, the game's board answers for the same squares. */
export async function openEditor() {
  await button("Position editor").click();
  await page.locator("#editor").waitFor();
}

/** @param {"fen" | "pgn"} form @param {string} text */
export async function load(form, text) {
  await button("FEN / PGN").click();
  await page.fill(`#${form}`, text);
  await page.click(`#load-${form}`);
  await page.locator("#exchange").waitFor({ state: "hidden" });
}

/** @param {string} name */
export async function downloaded(name) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(name).click()]);
  return { name: file.suggestedFilename(), text: readFileSync(await file.path(), "utf8") };
}

/** @param {Record<string, string>} items */
export async function openWithStorage(items) {
  await page.goto(new URL("icon.svg", server.url).href);
  await page.evaluate((items) => {
    localStorage.clear();
    sessionStorage.clear();
    Object.assign(localStorage, items);
  }, items);
  await page.goto(server.url.href);
}

/** @type {(selector: string, value: string) => Promise<unknown>} */
export const holds = (selector, value) =>
  page.waitForFunction(
    ([selector, value]) => /** @type {HTMLInputElement} */ (document.querySelector(selector))?.value === value,
    [selector, value],
  );

/**
 * Each starts with empty storage, and with the user playing both sides of chess.
 * @type {(name: string, check: () => Promise<void>) => void}
 */
export const testPage = (name, check) =>
  void test(name, async () => {
    await page.setViewportSize(desktop);
    await openWithStorage({});
    await page.selectOption("#side", "both");
    await check();
    assert.deepEqual(faults.splice(0), []);
  });
