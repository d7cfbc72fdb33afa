/// <reference types="node" />
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";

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

export function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = folders.flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
  if (!found) throw new Error("this test needs Chromium on PATH");
  return found;
}
