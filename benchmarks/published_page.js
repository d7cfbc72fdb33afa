// Usage: node benchmarks/published_page.js [chromium] [firefox]
// A published MicroChess page's size and time to start, and `bench` in WebAssembly beside the native program's.
// It needs scripts/build, scripts/build-module and `npm ci`. Speeds go by CPU time, so other work hardly moves them.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { browsers, program, publish, scratch } from "../tests/frontends/web/support.js";

const loads = 5;

/** From Linux's /proc: a process's parent, its own CPU seconds, and those of its ended children. @param {string} pid */
function statusOf(pid) {
  try {
    const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").at(-1)?.split(" ") ?? [];
    const [user, system, endedUser, endedSystem] = fields.slice(11, 15).map((ticks) => Number(ticks) / 100);
    return { pid, parent: fields[1], own: user + system, ended: endedUser + endedSystem };
  } catch {
    return { pid, parent: "", own: 0, ended: 0 };
  }
}

/** Of all that this script has started. */
function cpuSeconds() {
  const all = readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name))
    .map(statusOf);
  const family = all.filter(({ pid }) => pid === String(process.pid));
  for (const { pid } of family) family.push(...all.filter(({ parent }) => parent === pid));
  return family.reduce((sum, { own, ended }) => sum + own + ended, -family[0].own);
}

/** @template T @param {() => T | Promise<T>} work */
async function timed(work) {
  const before = cpuSeconds();
  return { result: await work(), cpu: cpuSeconds() - before };
}

/** @param {number[]} values */
const median = (values) => [...values].sort((one, other) => one - other)[values.length >> 1];

/** From the start of loading until a man can be moved. @param {import("playwright-core").Page} page @param {string} url */
async function timeToStart(page, url) {
  await page.goto("about:blank");
  return timed(async () => {
    await page.goto(url);
    const ready = await page.waitForFunction(
      () => document.querySelector("#play:not([hidden]) .movable") && performance.now(),
    );
    return Number(await ready.jsonValue()) / 1000;
  });
}

const folder = scratch();
const game = publish(folder, "microchess.html", ["-v", "microchess"]);
const studio = publish(folder, "studio.html", []);
const megabytes = (/** @type {string} */ url) => (statSync(new URL(url)).size / 1e6).toFixed(2);
console.log(`MicroChess takes ${megabytes(game)} MB, and the studio ${megabytes(studio)} MB.\n`);
console.log(
  "| browser | first start | later starts | their CPU time | `bench` nodes | native nodes | of native speed |",
);
console.log("|---|--:|--:|--:|--:|--:|--:|");

for (const [name, launch] of Object.entries(browsers)) {
  if (process.argv.length > 2 && !process.argv.includes(name)) continue;
  const browser = await launch();
  const page = await browser.newPage();
  page.setDefaultTimeout(600_000);
  // The browser's own start-up is to be over.
  while ((await timed(() => new Promise((done) => setTimeout(done, 2000)))).cpu > 0.1);
  const starts = [];
  for (let load = 0; load <= loads; ++load) starts.push(await timeToStart(page, game));
  const [first, ...later] = starts;

  await page.goto(studio);
  await page.locator("#play .movable").first().waitFor();
  const inPage = await timed(() =>
    page.evaluate('import("boardwright/server.js").then(({ ask }) => ask("bench", {}))'),
  );
  await browser.close();
  const native = await timed(() => JSON.parse(execFileSync(program, ["bench", "--json"], { encoding: "utf8" })));

  const seconds = [first.result, median(later.map(({ result }) => result)), median(later.map(({ cpu }) => cpu))];
  const share = inPage.result.nodes / inPage.cpu / (native.result.nodes / native.cpu);
  const cells = [...seconds.map((time) => `${time.toFixed(2)} s`), inPage.result.nodes, native.result.nodes];
  console.log(`| ${name} ${browser.version()} | ${cells.join(" | ")} | ${Math.round(100 * share)}% |`);
}
