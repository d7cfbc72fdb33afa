// The workbench.
import assert from "node:assert/strict";
import { button, downloaded, dragMoves, page, sees, stands, testPage } from "./browser.js";
import { draft, draftIs, openKept, pressInDraft, typeDraft, writeDraft } from "./drafts.js";

testPage("a variant is written, mended, measured, downloaded and played, and its words stay text", async () => {
  const markup = "<img src=x><b>bold";
  const text = `{
  "name": "${markup}", "description": "${markup}",
  "extends": "microchess",
  "board": {"width": 6, "height": 6},
  "pieces": {"knight": null, "${markup}": {"letter": "c", "moves": "C"}},
  "setups": [{"name": "${markup}", "fen": "rcqkbr/pppppp/7/6/PPPPPP/RCQKBR w - - 0 1"}],
  "rules": {"stalemat": "loss", "move_limit": 3}
}`;
  await button("Workbench").click();
  await sees("#findings", "No mistakes");
  await typeDraft(text);
  await sees("#findings", /Line 7: .*did you mean "stalemate"/);
  await sees("#findings", /Line 6: .*rank 4 has 7 squares/);
  assert.deepEqual(await page.locator("#code-lines .mistake").allTextContents(), text.split("\n").slice(5, 7));
  assert.ok(await button("Play it").isDisabled());

  const mended = text.replace("stalemat", "stalemate").replace("/7/", "/6/");
  await typeDraft(mended);
  await page.reload();
  await sees("#findings", "No mistakes");
  await sees("#preview-name", markup);
  assert.equal(await page.locator("#preview .piece").filter({ hasText: markup }).locator(".both").count(), 8);
  assert.deepEqual(await downloaded("Download"), { name: "img-src-x-b-bold.json", text: mended });
  await page.selectOption("#games", "20");
  await button("Run balance").click();
  await sees("#balance-result", "20 games.");
  assert.match((await downloaded("Download the report")).text, /^<!doctype html>/);

  await button("Play it").click();
  await sees("#description", markup);
  await dragMoves("b1c4");
  await page.reload();
  await stands("c4", "C");
  await button("Rules").click();
  await sees("#rules-name", markup);
  assert.equal(await page.locator("img[src=x]").count(), 0);
});

testPage("a draft outlives Start from and overwriting, and its balance run a keystroke", async () => {
  await writeDraft();
  await page.selectOption("#games", "20");
  await button("Run balance").click();
  await sees("#balance-result", "20 games.");
  await pressInDraft("Space");
  await sees("#balance-result", "of an earlier text");
  assert.match((await downloaded("Download the report")).text, /mine/);
  await pressInDraft("Backspace");
  await draftIs(draft);
  assert.doesNotMatch((await page.textContent("#balance-result")) ?? "", /earlier text/);

  await page.locator("#starter").press("ArrowDown");
  await sees("#preview-name", /^my-/);
  await button("Undo Start from").click();
  await draftIs(draft);
  await pressInDraft("Control+a");
  await page.keyboard.press("x");
  await page.reload();
  await draftIs("x");
  await openKept("draft", "mine");
  await draftIs(draft);
  await sees("#balance-result", "20 games.");
});
