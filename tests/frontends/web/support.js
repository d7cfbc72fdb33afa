/// <reference types="node" />
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { chromium, firefox } from "playwright-core";

export const program = process.env.BOARDWRIGHT_PROGRAM ?? "build/boardwright";

/** A folder that is removed when the tests end. */
export function scratch() {
  const path = mkdtempSync(join(tmpdir(), "boardwright-"));
  process.on("exit", () => rmSync(path, { recursive: true, force: true }));
  /** @type {(name: string, text: string | Buffer) => string} */
  const write = (name, text) => (writeFileSync(join(path, name), text), join(path, name));
  return { path, write };
}

/** Runs `boardwright serve`, on a free port unless one is given. @param {string[]} options */
export async function serve(options = [], folder = ".") {
  const port = options.includes("--port") ? [] : ["--port", "0"];
  const child = spawn(program, ["serve", "--json", ...port, ...options], {
    cwd: folder,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = once(child, "exit");
  const kill = () => child.kill();
  process.on("exit", kill);
  let output = "";
  for await (const chunk of child.stdout) if ((output += chunk).includes("}")) break;
  const url = new URL(JSON.parse(output).url);
  /** Gives the exit status. */
  const stop = async () => {
    process.off("exit", kill);
    child.kill("SIGINT");
    return (await ended)[0];
  };
  return { url, pid: child.pid, stop };
}

/**
 * Runs `boardwright publish`, and gives the page's address. A stand-in for the module needs no Emscripten.
 * @param {ReturnType<typeof scratch>} folder @param {string} name @param {string[]} options
 */
export function publish(folder, name, options, { withStandIn = false } = {}) {
  if (withStandIn) {
    const version = /\d+\.\d+\.\d+/.exec(execFileSync(program, ["--version"], { encoding: "utf8" }))?.[0];
    folder.write(`engine-${version}.js`, "var startEngine;");
    folder.write(`engine-${version}.wasm.gz`, gzipSync("no module"));
  }
  const path = join(folder.path, name);
  execFileSync(program, ["publish", "--out", path, ...options, ...(withStandIn ? ["--module", folder.path] : [])]);
  return pathToFileURL(path).href;
}

/** @param {string[]} names */
function findOnPath(names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = folders.flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
  if (!found) throw new Error(`this test needs ${names[0]} on PATH`);
  return found;
}

export const findChromium = () => findOnPath(["chromium", "chromium-browser", "google-chrome"]);

/** Each starts the system's own browser. */
export const browsers = {
  chromium: () => chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] }),
  firefox: () => firefox.launch({ channel: "moz-firefox", executablePath: findOnPath(["firefox", "firefox-esr"]) }),
};
