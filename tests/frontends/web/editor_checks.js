// The position editor.
import assert from "node:assert/strict";
import {
  at,
  button,
  chooseVariant,
  drag,
  dragMoves,
  holds,
  load,
  openEditor,
  page,
  sees,
  stands,
  testPage,
} from "./browser.js";
import { openKept } from "./drafts.js";

testPage("the editor places White with the left button and Black with the right", async () => {
  await openEditor();
  await button("Clear").click();
  await page.locator("#objection.bad").waitFor();
  assert.ok(await button("Play this position").isDisabled());
  await drag(button("king"), "e1", "left");
  await drag(button("king"), "e8", "right");
  await drag(button("rook"), "h1", "left");
  await at("a5").click({ button: "right" });
  await at("b2").click();
  await stands("b2", "R");
  await drag("b2", page.locator("h1"));
  await drag("a5", "a6");
  await at("c3").press("n");
  await stands("c3", "n");
  await page.getByLabel("White O-O", { exact: true }).check();
  await page.selectOption("#turn", "black");
  await holds("#editor-fen", "4k3/8/r7/8/8/2n5/8/4K2R b K - 0 1");
  await page.reload();
  await stands("a6", "r");
  assert.equal(await page.inputValue("#editor-fen"), "4k3/8/r7/8/8/2n5/8/4K2R b K - 0 1");
  await button("Play this position").click();
  await sees("#status", "Black to move");
  await dragMoves("a6a1");
});

testPage("Chess960 has a box for each wing, which says what the FEN says", async () => {
  await chooseVariant("chess960");
  assert.notEqual(await page.inputValue("#setup"), "");
  await load("fen", "1r2k1r1/8/8/8/8/8/8/1R2K1R1 w GBg - 0 1");
  await openEditor();
  await stands("g1", "R");
  const boxes = await page
    .locator("#castling label")
    .evaluateAll((labels) => labels.map((label) => `${label.textContent} ${label.querySelector("input")?.checked}`));
  assert.deepEqual(boxes, ["White O-O true", "White O-O-O true", "Black O-O true", "Black O-O-O false"]);
  await page.getByLabel("White O-O", { exact: true }).uncheck();
  await holds("#editor-fen", "1r2k1r1/8/8/8/8/8/8/1R2K1R1 w Bg - 0 1");
  await page.getByLabel("Black O-O-O").check();
  await holds("#editor-fen", "1r2k1r1/8/8/8/8/8/8/1R2K1R1 w Bgb - 0 1");
});

testPage("the editor's position outlives a move in Play, and its changes are undone", async () => {
  await openEditor();
  await at("e5").press("N");
  await stands("e5", "N");
  await button("Play").click();
  await page.locator("#play").waitFor();
  await dragMoves("e2e4");
  await openEditor();
  await stands("e5", "N");
  await button("Clear").click();
  await stands("e5", "");
  await button("Undo Clear").click();
  await stands("e5", "N");
  await drag("a1", "a3");
  await stands("a3", "R");
  await button("Undo the last change").click();
  await stands("a1", "R");
  await button("From the game").click();
  await stands("e4", "P");
  await page.reload();
  await openKept("position", "4N3");
  await stands("e5", "N");
});
