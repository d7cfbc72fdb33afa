// The page holds no rules: it asks the server, or the workers that a published page has in its place.
import { tell } from "./notices.js";
import { publication } from "./publication.js";
import { Workers } from "./workers.js";

const maxRequestBytes = 1 << 20;
const pauseBetweenCalls = 1000;

/** @param {Api.Problem} problem */
export const problemText = ({ line, path, message }) =>
  [line > 0 ? `Line ${line}` : "", path, message].filter((part) => part !== "").join(": ");

/** The server found fault with what it was sent. */
export class Refusal extends Error {
  /** @param {Api.Problem[]} problems */
  constructor(problems) {
    super(problems.map(problemText).join("\n"));
    this.problems = problems;
  }
}

export class Unreachable extends Error {
  message = "The server does not answer. Is “boardwright serve” still running?";
}

/** Has a notice up while the server is away, and calls it until it is "back". */
class Connection extends EventTarget {
  #lost = false;

  lose() {
    const error = new Unreachable();
    tell(error.message, "server");
    if (!this.#lost) this.#callAgain();
    this.#lost = true;
    return error;
  }

  confirm() {
    if (!this.#lost) return;
    this.#lost = false;
    tell("", "server");
    this.dispatchEvent(new Event("back"));
  }

  async #callAgain() {
    do {
      await new Promise((done) => setTimeout(done, pauseBetweenCalls));
      await fetch("icon.svg").then(
        () => this.confirm(),
        () => {},
      );
    } while (this.#lost);
  }
}

export const connection = new Connection();
const workers = publication && new Workers(publication);

/** @param {string} message */
const refusal = (message) => new Refusal([{ line: 0, path: "", message }]);

/** @param {Response} response */
async function* linesOf(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    yield* lines.filter((line) => line !== "");
  }
}

/**
 * Aborting `signal` also stops the server's work.
 * @template {keyof Api.Routes} Name
 * @param {Name} route
 * @param {Api.Routes[Name]["request"]} request
 * @param {Api.Options<Api.Routes[Name]["progress"]>} options
 * @returns {Promise<Api.Routes[Name]["answer"]>}
 */
export const ask = (route, request, options = {}) =>
  send(route, new Blob([JSON.stringify(request)], { type: "application/json" }), options);

/** The text of a file, read as the program reads any. @param {File} file @returns {Promise<string>} */
export const decode = (file) => send("decode", new Blob([file], { type: "application/octet-stream" }), {});

/** @param {string} route @param {Blob} body @param {Api.Options<any>} options */
async function send(route, body, options) {
  if (body.size > maxRequestBytes) throw refusal(`this is larger than the limit of ${maxRequestBytes} bytes`);
  const last = await (workers ? workers.ask(route, body, options) : post(route, body, options));
  options.signal?.throwIfAborted();
  if (last.problems) throw new Refusal(last.problems);
  return last.answer;
}

/** @param {string} route @param {Blob} body @param {Api.Options<any>} options @returns {Promise<Api.LastLine>} */
async function post(route, body, { signal, onProgress }) {
  let last;
  try {
    const response = await fetch(`internal/${route}`, { method: "POST", body, signal });
    if (!response.ok) throw new Error(await response.text());
    for await (const line of linesOf(response)) {
      signal?.throwIfAborted();
      last = JSON.parse(line);
      if ("progress" in last) onProgress?.(last.progress);
    }
  } catch (error) {
    // A TypeError is how fetch tells of a lost connection.
    if (!(error instanceof TypeError)) throw error;
  }
  signal?.throwIfAborted();
  if (!last || "progress" in last) throw connection.lose();
  connection.confirm();
  return last;
}

/** A series of requests of which only the newest matters. */
export class Latest {
  #controller = new AbortController();

  /** Gives up the one before. */
  next() {
    this.cancel();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }

  cancel() {
    this.#controller.abort();
  }
}

/** Runs tasks one after another, so that each starts from what the one before left. */
export class Queue {
  /** @type {Promise<unknown>} */
  #tail = Promise.resolve();

  /** @template T @param {() => Promise<T>} task */
  add(task) {
    const done = this.#tail.then(task);
    this.#tail = done.catch(() => {});
    return done;
  }
}
