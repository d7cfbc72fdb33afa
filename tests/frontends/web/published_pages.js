// Published pages with the real module, opened from disk in Chromium and in Firefox. They need scripts/build-module,
// so `scripts/release-check publish` runs this, and CTest does not.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { after, before, describe, test } from "node:test";
import { fileURLToPath } from "node:url";
import { browsers, program, publish, scratch } from "./support.js";

const folder = scratch();
const markup = "</title></script><img src=x><b>bold";
const trained = fileURLToPath(new URL("../../data/stored/training-2/", import.meta.url));
const marked = {
  extends: "tictactoe",
  name: markup,
  description: markup,
  pieces: { stone: null, [markup]: { letter: "p", moves: "" } },
};
const pages = {
  microchess: publish(folder, "microchess.html", ["-v", "microchess"]),
  marked: publish(folder, "marked.html", ["-v", folder.write("marked.json", JSON.stringify(marked))]),
  trained: publish(folder, "trained.html", ["-v", `${trained}game.json`, "-p", `${trained}mine.json`]),
  studio: publish(folder, "studio.html", []),
};
/** @param {string[]} words */
const natively = (words) => JSON.parse(execFileSync(program, [...words, "--json"], { encoding: "utf8" }));

test("MicroChess takes under 3 MB", () => assert.ok(statSync(new URL(pages.microchess)).size < 3e6));

for (const [name, launch] of Object.entries(browsers)) {
  describe(name, () => {
    /** @type {import("playwright-core").Browser} */
    let browser;
    /** @type {import("playwright-core").Page} */
    let page;
    /** @type {string[]} */
    const faults = [];
    before(async () => {
      browser = await launch();
      page = await browser.newPage();
      page.setDefaultTimeout(300_000);
      page.on("pageerror", (error) => faults.push(error.message));
      // The page's policy would refuse a request before it is seen, but that is an error on the console.
      page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      page.on("request", (request) => {
        const isOwn = /^(data|blob):/.test(request.url()) || Object.values(pages).includes(request.url().split("#")[0]);
        if (!isOwn) faults.push(`fetched ${request.url()}`);
      });
    });
    after(() => browser.close());

    /** @type {(selector: string, text: string | RegExp) => Promise<void>} */
    const sees = (selector, text) => page.locator(selector).filter({ hasText: text }).first().waitFor();
    /** @type {(title: string, url: string, check: () => Promise<void>) => void} */
    const testPage = (title, url, check) =>
      void test(title, async () => {
        await page.goto(url);
        await sees("#status", / to /);
        await check();
        assert.deepEqual(faults.splice(0), []);
      });
    /** Asks the page's engine as the page does. @param {string} route @param {object} request */
    const ask = (route, request) =>
      page.evaluate(`import("boardwright/server.js").then(({ ask }) => ask("${route}", ${JSON.stringify(request)}))`);

    /** Clicks a man who can move, and one of his targets. @param {number} choice */
    async function clickAMove(choice) {
      const plies = await page.locator("#moves button").count();
      for (const mark of ["movable", "target"]) {
        const squares = page.locator(`#play .square.${mark}`);
        await squares.nth(choice % (await squares.count())).click();
      }
      const made = page.locator("#moves button").nth(plies);
      await made.or(page.locator("dialog.choice[open]")).waitFor();
      if (await page.locator("dialog.choice[open]").count()) await page.locator("dialog.choice button").first().click();
      await made.waitFor();
    }

    testPage("a whole game of MicroChess is played against the computer", pages.microchess, async () => {
      assert.equal(await page.locator("#how-to-play .piece .panels .diagram").count(), 6);
      assert.equal(await page.inputValue("#strength"), "level 2: novice");
      await page.selectOption("#strength", "level 4: club");
      for (let turn = 0; (await page.locator("#status.over").count()) === 0; ++turn) {
        await clickAMove(turn);
        await page.locator("#status.over, #status.white").waitFor();
      }
      await page.click("#show-exchange");
      const pgn = folder.write("game.pgn", await page.inputValue("#pgn"));
      assert.match(readFileSync(pgn, "utf8"), /\[Result "(1-0|0-1|1\/2-1\/2)"]/);
      natively(["replay", pgn]);
    });

    testPage("markup stays text, and another page's game is not taken up", pages.marked, async () => {
      assert.equal(await page.title(), markup);
      for (const part of ["#title", "#description", "#how-to-play"]) await sees(part, markup);
      assert.equal(await page.locator("img[src=x], #description b, #moves button").count(), 0);
    });

    testPage("a link opens in its own page alone, and a damaged one gets a message", pages.marked, async () => {
      await page.selectOption("#side", "link");
      await page.click('#play [data-place="b2"]');
      await page.click("#send-link");
      await page.locator("#sharing").waitFor();
      const link = await page.inputValue("#link");
      await page.goto(pages.microchess + new URL(link).hash);
      await sees("#notice", "this page plays only “microchess”");
      await page.goto(link.slice(0, -5));
      await sees("#notice", "This link is damaged");
      await page.evaluate((link) => void (location.href = link), link);
      await sees("#status", "Black to place");
    });

    testPage("a trained player finds the move that it does natively", pages.trained, async () => {
      const { start, givenPlayer, players } = await ask("catalogue", {});
      const request = { ...start, variant: { name: start.variant }, player: givenPlayer };
      const found = await ask("think", { ...request, strength: players[0].strengths.indexOf("6 plies") });
      const native = natively(["analyse", "-v", `${trained}game.json`, "-p", `${trained}mine.json`, "--depth", "6"]);
      assert.equal(found.nodes, native.nodes);
    });

    testPage("a long search is given up, and the page goes on", pages.studio, async () => {
      await page.selectOption("#strength", "30 s a move");
      await clickAMove(0);
      await sees("#analysis", /depth ([4-9]|\d\d)/);
      await page.click("#move-now");
      await sees("#status", "White to move");
      await page.click("#analyse");
      await page.locator("#lines button:enabled").nth(2).waitFor();
      await page.click("#analyse");
    });

    testPage("the studio has every game, the editor and the workbench", pages.studio, async () => {
      const { variants } = await ask("catalogue", {});
      assert.ok(variants.length > 160);
      for (const { name } of variants) {
        const variant = { name };
        const fen = await ask("setup", { variant, setup: (await ask("variant", { variant })).setups[0] });
        const { move } = await ask("think", { variant, fen, moves: [], player: "boardwright", strength: 0 });
        assert.equal((await ask("game", { variant, fen, moves: [move.uci] })).san.length, 1, name);
      }
      await page.click("#show-editor");
      await page.locator("#editor .square").first().waitFor();
      await page.click("#show-workbench");
      await sees("#findings", "No mistakes");
      const { complete } = await ask("balance", { variant: { name: "tictactoe" }, games: 20 });
      assert.ok(complete);
      const pgn = Buffer.from('\ufeff[White "Ľubo"]', "utf16le");
      const decoding = `import("boardwright/server.js").then(({ decode }) => decode(new Uint8Array([${[...pgn]}])))`;
      assert.equal(await page.evaluate(decoding), '[White "Ľubo"]\n');
    });

    testPage("bench counts the native program's nodes", pages.studio, async () => {
      assert.equal((await ask("bench", {})).nodes, natively(["bench"]).nodes);
    });
  });
}
