// The workbench.
import assert from "node:assert/strict";
import { test } from "node:test";
import { examples } from "../../../frontends/web/assets/examples.js";
import {
  at,
  button,
  context,
  downloaded,
  dragMoves,
  folder,
  openEditor,
  page,
  sees,
  server,
  stands,
  testPage,
} from "./browser.js";
import { draft, draftIs, openKept, openWorkbench, pressInDraft, typeDraft, writeDraft } from "./drafts.js";

testPage("a variant is written, mended, downloaded and played, and its words stay text", async () => {
  const markup = "<img src=x><b>bold";
  const text = `{
  "name": "${markup}", "description": "${markup}",
  "extends": "microchess",
  "board": {"width": 6, "height": 6},
  "pieces": {"knight": null, "${markup}": {"letter": "c", "moves": "C"}},
  "setups": [{"name": "${markup}", "fen": "rcqkbr/pppppp/7/6/PPPPPP/RCQKBR w - - 0 1"}],
  "rules": {"stalemat": "loss", "move_limit": 3}
}`;
  await openWorkbench();
  await typeDraft(text);
  await sees("#findings", /Line 7: .*did you mean "stalemate"/);
  await sees("#findings", /Line 6: .*rank 4 has 7 squares/);
  const underlined = (await page.locator("#code .mistake").allTextContents()).join("");
  assert.equal(underlined, '"fen": "rcqkbr/pppppp/7/6/PPPPPP/RCQKBR w - - 0 1""stalemat": "loss"');
  assert.ok(await button("Play it").isDisabled());

  const mended = text.replace("stalemat", "stalemate").replace("/7/", "/6/");
  await typeDraft(mended);
  await page.reload();
  await sees("#findings", "No mistakes");
  await sees("#preview-name", markup);
  assert.equal(await page.locator("#preview .piece").filter({ hasText: markup }).locator(".both").count(), 8);
  assert.deepEqual(await downloaded("Download"), { name: "img-src-x-b-bold.json", text: mended });

  await button("Play it").click();
  await sees("#description", markup);
  await dragMoves("b1c4");
  await page.reload();
  await stands("c4", "C");
  await button("Rules").click();
  await sees("#rules-name", markup);
  assert.equal(await page.locator("img[src=x]").count(), 0);
});

testPage("a draft outlives Start from and overwriting, and its balance runs stay side by side", async () => {
  await writeDraft();
  await page.selectOption("#games", "20");
  await button("Run balance").click();
  await sees("#balance-result", "20 games.");
  await pressInDraft("Space");
  await sees("#balance-result", "of an earlier text");
  assert.match((await downloaded("Download the report")).text, /^<!doctype html>.*mine/s);
  await pressInDraft("Backspace");
  await draftIs(draft);
  assert.doesNotMatch((await page.textContent("#balance-result")) ?? "", /earlier text/);

  await page.selectOption("#starter", "hexapawn");
  await sees("#preview-name", "my-hexapawn");
  await draftIs(/"pawn": {"letter": "p", "moves": "fmWfcF"/);
  await button("Undo Start from").click();
  await draftIs(draft);
  await pressInDraft("Control+a");
  await page.keyboard.press("x");
  await page.reload();
  await draftIs("x");
  await openKept("draft", "mine");
  await draftIs(draft);
  await sees("#balance-result", "20 games.");

  await typeDraft(draft.replace("mine", "<img src=x>").replace("}", ', "rules": {"line": {"diagonals": false}}}'));
  await sees("#preview-rules .rules", /^(?!.*diagonal)/);
  await button("Run balance").click();
  await sees(".run.current summary", /"mine" → "<img src=x>", rules.line.diagonals: false/);
  await sees(".verdict", "<img src=x>");
  assert.equal(await page.locator(".run td > b:visible").count(), 8);
  await button("Open that text").click();
  await draftIs(draft);
  assert.equal(await page.locator(".run").count(), 2);
});

/** A square of the piece's chart. @param {string} name */
const chartSquare = (name) => page.locator("#piece-chart").getByRole("button", { name: new RegExp(`^${name}(:|$)`) });

testPage("a game is invented and played on a small phone, without a look at its text", async () => {
  await page.setViewportSize({ width: 320, height: 568 });
  const fitsWidth = async () => assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  await openWorkbench();
  await page.fill("#design-name", "Frog race");
  await page.selectOption("#design-width", "5");
  await button("Remove the wizard").tap();
  await page.fill("#new-piece", "Frog");
  await button("Invent it").tap();
  await chartSquare("2 forward").tap();
  await page.getByLabel("slide that way").check();
  await page.getByLabel("only capture").check();
  await page.getByLabel("left and right").check();
  await chartSquare("1 forward, 1 left").tap();
  await chartSquare("3 forward, 3 right: only captures").tap();
  await sees("#piece-parts", /fcB2.*f forward.*c only captures.*B slides diagonally.*2 up to 2 times/);
  await fitsWidth();

  await button("Put it on the board").tap();
  await page.locator("#editor").waitFor();
  await at("b1").tap();
  await stands("b6", "f");
  await at("a3").tap();
  await stands("a4", "f");
  await button("Undo").tap();
  await stands("a4", "");
  await button("Back to the workbench").tap();
  await page.uncheck("#rule-royalty");
  await page.selectOption("#option-goal-pieces", "any Frog");
  await page.selectOption("#option-goal-zone", "the enemy's half");
  await sees("#preview-rules .rules", /Frog/);
  await fitsWidth();
  await draftIs(
    /\/\/ Each piece has a letter.*"Frog": {"letter": "f", "moves": "fcB2D"}.*"nfknr\/ppppp\/5\/5\/PPPPP\/NFKNR w/s,
  );

  await button("Play your game").tap();
  await sees("#variant", "Frog race (workbench)");
  await dragMoves("b1b3 a5a4 b3a4");
  await sees("#status", "White wins");
});

testPage(
  "the form changes what a game inherits, and a setup that the rules refuse is mended on the board",
  async () => {
    await openWorkbench();
    await typeDraft('{"extends": "kinglet", "rules": {"promotion": {"to": ["knight", "king"]}}}');
    await sees("#preview-name", "variant");
    await button("Design").click();
    await button("Change the knight").click();
    await page.fill("#piece-name", "Ørn");
    await page.keyboard.press("Enter");
    await page.fill("#piece-name", "constructor");
    await page.keyboard.press("Enter");
    await draftIs(/"to": \["constructor", "king"\].*"knight": null, "constructor": {"letter": "n", "moves": "N"}/s);
    await page.fill("#piece-name", "rook");
    await page.keyboard.press("Enter");
    await sees("#piece-objection", "There is a piece called rook already");
    await button("Done").click();

    await page.selectOption("#option-line-length", "8");
    await button("Mend on the board").click();
    await page.locator("#objection.bad").waitFor();
    await button("eraser").click();
    await at("b1").click();
    await at("b2").click();
    await page.locator("#objection.good").waitFor();
    await page.goBack();
    await sees("#findings", "No mistakes");
    await draftIs(/"r1bqkbnr\/p1pppppp\/8\/8\/8\/8\/P1PPPPPP\/R1BQKBNR w KQkq - 0 1"/);
    await button("Undo").click();
    await sees("#findings", "already over");
    await button("Remove the rook").click();
    await button("Turn it off").click();
    await draftIs(/"castling": false/);
  },
);

testPage("a position of the editor becomes the setup of a new draft", async () => {
  await openEditor();
  await at("e4").press("Q");
  await stands("e4", "Q");
  await button("Use as a setup").click();
  await sees("#preview-name", "my-chess");
  await stands("e4", "Q");
  await page.selectOption("#starter", { label: "A board of hexagons" });
  await sees("#preview-name", "Honeycomb");
});

testPage("keys and values are completed and explained from the schema", async () => {
  await openWorkbench();
  await typeDraft('{"extends": "gardner",\n"pieces": {"rook": {"moves": "fR3"}},\n"rules": {"move_limit": 9\n}}');
  await sees("#preview-name", "variant");
  await page.keyboard.press("Home");
  await page.keyboard.type("circ");
  await sees(".CodeMirror-hint-active", /rebirth.*comes back on its start square/);
  await page.keyboard.press("Enter");
  await sees("#key-help", /rules\.rebirth A captured piece.*true or false; .*with mirror, pieces/);
  await page.locator(".CodeMirror-hint").filter({ hasText: "bishop" }).click();
  await draftIs(/"move_limit": 9,\n"rebirth": "bishop"}}$/);
  await sees("#preview-rules .rules", /captured bishop/);
  await page.keyboard.type(" // re\n");
  await draftIs(/"bishop" \/\/ re\n *}}$/);

  await page.locator("#code").getByText("fR3").click();
  await sees("#key-help", /pieces\.rook\.moves.*f forward.*R slides straight.*3 up to 3 times/);
  await button("Betza letters").click();
  await sees("#betza", "hops over one piece");
});

test("each worked example is sound, and draws no warning", async () => {
  for (const [title, text] of examples) {
    const response = await context.request.post(new URL("internal/check", server.url).href, { data: { text } });
    assert.deepEqual((await response.json()).answer?.warnings, [], title);
  }
});

testPage("a long file is opened at one stroke, and only the lines in sight are drawn", async () => {
  const setups = Array.from({ length: 1000 }, (_, index) => `{\n"name": "n${index}",\n"fen": "ppp/3/PPP w"}`);
  const text = `{"extends": "hexapawn", "setups": [${setups.join(",\n")}],\n"rules": {"goall": true}}\n`;
  await openWorkbench();
  const [picker] = await Promise.all([page.waitForEvent("filechooser"), button("Open…").click()]);
  await picker.setFiles(folder.write("long.json", `\ufeff${text.replaceAll("\n", "\r\n")}`));
  await page.locator("#findings .mistake").filter({ hasText: "Line 3001" }).click();
  await sees("#code .mistake", "goall");
  await draftIs(text);
  assert.ok((await page.locator(".CodeMirror-line").count()) < 100);
});
