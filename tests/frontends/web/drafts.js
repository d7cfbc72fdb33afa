// What a person does in the workbench.
import { button, page, sees } from "./browser.js";

export const draft = '{"name": "mine", "extends": "tictactoe"}';

/** @param {typeof page} tab */
async function focusDraft(tab) {
  await tab.click("#show-text-tab");
  await tab.focus("#code .CodeMirror textarea");
}

/** Over all that is there. @param {string} text */
export async function typeDraft(text) {
  await focusDraft(page);
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(text);
}

/** @param {string} key */
export async function pressInDraft(key, tab = page) {
  await focusDraft(tab);
  await tab.keyboard.press(key);
}

/** The editor draws only the lines in sight, so its text is asked for. @param {string | RegExp} text */
export const draftIs = (text, tab = page) =>
  tab.waitForFunction((text) => {
    const written = Object(document.querySelector(".CodeMirror")).CodeMirror?.getValue();
    return typeof text === "string" ? written === text : text.test(written);
  }, text);

/** @param {string} noun @param {string} text */
export async function openKept(noun, text) {
  const value = await page.locator(`#${noun}-list option`).filter({ hasText: text }).first().getAttribute("value");
  await page.selectOption(`#${noun}-list`, value);
}

export async function openWorkbench() {
  await button("Workbench").click();
  await sees("#findings", "No mistakes");
}

export async function writeDraft() {
  await openWorkbench();
  await typeDraft(draft);
  await sees("#preview-name", "mine");
}
