// What `diagram` and `annotate` draw, and the choice among many games.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { at, button, chooseVariant, folder, middleOf, page, sees, stands, testPage } from "./browser.js";
import { program } from "./support.js";

/** Runs a command that writes a file, and opens that. @param {string} name @param {string[]} words */
async function openOutput(name, ...words) {
  const out = join(folder.path, name);
  execFileSync(program, [...words, "--out", out], { stdio: "ignore" });
  await page.goto(pathToFileURL(out).href);
}

const noughts = `[White "<img src=x>"]
[Variant "tictactoe"]

1. P@b2 P@b1 {<b>edge</b> [%clk 0:01:00]} 2. P@a1 P@c3 *`;

testPage("an annotated game shows its blunder, the better move and the user's words", async () => {
  await openOutput("annotated.html", "annotate", folder.write("noughts.pgn", noughts), "--depth", "9");
  assert.equal(await page.locator(".plot .fault.blunder").count(), 1);
  await page.locator(".faults button", { hasText: "b1??" }).click();
  await sees(".status", "White wins in 3 · blunder");
  assert.equal(await page.textContent(".status i"), "<b>edge</b>");
  await stands("b1", "p");
  await page.locator(".better button").first().click();
  await stands("b1", "");
  assert.equal(await page.locator("[data-man=p]").count(), 1);
  await page.keyboard.press("ArrowRight");
  await stands("a1", "P");
  await stands("b1", "p");
  await sees("#games .title", "<img src=x>");
});

testPage("an animated diagram has each position in its time", async () => {
  const game = folder.write("castles.pgn", "1. e4 d5 2. exd5 Qxd5 *");
  await openOutput("game.svg", "diagram", game, "--title", "<&\u0001\uffff");
  /** @param {number} seconds */
  const menAt = (seconds) =>
    page.evaluate((seconds) => {
      const picture = /** @type {SVGSVGElement} */ (document.querySelector("svg"));
      picture.pauseAnimations();
      picture.setCurrentTime(seconds);
      const shown = [...document.querySelectorAll("[data-man]")].filter(
        (man) => getComputedStyle(man).visibility === "visible",
      );
      const names = shown.map((man) => `${man.getAttribute("data-man")}${man.getAttribute("data-square")}`);
      return names.filter((name) => /[3-6]$|d8/.test(name)).sort();
    }, seconds);
  assert.deepEqual(await menAt(0.5), ["qd8"]);
  assert.deepEqual(await menAt(2.5), ["Pe4", "pd5", "qd8"]);
  assert.deepEqual(await menAt(3.5), ["Pd5", "qd8"]);
  assert.deepEqual(await menAt(7.5), ["qd5"]);
  assert.deepEqual(await menAt(8.5), ["qd8"]);
});

testPage("the hexagons that the program draws lie under the page's cells", async () => {
  for (const [variant, corner] of [
    ["glinski", "f1"],
    ["hex", "a1"],
  ]) {
    await chooseVariant(variant);
    const [cell, drawn] = await Promise.all(
      [at(corner), page.locator("#play .backdrop g g g")].map((one) => one.boundingBox()),
    );
    assert.ok(cell && drawn && Math.abs(cell.y + cell.height - drawn.y - drawn.height) < 4);
    const [cells, all] = await Promise.all(
      [".cells", ".backdrop g g g"].map((one) => middleOf(page.locator(`#play ${one}`))),
    );
    assert.ok(Math.abs(cells.x - all.x) < 1);
  }
});

testPage("the games are in families, and a search narrows them", async () => {
  await sees("#variant optgroup[label=shogi] option", "minishogi");
  await page.fill("#variant-search", "Capablanca DROPS");
  assert.ok((await page.locator("#variant option").allTextContents()).includes("capahouse"));
  assert.equal(await page.locator("#variant option[value=gothic]").count(), 0);
  await page.fill("#variant-search", "shogi");
  await page.keyboard.press("Enter");
  await sees("#game-list option:checked", /^shogi, /);
  await sees("#variant option", "gothic");
  await page.fill("#variant-search", "qqq");
  await sees("#description", "No game");
  assert.ok(await button("New game").isEnabled());
});
