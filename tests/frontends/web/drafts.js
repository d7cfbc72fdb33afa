// What a person does in the workbench.
import { button, page, sees } from "./browser.js";

export const draft = '{"name": "mine", "extends": "tictactoe"}';

/** Over all that is there. @param {string} text */
export const typeDraft = (text) => page.fill("#code-text", text);

/** @param {string} key */
export const pressInDraft = (key, tab = page) => tab.locator("#code-text").press(key);

/** @param {string} text */
export const draftIs = (text, tab = page) =>
  tab.waitForFunction((text) => Object(document.querySelector("#code textarea")).value === text, text);

/** @param {string} noun @param {string} text */
export async function openKept(noun, text) {
  const value = await page.locator(`#${noun}-list option`).filter({ hasText: text }).first().getAttribute("value");
  await page.selectOption(`#${noun}-list`, value);
}

export async function writeDraft() {
  await button("Workbench").click();
  await sees("#findings", "No mistakes");
  await typeDraft(draft);
  await sees("#preview-name", "mine");
}
