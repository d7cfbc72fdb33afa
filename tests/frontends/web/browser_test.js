// The page as a person uses it, in Chromium. The other checks run in the same browser, as starting one is slow.
import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import {
  at,
  button,
  chooseVariant,
  context,
  downloaded,
  drag,
  dragMoves,
  faults,
  folder,
  holds,
  load,
  marked,
  middleOf,
  openWithStorage,
  page,
  pliesAre,
  sees,
  stands,
  testPage,
} from "./browser.js";
import "./drawing_checks.js";
import "./editor_checks.js";
import "./kept_checks.js";
import "./report_checks.js";
import "./study_checks.js";
import "./turn_checks.js";
import "./workbench_checks.js";
import { pressInDraft } from "./drafts.js";
import { serve } from "./support.js";

testPage("MicroChess is played to the end by dragging, and taken back", async () => {
  await chooseVariant("microchess");
  assert.deepEqual(await page.locator("#setup option").allTextContents(), ["petty", "speed", "quick", "elena"]);
  await page.selectOption("#setup", "elena");
  await stands("a1", "N");
  await page.selectOption("#setup", "petty");
  await stands("a1", "Q");
  await drag("a1", "a4");
  await dragMoves("b2b3 e5e4 c1b2 a5a4 d1e3 c5c4 b2d4 b6a5 b3b4 a5b4 a1c3");
  await sees("#status", "1–0, White wins: checkmate");
  assert.deepEqual(await marked("checked"), ["b4"]);
  await button("Undo").click();
  await sees("#status", "White to move");
});

testPage("threefold repetition is a draw, and the moves can be gone through", async () => {
  await chooseVariant("microchess");
  await dragMoves("d1c3 d6e4 c3d1 e4d6 d1c3 d6e4 c3d1 e4d6");
  await sees("#status", /a draw: .*repetition/);
  await page.locator("#moves button").first().click();
  await stands("c3", "N");
  await page.keyboard.press("ArrowRight");
  await stands("e4", "n");
  await drag("e2", "e3");
  await pliesAre(3);
});

testPage(
  "the computer replies with its score and line, undo takes back both moves, and a reload keeps all",
  async () => {
    await page.selectOption("#player", "lubochess");
    await sees("#strength", "6 plies");
    await page.selectOption("#side", "white");
    await at("e2").click();
    assert.deepEqual(await marked("target"), ["e3", "e4"]);
    await at("e4").click();
    await pliesAre(2);
    await sees("#score", /\d\.\d\d/);
    await sees("#best-line", `1… ${await page.locator("#moves button").last().textContent()}`);
    assert.equal((await marked("last")).length, 2);

    const large = await middleOf(at("a1"));
    await button("Flip").click();
    await button("Small pieces").click();
    await page.reload();
    await pliesAre(2);
    assert.equal(await page.inputValue("#player"), "lubochess");
    assert.ok((await middleOf(at("a1"))).x > large.x);
    const small = (await at("a1").boundingBox())?.width ?? NaN;
    await button("Large pieces").click();
    assert.ok(((await at("a1").boundingBox())?.width ?? NaN) > small);
    await button("Undo").click();
    await pliesAre(0);
    await button("Hint").click();
    await page.locator(".hinted").first().waitFor();
  },
);

testPage("the page stays live while the computer thinks", async () => {
  await page.selectOption("#strength", "30 s a move");
  await page.selectOption("#side", "white");
  await dragMoves("e2e4");
  await sees("#analysis", /depth [2-9]|depth 1\d/);
  await button("Flip").click();
  await sees("#status", "is thinking");
  await button("Undo").click();
  await pliesAre(0);
  await dragMoves("d2d4");
  await button("Move now").click();
  await pliesAre(2);
});

testPage("moves are made by touch, by keys and by typing", async () => {
  await at("g1").tap();
  await at("f3").tap();
  await stands("f3", "N");
  const touch = await context.newCDPSession(page);
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [await middleOf(at("d7"))] });
  await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [await middleOf(at("d5"))] });
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await stands("d5", "p");
  await at("a2").focus();
  for (const key of ["ArrowRight", "Enter", "ArrowUp", "Space"]) await page.keyboard.press(key);
  await stands("b3", "P");
  await page.fill("#typed", "Ke5");
  await page.keyboard.press("Enter");
  await sees("#notice", "Ke5");
  await page.fill("#typed", "Nc6");
  await page.keyboard.press("Enter");
  await stands("c6", "n");
});

testPage("promotion is a choice, a king castles onto his rook, and games go out and in", async () => {
  await load("fen", "4k2r/P7/8/8/8/8/7P/4K3 w k - 0 1");
  await at("a7").tap();
  await at("a8").tap();
  await button("knight").click();
  await stands("a8", "N");
  await dragMoves("e8h8");
  await button("FEN / PGN").click();
  assert.equal(await page.inputValue("#fen"), "N4rk1/8/8/8/8/8/7P/4K3 w - - 1 2");
  const { text } = await downloaded("Download");
  assert.match(text, /1\. a8=N O-O/);
  await page.fill("#pgn", "1. e4 e5\n2. Ke3");
  await button("Load PGN").click();
  await sees("#exchange-message", "Line 2");
  await button("Close").click();
  await stands("a8", "N");

  await chooseVariant("shogi");
  await button("FEN / PGN").click();
  const [picker] = await Promise.all([page.waitForEvent("filechooser"), button("Open…").click()]);
  await picker.setFiles(folder.write("game.pgn", Buffer.from(`\ufeff${text}`, "utf16le")));
  await stands("g8", "k");
  assert.equal(await page.inputValue("#variant"), "chess");
});

testPage("the computer adds no move to a loaded game until it is asked", async () => {
  await page.selectOption("#player", "random");
  await page.selectOption("#side", "white");
  await load("pgn", "1. e4 e5 2. Nf3 1-0");
  await button("First position").click();
  await stands("e2", "P");
  await button("Last position").click();
  await stands("f3", "N");
  await button("Workbench").click();
  await button("Play").click();
  await button("Play from here").waitFor();
  await page.reload();
  await button("Play from here").waitFor();
  await pliesAre(3);
  await button("Play from here").click();
  await pliesAre(4);
  await page.selectOption("#side", "neither");
  await page.locator("#moves button").nth(5).waitFor();
});

testPage("a captured piece is dropped in crazyhouse", async () => {
  await chooseVariant("crazyhouse");
  await dragMoves("e2e4 d7d5 e4d5 d8d5 @Pe4");
  await stands("e4", "P");
  assert.equal(await at("@P").count(), 0);
  await at("@p").click();
  assert.ok(!(await marked("target")).includes("d8"));
  await at("d7").click();
  await sees("#moves", "P@d7");
});

testPage("a stone needs one click, a pass has its button, and holes are no squares", async () => {
  await chooseVariant("othello");
  assert.equal((await marked("target")).length, 4);
  await load("fen", "8/8/8/8/8/8/8/pP6[PPpp] w - - 0 1");
  await button("Pass").click();
  await sees("#status", "Black to place");
  await at("c1").click();
  await stands("b1", "p");
  assert.deepEqual(await page.locator("#tally span").allTextContents(), ["0", "3"]);
  await chooseVariant("troitzky");
  assert.equal(await at("a1").count(), 0);
  assert.equal(await page.locator("#play .square").count(), 68);
});

testPage("a kept game of a later format is set aside whole", async () => {
  const later = '{"format_version": 99, "moves": "e4"}';
  await openWithStorage({ "boardwright.games.x": later });
  await sees("#notice", "format");
  await stands("e2", "P");
  assert.equal(await page.evaluate(() => localStorage.getItem("boardwright.games.x.unread")), later);
});

testPage("each run's command line is followed once, and a server is missed only while it is away", async () => {
  const options = ["-v", folder.write("small.json", '{"extends": "microchess"}'), "--moves", "a3 e4", "-p", "random"];
  let other = await serve(options);
  try {
    await page.goto(other.url.href);
    await pliesAre(2);
    await drag("b2", "b3");
    await pliesAre(4);
    await page.selectOption("#player", "turing");
    await page.reload();
    await pliesAre(4);
    assert.equal(await page.inputValue("#player"), "turing");
    await button("Workbench").click();
    await sees("#findings", "No mistakes");

    await other.stop();
    await pressInDraft("x");
    await sees("#notice", "does not answer");
    await sees("#findings", "Not checked");
    other = await serve([...options, "--port", other.url.port]);
    await sees("#findings", /^1 mistake/);
    assert.ok(await page.locator("#notice").isHidden());

    await page.goto(other.url.href);
    await pliesAre(2);
    assert.equal(await page.inputValue("#player"), "random");
    await sees("#game-list", "small, 4 plies");
    await page.goto("about:blank");
  } finally {
    await other.stop();
  }
  for (const fault of faults.splice(0)) assert.match(fault, /CONNECTION_REFUSED/);
});

testPage("the arrow keys step through the game after a move by the mouse, which also ends an error", async () => {
  await page.fill("#typed", "Ke5");
  await page.keyboard.press("Enter");
  await sees("#notice", "Ke5");
  await page.focus("#variant");
  await dragMoves("e2e4 e7e5");
  assert.ok(await page.locator("#notice").isHidden());
  await page.keyboard.press("ArrowLeft");
  await stands("e7", "p");
  await page.keyboard.press("Home");
  await stands("e2", "P");
  await page.keyboard.press("End");
  await stands("e5", "p");
});

testPage("a promoted man is marked, and checks are counted", async () => {
  await chooseVariant("crazyhouse");
  await load("fen", "8/P6k/8/8/8/8/8/Q3K3[] w - - 0 1");
  await page.fill("#typed", "a8=Q");
  await page.keyboard.press("Enter");
  await at("a8").locator(".promotion-mark").waitFor();
  assert.equal(await page.locator("#play .promotion-mark").count(), 1);
  await load("pgn", '[Variant "Three-check"]\n\n1. e4 d5 2. Bb5+ *');
  await sees("#tally", "White 1, Black 0, of 3");
});

testPage("the Setup list says what was loaded", async () => {
  await chooseVariant("microchess");
  await page.selectOption("#setup", "elena");
  await stands("a1", "N");
  await dragMoves("b2b3");
  await button("FEN / PGN").click();
  const [fen, pgn] = [await page.inputValue("#fen"), await page.inputValue("#pgn")];
  await button("Close").click();
  await load("fen", fen);
  await sees("#setup option:checked", "other position");
  await load("pgn", pgn);
  await holds("#setup", "elena");
});

testPage("xiangqi, shogi and the largest board are drawn and played", async () => {
  await chooseVariant("xiangqi");
  await dragMoves("h3e3");
  await stands("e3", "C");
  await chooseVariant("shogi");
  await dragMoves("c3c4");
  await stands("c4", "P");

  const large = await serve([
    "-v",
    fileURLToPath(new URL("../../../benchmarks/variants/largest.json", import.meta.url)),
  ]);
  await page.goto(large.url.href);
  await page.selectOption("#side", "both");
  await drag("p2", "p3");
  await stands("p3", "P");
  assert.equal(await page.locator("#play [data-place^=p]").count(), 16);
  await page.goto("about:blank");
  await large.stop();
});
