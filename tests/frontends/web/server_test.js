// The server as any program on this machine meets it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync } from "node:fs";
import { request } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { program, scratch, serve } from "./support.js";

const chess = {
  variant: { name: "chess" },
  fen: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
  moves: [],
};

/**
 * Gives the response once its headers have come.
 * @param {URL} url
 * @param {string} path
 * @param {{method?: string, headers?: Record<string, string>, body?: string}} options
 * @returns {Promise<import("node:http").IncomingMessage>}
 */
async function open(url, path, { method = "POST", headers = {}, body = "{}" } = {}) {
  const sent = request(url, { path, method, headers: { "Content-Type": "application/json", ...headers } });
  sent.end(method === "POST" ? body : undefined);
  return (await once(sent, "response"))[0];
}

/** @param {Parameters<typeof open>} what */
const statusOf = async (...what) => (await open(...what)).resume().statusCode;

/** @param {import("node:http").IncomingMessage} response */
async function lastLine(response) {
  let text = "";
  for await (const chunk of response.setEncoding("utf8")) text += chunk;
  return JSON.parse(text.trim().split("\n").at(-1) ?? "");
}

/** @type {(url: URL, route: string, body: object) => Promise<any>} */
const call = async (url, route, body) =>
  lastLine(await open(url, `/internal/${route}`, { body: JSON.stringify(body) }));

/** @param {string} name @param {(server: Awaited<ReturnType<typeof serve>>) => Promise<void>} check */
function testServer(name, check, options = /** @type {string[]} */ ([]), folder = ".") {
  test(name, async () => {
    const server = await serve(options, folder);
    try {
      await check(server);
    } finally {
      await server.stop();
    }
  });
}

testServer("it listens on loopback alone, and does not share its port", async ({ url, pid }) => {
  const port = Number(url.port).toString(16).toUpperCase().padStart(4, "0");
  const listeners = readFileSync(`/proc/${pid}/net/tcp`, "utf8").match(new RegExp(`\\w+:${port} 0+:0000 0A`, "g"));
  assert.deepEqual(listeners, [`0100007F:${port} 00000000:0000 0A`]);
  const second = spawnSync(program, ["serve", "--port", url.port], { encoding: "utf8", timeout: 60_000 });
  assert.equal(second.status, 1);
  assert.match(second.stderr, /cannot listen on port \d+: .*; --port chooses another/);
});

testServer("it answers only to its own name and its own page", async ({ url }) => {
  const route = "/internal/catalogue";
  assert.equal(await statusOf(url, route, { headers: { Origin: url.origin } }), 200);
  assert.equal(await statusOf(url, route, { headers: { Host: "localhost:9", Origin: "http://localhost:9" } }), 200);
  for (const Host of ["example.test", `localhost.example.test:${url.port}`, "127.0.0.1:80@example.test"]) {
    assert.equal(await statusOf(url, "/", { method: "GET", headers: { Host } }), 403, Host);
    assert.equal(await statusOf(url, route, { headers: { Host, Origin: `http://${Host}` } }), 403, Host);
  }
  for (const Origin of ["http://example.test", "null", "http://127.0.0.1:1"]) {
    assert.equal(await statusOf(url, route, { headers: { Origin } }), 403, Origin);
  }
  assert.equal(await statusOf(url, route, { headers: { "Content-Type": "text/plain" } }), 415);
  assert.equal(await statusOf(url, route, { method: "OPTIONS" }), 405);
});

testServer("the body of a refused request is not taken for another request", async ({ url }) => {
  const inner = `GET / HTTP/1.1\r\nHost: ${url.host}\r\n\r\n`;
  const socket = connect(Number(url.port), url.hostname).on("error", () => {});
  let heard = "";
  socket.on("data", (chunk) => {
    if (heard === "") socket.write(inner);
    heard += chunk;
  });
  socket.write(`POST / HTTP/1.1\r\nHost: ${url.host}\r\nOrigin: null\r\nContent-Length: ${inner.length}\r\n\r\n`);
  await new Promise((resolve) => socket.on("close", resolve));
  assert.deepEqual(heard.match(/HTTP\/1.1 \d+/g), ["HTTP/1.1 403"]);
});

testServer("a request's size is judged before it is read", async ({ url }) => {
  /** @param {Record<string, string>} headers */
  const statusWith = (headers) => statusOf(url, "/internal/check", { headers, body: "" });
  assert.equal(await statusWith({ "Content-Length": `${2 ** 20 + 1}` }), 413);
  assert.equal(await statusWith({ "Transfer-Encoding": "chunked" }), 411);
  assert.equal(await statusWith({ "Content-Encoding": "gzip" }), 411);
});

testServer("only the embedded files are served", async ({ url }) => {
  const page = (await open(url, "/", { method: "GET" })).resume();
  assert.match(String(page.headers["content-security-policy"]), /default-src 'self'/);
  for (const path of ["/README.md", "/../README.md", "/%2e%2e/README.md", "/lab/report/assets/../page.cpp"]) {
    assert.equal(await statusOf(url, path, { method: "GET" }), 404, path);
  }
});

/** @param {URL} url */
async function startLongSearch(url) {
  const { players } = (await call(url, "catalogue", {})).answer;
  const { strengths } = players.find((/** @type {any} */ player) => player.name === "boardwright");
  const strength = strengths.indexOf("30 s a move");
  assert.notEqual(strength, -1);
  return open(url, "/internal/think", { body: JSON.stringify({ ...chess, player: "boardwright", strength }) });
}

testServer("it answers during a search, and Ctrl-C ends both", async ({ url, stop }) => {
  const search = await startLongSearch(url);
  assert.equal((await call(url, "game", chess)).answer.position.legal.length, 20);
  assert.equal(search.complete, false);
  const [status, { answer }] = await Promise.all([stop(), lastLine(search)]);
  assert.equal(status, 130);
  assert.ok(answer.line.length > 0);
});

testServer("a search ends when its caller leaves", async ({ url, pid }) => {
  // Its user and system time.
  const cpuTime = () => readFileSync(`/proc/${pid}/stat`, "utf8").split(" ").slice(13, 15).join();
  const isBusy = async () => {
    const before = cpuTime();
    await setTimeout(300);
    return cpuTime() !== before;
  };
  const search = await startLongSearch(url);
  await once(search, "data");
  assert.ok(await isBusy());
  search.destroy();
  // Left alone, it would take 30 seconds.
  for (let waits = 0; await isBusy(); ++waits) assert.ok(waits < 50);
});

const folder = scratch();
const starts = join(folder.path, "starts");
// It plays one move, and crashes at the second.
const script = `echo started >> starts
while read -r word rest; do case $word in
  uci) echo uciok ;; isready) echo readyok ;; quit) exit ;;
  go) [ -z "$moved" ] || exit 1; moved=yes; echo bestmove a2a3 ;;
esac; done`;
const engine = folder.write(
  "engine.json",
  JSON.stringify({ name: "mock", command: ["sh", folder.write("mock.sh", script)] }),
);

testServer(
  "an engine of the command line is started once, and never by a request",
  async ({ url }) => {
    rmSync(engine);
    const think = (/** @type {object} */ game) => call(url, "think", { ...game, player: "mock", strength: 0 });
    assert.equal((await think({ ...chess, moves: ["e2e4", "0000"] })).answer.move.uci, "a2a3");
    const other = await think({ ...chess, variant: { name: "atomic" } });
    assert.match(other.problems[0].message, /started for chess/);
    for (let again = 0; again < 2; ++again) {
      assert.match((await think(chess)).problems[0].message, /once the server is restarted/);
    }
    assert.equal(readFileSync(starts, "utf8"), "started\n");
  },
  ["--player", engine],
  folder.path,
);
