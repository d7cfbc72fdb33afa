// Nothing that the user has made is lost: not to a key, another tab or a new release.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
  button,
  context,
  downloaded,
  drag,
  dragMoves,
  load,
  openEditor,
  openWithStorage,
  page,
  pliesAre,
  sees,
  server,
  stands,
  testPage,
} from "./browser.js";
import { draft, draftIs, openKept, pressInDraft, writeDraft } from "./drafts.js";

/** @param {string} noun */
const listed = (noun) => page.locator(`#${noun}-list option`).allTextContents();

async function downloadedPgn() {
  await button("FEN / PGN").click();
  const { text } = await downloaded("Download");
  await button("Close").click();
  return text;
}

testPage("a second tab harms neither the draft nor the game of the first", async () => {
  await dragMoves("e2e4");
  await writeDraft();
  const [second] = await Promise.all([
    context.waitForEvent("page"),
    page.evaluate(() => void window.open(location.href)),
  ]);
  await second.locator("#findings").getByText("No mistakes").waitFor();
  await draftIs(draft, second);
  await pressInDraft("x", second);
  await second.goto(server.url.href);
  await second.fill("#typed", "c5");
  await second.keyboard.press("Enter");
  await second.locator("#moves").getByText("c5").waitFor();
  await second.close();

  await page.reload();
  await sees("#findings", "No mistakes");
  await draftIs(draft);
  await pressInDraft("Space");
  assert.equal((await listed("draft")).length, 2);
  await button("Play").click();
  await pliesAre(1);
  await openKept("game", "2 plies");
  await stands("c5", "p");
});

testPage("arrow keys on Variant, Play it and Delete are undone, and leave no empty games", async () => {
  await dragMoves("e2e4 e7e5");
  for (let presses = 0; presses < 3; ++presses) {
    const before = await page.inputValue("#game-list");
    await page.locator("#variant").press("ArrowDown");
    await page.locator(`#game-list option:checked:not([value="${before}"])`).waitFor({ state: "attached" });
  }
  assert.equal((await listed("game")).length, 2);
  await button("Undo the new game").click();
  await pliesAre(2);
  assert.equal((await listed("game")).length, 1);

  await button("Delete this game").click();
  await pliesAre(0);
  await button("Undo the deletion").click();
  await pliesAre(2);

  await writeDraft();
  await button("Play it").click();
  await sees("#variant", "mine (workbench)");
  await page.reload();
  await openKept("game", "chess, 2 plies");
  await stands("e5", "p");
});

testPage("Undo, and a move in an earlier position, keep the rest of the game", async () => {
  await dragMoves("e2e4 e7e5 g1f3 b8c6");
  await page.locator("#moves button").nth(1).click();
  await stands("g1", "N");
  await button("Undo").click();
  await stands("e7", "p");
  assert.equal(await page.locator("#moves button").count(), 4);
  await drag("c7", "c5");
  await pliesAre(2);
  await button("Undo the new line").click();
  await pliesAre(4);
  for (const left of [3, 2, 1]) {
    await button("Undo").click();
    await pliesAre(left);
  }
  assert.equal((await listed("game")).length, 3);
  await button("Undo the take-back").click();
  await pliesAre(4);
});

testPage("a pasted game keeps its names and its result, whatever is played from it", async () => {
  await load("pgn", '[Event "Club night"]\n[White "Ľubo"]\n[Black "Ann"]\n[Result "0-1"]\n\n1. e4 e5 0-1');
  await sees("#players", "Ľubo – Ann, 0–1");
  await dragMoves("g1f3");
  assert.match(await downloadedPgn(), /\[Result "\*"\]/);
  await page.reload();
  await openKept("game", "Ľubo");
  await pliesAre(2);
  assert.match(await downloadedPgn(), /Club night.*"Ľubo".*"Ann".*\[Result "0-1"\].*1\. e4 e5 0-1/s);

  await load("pgn", '[White "Ľubo"]\n[Black "Ann"]\n\n1. d4 *');
  await dragMoves("d7d5");
  assert.match(await downloadedPgn(), /"Ľubo".*"Ann".*1\. d4 d5 \*/s);
});

for (const version of [1, 2]) {
  testPage(`storage of version ${version} opens whole`, async () => {
    const sample = new URL(`../../data/stored/browser-${version}/local_storage.json`, import.meta.url);
    await openWithStorage(JSON.parse(readFileSync(sample, "utf8")));
    for (const visit of ["first", "second"]) {
      await pliesAre(2);
      assert.deepEqual(await page.locator("#moves button").allTextContents(), ["Cc4", "a4"]);
      await sees("#variant option:checked", "camelot (workbench)");
      const values = await Promise.all(["#side", "#player", "#strength"].map((id) => page.inputValue(id)));
      assert.deepEqual(values, ["both", "lubochess", "4 plies"], visit);
      await button("Large pieces").waitFor();
      assert.equal(await page.locator("#play .square").first().getAttribute("data-place"), "f1");
      await openEditor();
      await stands("e3", "C");
      await button("Workbench").click();
      await draftIs('{"name": "unfinished Ľ", "extends": ');
      assert.ok(await page.locator("#notice").isHidden());
      await page.goto(server.url.href);
    }
    await pliesAre(2);
    assert.equal((await listed("game")).length, version);
    if (version === 1) return;
    await openKept("game", "Ľubo");
    await sees("#players", "Ľubo – Ann, 0–1");
    await button("Workbench").click();
    await openKept("draft", "camelot");
    await sees("#balance-result", "20 games.");
  });
}

testPage("full storage is reported, and loses nothing that was kept", async () => {
  await dragMoves("e2e4");
  await page.evaluate(() => {
    for (let size = 1 << 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem(`filler${size}`, "x".repeat(size));
      } catch {
        continue;
      }
    }
  });
  await load("pgn", "1. d4 d5 *");
  await sees("#notice", "storage is full");
  await openKept("game", "1 ply");
  await stands("e4", "P");
  await dragMoves("e7e5");
  await button("New game").click();
  await pliesAre(0);
  await button("Undo the new game").click();
  await stands("e5", "p");
  await button("Undo the switch").click();
  await stands("d5", "p");
  await page.evaluate(() =>
    Object.keys(localStorage).forEach((key) => key.startsWith("filler") && localStorage.removeItem(key)),
  );
  await dragMoves("c2c4");
  assert.ok(await page.locator("#notice").isHidden());
  await page.reload();
  await stands("c4", "P");
});
