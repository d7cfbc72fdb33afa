// Analysis, clocks, games by link and small phones.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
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
  load,
  openWithStorage,
  page,
  pliesAre,
  sees,
  server,
  stands,
  testPage,
} from "./browser.js";
import { publish } from "./support.js";

const movesShown = () => page.locator("#moves button").allTextContents();
/** @param {string} name */
const stored = (name) => readFileSync(new URL(`../../data/stored/${name}`, import.meta.url), "utf8");

async function movetext() {
  await button("FEN / PGN").click();
  const { text } = await downloaded("Download");
  await button("Close").click();
  return text.split("\n\n")[1].replaceAll("\n", " ");
}

testPage("an analysis has lines and variations, outlives a reload, and leaves the game as it was", async () => {
  await dragMoves("e2e4 e7e5");
  await button("Analyse").click();
  await page.locator("#lines button:enabled").nth(2).waitFor();
  await page.locator("#lines button").nth(1).click();
  await pliesAre(3);
  await page.selectOption("#line-count", "0");
  await button("Delete from here").click();
  await pliesAre(2);
  assert.ok(await button("Delete from here").isDisabled());

  await button("Previous position").click();
  await stands("e7", "p");
  await dragMoves("c7c5 g1f3");
  await sees("#moves .variation", "1…c52.Nf3");
  assert.equal(await movetext(), "1. e4 e5 (1... c5 2. Nf3) *");
  await button("Make main").click();
  await sees("#moves .variation", "1…e5");
  await page.locator("#moves").getByText("c5").click();
  await stands("g1", "N");
  await button("Delete from here").click();
  await pliesAre(2);
  await button("Undo").click();
  await pliesAre(4);
  await page.keyboard.press("ArrowUp");
  await stands("e5", "p");

  await page.reload();
  await pliesAre(2);
  assert.deepEqual(await movesShown(), ["e4", "e5"]);
  await button("Analyse").click();
  await page.locator("#moves").getByText("Nf3").click();
  await stands("f3", "N");
  await button("Play from here").click();
  await pliesAre(3);
  assert.deepEqual(await movesShown(), ["e4", "c5", "Nf3"]);
  await sees("#game-list", "chess, 2 plies");
});

testPage("the variations of a loaded game can be gone through", async () => {
  await load("pgn", "1. e4 (1. d4 {closed} d5) 1... e5 *");
  await button("Analyse").click();
  await page.locator("#moves").getByText("d5").click();
  await stands("d5", "p");
  assert.equal(await movetext(), "1. e4 (1. d4 {closed} 1... d5) 1... e5 *");
});

testPage("clocks run, pause and end the game", async () => {
  // A tab of its own, since time cannot be given back to a page.
  await page.selectOption("#clock", "180+2");
  await sees("#white-clock", "3:00");
  const tab = await context.newPage();
  await tab.goto(server.url.href);
  await tab.evaluate(() => {
    let now = 0;
    const wait = window.setTimeout;
    performance.now = () => now;
    Object.assign(window, {
      pass: (/** @type {number} */ seconds) => (now += 1000 * seconds),
      setTimeout: (/** @type {() => void} */ action, /** @type {number} */ delay) => wait(action, Math.min(delay, 20)),
    });
  });
  const pass = (/** @type {number} */ seconds) => tab.evaluate(`pass(${seconds})`);
  const shows = (/** @type {string} */ id, /** @type {string} */ text) => tab.locator(id).getByText(text).waitFor();
  const type = (/** @type {string} */ move) => tab.fill("#typed", move).then(() => tab.keyboard.press("Enter"));

  await shows("#white-clock", "3:00");
  await pass(50);
  await type("e4");
  await shows("#white-clock", "3:02");
  await pass(30);
  await shows("#black-clock", "2:30");
  await tab.click("#pause");
  await pass(500);
  await type("e5");
  await shows("#black-clock", "2:32");
  await pass(183);
  await shows("#status", "0–1, Black wins: time ran out");
  await tab.reload();
  await shows("#status", "0–1, Black wins: time ran out");
  await tab.click("#undo");
  await shows("#status", "Black to move");
  await tab.close();
});

testPage("a game with clocks and variations, as it was stored, opens whole", async () => {
  await openWithStorage(JSON.parse(stored("browser-2/study_storage.json")));
  await sees("#status", "0–1, Black wins: time ran out");
  await sees("#black-clock", "2:32");
  await button("Analyse").click();
  await sees("#moves .variation", "1…c52.Nf3");
});

testPage("a game goes to and fro by link, and leaves one entry in the list", async () => {
  await chooseVariant("microchess");
  await page.selectOption("#side", "link");
  for (const [ply, move] of ["b2b3", "e5e4", "c1b2"].entries()) {
    await dragMoves(move);
    await sees("#status", "your friend’s move");
    assert.equal(await page.locator("#play .movable").count(), 0);
    await button("Send the link").click();
    await page.locator("#sharing").waitFor();
    const link = await page.inputValue("#link");
    if (ply === 0) {
      await page.fill("#received-link", `> <${link.slice(0, 60)}\r\n> ${link.slice(60)}>.`);
      await button("Open the link").click();
    } else {
      await page.goto("about:blank");
      await page.goto(link);
    }
    await sees("#status", `${ply % 2 === 0 ? "Black" : "White"} to move`);
    assert.equal(page.url(), server.url.href);
  }
  await page.reload();
  await pliesAre(3);
  assert.equal(await page.locator("#game-list option").count(), 2, "one for each friend");
});

testPage("links of version 1 open", async () => {
  const [microchess, written] = stored("link-1/links.txt").trim().split("\n");
  await page.goto(server.url + new URL(microchess).hash);
  await pliesAre(3);
  assert.deepEqual(await movesShown(), ["b3", "e4", "Bb2"]);
  assert.ok(await page.locator("#notice").isHidden());
  await page.goto(server.url + new URL(written).hash);
  await sees("#variant option:checked", "noughts (workbench)");
  assert.deepEqual(await movesShown(), ["b2"]);
});

testPage("a damaged link gets a clear message, and the game stays", async () => {
  await dragMoves("e2e4");
  const { hash } = new URL(stored("link-1/links.txt").split("\n")[0]);
  const linkOf = (/** @type {unknown} */ game) => `#game=1.${deflateSync(JSON.stringify(game)).toString("base64url")}`;
  const chess = { name: "chess", rules: "", fen: "4k3/8/8/8/8/8/4P3/4K3 w", moves: [] };
  /** @type {[string, string][]} */
  const links = [
    [hash.slice(0, -9), "This link is damaged"],
    [hash.replace("game=1", "game=2"), "newer version"],
    ["#gam", "This link is damaged"],
    [linkOf({ ...chess, moves: ["e2e5"] }), "cannot be opened"],
    [linkOf({ ...chess, moves: [1] }), "This link is damaged"],
    [linkOf({ ...chess, name: "<img src=x>" }), "<img src=x>"],
    [linkOf(" ".repeat(1 << 21)), "limit"],
  ];
  for (const [link, message] of links) {
    await page.goto(server.url + link);
    await sees("#notice", message);
    await button("Dismiss").click();
  }
  assert.deepEqual(await movesShown(), ["e4"]);

  const misread = await page.evaluate(async (hash) => {
    const { readLink } = await import(`${location.origin}/links.js`);
    const read = (/** @type {string} */ link) =>
      readLink(link).then(JSON.stringify, (/** @type {Error} */ error) => error.message);
    const sound = await read(hash);
    const changed = [...hash].flatMap((_, at) => [hash.slice(0, at), `${hash.slice(0, at)}A${hash.slice(at + 1)}`]);
    return (await Promise.all(changed.map(read))).filter((text) => text !== sound && !text.startsWith("This "));
  }, hash);
  assert.deepEqual(misread, []);
});

testPage("on a small phone, the board and its controls are on the first screen", async () => {
  await page.selectOption("#clock", "300+0");
  for (const variant of ["microchess", "shogi"]) {
    await chooseVariant(variant);
    for (const [width, height] of [
      [320, 568],
      [568, 320],
    ]) {
      await page.setViewportSize({ width, height });
      await page.evaluate(() => scrollTo(0, 0));
      for (const part of ["#play .table", "#status", "#clocks", "#game-buttons"]) {
        const box = await page.locator(part).boundingBox();
        assert.ok(
          box && box.x >= 0 && box.x + box.width <= width && box.y + box.height <= height,
          `${part} at ${width}`,
        );
      }
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    }
  }
});

testPage("stones are placed, and not dropped", async () => {
  await chooseVariant("othello");
  await sees("#status", "White to place a stone");
  await at("f4").click();
  await pliesAre(1);
  assert.deepEqual(await movesShown(), ["f4"]);
  await chooseVariant("breakthrough");
  await drag("a2", "b3");
  await sees("#moves", "a2-b3");
});

testPage("a published page finds all its scripts in itself, and says so if its engine is damaged", async () => {
  await page.goto(publish(folder, "studio.html", [], { withStandIn: true }));
  await sees("#notice", "The engine in this page cannot start");
  assert.equal(
    await page.evaluate(`import("boardwright/studio.js").then((found) => typeof found.startStudio)`),
    "function",
  );
  assert.deepEqual(faults, []);
});
