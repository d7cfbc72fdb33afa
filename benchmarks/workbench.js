// How long the workbench takes to open a file: from the choice of it until its text, board and rules are drawn.
// Usage: node benchmarks/workbench.js [LINES]. BOARDWRIGHT_PROGRAM names another build.
import { readFileSync } from "node:fs";
import { chromium } from "playwright-core";
import { findChromium, scratch, serve } from "../tests/frontends/web/support.js";

const lines = Number(process.argv[2] ?? 3000);
const rounds = 3;
const ticksPerSecond = 100;

/** A built-in variant with a value to a line, and as many setups as make it long enough. @param {string} name */
function longText(name) {
  const config = JSON.parse(readFileSync(new URL(`../configs/variants/${name}.json`, import.meta.url), "utf8"));
  const [fen] = config.setups;
  const text = () => JSON.stringify({ ...config, name: `long ${name}` }, null, 2);
  while (text().split("\n").length < lines) config.setups.push({ name: `setup ${config.setups.length}`, fen });
  return text();
}

const folder = scratch();
const server = await serve();
const browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu"] });
const system = await browser.newBrowserCDPSession();

/** Of all the browser's processes, and of the server. */
async function processorSeconds() {
  const { processInfo } = await system.send("SystemInfo.getProcessInfo");
  const [user, kernel] = readFileSync(`/proc/${server.pid}/stat`, "utf8").split(" ").slice(13, 15).map(Number);
  return [processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0), (user + kernel) / ticksPerSecond];
}

const page = await browser.newPage({ viewport: { width: 1200, height: 800 } });
page.setDefaultTimeout(600_000);
await page.goto(`${server.url}#workbench`);
console.log("| file | kB | browser's seconds | server's seconds | on the clock |\n|---|--:|--:|--:|--:|");
for (const name of ["chess", "chushogi"]) {
  const text = longText(name);
  const results = [];
  for (let round = 0; round < rounds; ++round) {
    await page.selectOption("#starter", "tictactoe");
    await page.locator("#preview-name").getByText("my-tictactoe").waitFor();
    await page.locator("#findings").getByText("In 20 random games").waitFor();
    const [picker] = await Promise.all([page.waitForEvent("filechooser"), page.click("#open-variant")]);
    const [before, start] = [await processorSeconds(), performance.now()];
    await picker.setFiles(folder.write("long.json", text));
    await page.waitForFunction(() => document.getElementById("preview-name")?.textContent?.startsWith("long"));
    await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn))));
    const clock = (performance.now() - start) / 1000;
    results.push([...(await processorSeconds()).map((seconds, index) => seconds - before[index]), clock]);
  }
  const median = results.sort((one, other) => one[0] + one[1] - other[0] - other[1])[rounds >> 1];
  const figures = [Math.round(text.length / 1000), ...median.map((seconds) => seconds.toFixed(2))];
  console.log(`| ${name}, ${text.split("\n").length} lines | ${figures.join(" | ")} |`);
}
await browser.close();
await server.stop();
