// Turns of several steps, and boards that are not rectangles.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import {
  at,
  button,
  chooseVariant,
  downloaded,
  drag,
  holds,
  load,
  marked,
  middleOf,
  openEditor,
  page,
  pliesAre,
  sees,
  stands,
  testPage,
} from "./browser.js";
import { typeDraft } from "./drafts.js";
import { program } from "./support.js";

/** @param {string} text */
async function type(text) {
  await page.fill("#typed", text);
  await page.keyboard.press("Enter");
  await holds("#typed", "");
}

/** What the page shows when it next waits for White. It runs in the page, as many small questions would be slow. */
function whitesTurn() {
  const status = document.querySelector("#status:is(.white, .over)")?.textContent;
  if (!status || document.querySelector("#moves .stale")) return null;
  const middles = (/** @type {string} */ mark) =>
    [...document.querySelectorAll(`#play .${mark}`)]
      .map((node) => node.getBoundingClientRect())
      .map(({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 }));
  const [targets, movable] = [middles("target"), middles("movable")];
  // The list is drawn anew after each step, which removes this.
  if (targets.length > 0)
    document.getElementById("moves")?.append(Object.assign(document.createElement("template"), { className: "stale" }));
  return { status, targets, movable };
}

/** White's clicks are drawn by lot from the places that the board marks. Gives what the page asked for. */
async function playToTheEnd() {
  const asked = new Set();
  for (let seed = 1; ; seed = (seed * 75) % 65537) {
    const turn = await (await page.waitForFunction(whitesTurn)).jsonValue();
    if (!turn?.status.startsWith("White to")) return asked;
    asked.add(turn.status);
    const places = turn.targets.length > 0 ? turn.targets : turn.movable;
    const { x, y } = places[seed % places.length];
    await page.mouse.click(x, y);
    if (await page.locator("dialog.choice").isVisible()) await page.keyboard.press("Enter");
  }
}

for (const [variant, task] of [
  ["draughts", "jump"],
  ["duck", "move the duck"],
  ["hex", "place a stone"],
  ["morris", "move"],
  ["glinski", "move"],
]) {
  testPage(`a whole game of ${variant} is played by clicks, and the program replays its PGN`, async () => {
    await page.selectOption("#strength", "1 ply");
    await chooseVariant(variant);
    await page.selectOption("#side", "white");
    assert.ok((await playToTheEnd()).has(`White to ${task}`));
    const [status, moves] = [await page.textContent("#status"), await page.locator("#moves button").allTextContents()];
    await button("FEN / PGN").click();
    const shown = execFileSync(program, ["show", "--json", "-v", variant, "--moves", moves.join(" ")]);
    const { fen, result } = JSON.parse(shown.toString());
    assert.equal(await page.inputValue("#fen"), fen);
    assert.notEqual(result, "*");
    const { text } = await downloaded("Download");
    await button("Close").click();
    await chooseVariant("chess");
    await load("pgn", text);
    await pliesAre(moves.length);
    assert.equal(await page.textContent("#status"), status);
  });
}

testPage("a chain is made jump by jump, taken back half-way, and shown whole", async () => {
  await chooseVariant("draughts");
  assert.equal(await at("a1").textContent(), "46");
  await load("fen", "1p8/10/10/10/5p4/10/3p1p4/2P7/10/K9 w - - 0 1");
  await sees("#status", "White to jump");
  await drag("c3", "e5");
  await sees("#status", "White to jump on");
  assert.deepEqual([await marked("jumped"), await marked("target")], [["d4"], ["g3", "g7"]]);
  await stands("d4", "p");
  await pliesAre(0);
  await button("Take back").click();
  await stands("c3", "P");
  await at("c3").press("Enter");
  await at("e5").press("Enter");
  await stands("e5", "P");
  await page.keyboard.press("Escape");
  await stands("c3", "P");
  await type("37x28");
  await at("g7").click();
  await sees("#moves", "37x28x19");
  assert.deepEqual(
    [await marked("last"), await marked("taken")],
    [
      ["c3", "e5", "g7"],
      ["d4", "f6"],
    ],
  );
  assert.equal(await page.locator("#play .trail path").count(), 2);
  assert.equal(await page.locator("#play .crown").count(), 1);
});

testPage("half a turn in an earlier position, or before a reload, costs no move", async () => {
  await chooseVariant("duck");
  await type("e4,d5");
  await drag("a7", "a6");
  await sees("#status", "Black to move the duck");
  await drag("d5", "c3");
  await stands("c3", "*");
  await button("First position").click();
  await stands("e2", "P");
  await drag("d2", "d4");
  await sees("#status", "White to place the duck");
  await pliesAre(2);
  await button("Undo").click();
  await stands("d2", "P");
  await type("d4");
  await page.reload();
  await pliesAre(2);
  await stands("d2", "P");
});

testPage("the page asks for a gate, a mill's victim, an arrow and a second move, but not for a trail", async () => {
  await chooseVariant("seirawan");
  await drag("b1", "c3");
  await button("hawk").click();
  await stands("b1", "H");
  await drag("b8", "c6");
  await button("None").click();
  await pliesAre(2);
  await drag("g1", "f3");
  await sees("#status", "bring in a piece");
  await drag("@E", "g1");
  await sees("#moves", "Nf3/E");

  await chooseVariant("morris");
  for (const move of ["a1", "b2", "a4", "d2"]) await type(`P@${move}`);
  await at("a7").click();
  await sees("#status", "White to take a piece");
  assert.deepEqual(await marked("target"), ["b2", "d2"]);
  await at("d2").click();
  await stands("d2", "");

  await chooseVariant("amazons");
  await drag("d1", "d5");
  await sees("#status", "White to shoot an arrow");
  await at("d1").click();
  await stands("d1", "*");

  await chooseVariant("monster");
  await drag("e2", "e4");
  await sees("#status", "White to make a second move");

  await chooseVariant("joust");
  await drag("d4", "b3");
  await stands("d4", "*");
  await pliesAre(1);
});

testPage("Hex with the pie rule offers a swap, and its edges have their colours", async () => {
  await button("Workbench").click();
  await sees("#findings", "No mistakes");
  await typeDraft('{"name": "pie", "extends": "hex", "rules": {"swap": true}}');
  await sees("#preview-name", "pie");
  await button("Play it").click();
  await sees("#status", "White to place a stone");
  await at("c1").click();
  await button("Swap").click();
  await stands("a3", "p");
  const edges = await page.locator("#play .edge.white").all();
  const [low, high] = await Promise.all(edges.map(middleOf));
  assert.ok(low.y > (await middleOf(at("f1"))).y && high.y < (await middleOf(at("f11"))).y);
});

testPage("hexagons have their own names, touch six others either way up, and are edited by keys", async () => {
  await chooseVariant("glinski");
  assert.equal(await page.locator("#play .square").count(), 91);
  for (const up of [1, -1]) {
    const [middle, ...around] = await Promise.all(["f6", "f7", "g6", "g5", "f5", "e5", "e6"].map(at).map(middleOf));
    const turns = around.map(({ x, y }) => Math.atan2(up * (x - middle.x), up * (middle.y - y)) / (Math.PI / 3));
    assert.deepEqual(
      turns.map((sixths) => Math.round(sixths + 6) % 6),
      [0, 1, 2, 3, 4, 5],
    );
    await button("Flip").click();
  }
  await button("Rules").click();
  const knight = page.locator("#rules .piece").filter({ has: page.getByText("knight", { exact: true }) });
  assert.equal(await knight.locator(".both").count(), 12);
  await button("Close").click();
  await openEditor();
  await sees("#objection", "allow");
  await at("i6").focus();
  for (const key of ["ArrowDown", "ArrowRight", "ArrowRight", "n"]) await page.keyboard.press(key);
  await stands("l5", "n");
});

testPage("the editor's palette has the duck", async () => {
  await chooseVariant("duck");
  await openEditor();
  await sees("#objection", "allow");
  await drag(button("duck"), "e4");
  await stands("e4", "*");
  await at("c5").press("*");
  await stands("e4", "");
  await button("Play this position").click();
  await stands("c5", "*");
});
