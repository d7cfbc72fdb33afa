// The engine of a published page: workers that answer what the server would.

/** @param {string} base64 */
export function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; ++index) bytes[index] = text.charCodeAt(index);
  return bytes;
}

async function compileEngine() {
  if (!window.WebAssembly || !window.DecompressionStream)
    throw new Error("This page needs a browser of 2023 or later, with WebAssembly turned on.");
  try {
    const packed = new Blob([bytesOf(document.getElementById("engine-code")?.textContent ?? "")]);
    const code = await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
    return await WebAssembly.compile(code);
  } catch (cause) {
    throw new Error("The engine in this page cannot start. The file may be damaged; ask for another copy.", { cause });
  }
}

/** It works on one request at a time. */
class EngineWorker {
  #worker;
  isAlive = true;

  /** @param {string} script @param {Worker.Start} start */
  constructor(script, start) {
    this.#worker = new Worker(script);
    this.#worker.postMessage(start);
  }

  /**
   * Gives the last line. A search cannot be told to stop, so aborting `signal` ends the worker.
   * @param {Worker.Request} request @param {(progress: any) => void} [onProgress] @param {AbortSignal} [signal]
   * @returns {Promise<Api.LastLine>}
   */
  ask(request, onProgress, signal) {
    const done = new AbortController();
    const answer = new Promise((resolve, reject) => {
      const end = (/** @type {unknown} */ reason) => {
        this.#worker.terminate();
        this.#worker.onmessage = null;
        this.isAlive = false;
        reject(reason);
      };
      signal?.addEventListener("abort", () => end(signal.reason), { signal: done.signal });
      this.#worker.onerror = ({ message }) => end(new Error(`the engine failed: ${message ?? "it could not start"}`));
      this.#worker.onmessage = ({ data }) => {
        const line = JSON.parse(data);
        if ("progress" in line) onProgress?.(line.progress);
        else resolve(line);
      };
      this.#worker.postMessage(request);
    });
    return answer.finally(() => done.abort());
  }
}

/** One worker answers the short questions in turn. Work that reports its progress gets a worker to itself. */
export class Workers {
  /** @type {Promise<() => EngineWorker>} */
  #maker;
  /** @type {EngineWorker | null} */
  #clerk = null;
  /** @type {Promise<unknown>} */
  #clerkIsFree = Promise.resolve();
  /** @type {EngineWorker[]} */
  #idle = [];

  /** @param {Api.Publication} publication */
  constructor({ worker, files, launch }) {
    this.#maker = compileEngine().then((code) => {
      const script = URL.createObjectURL(new Blob([worker], { type: "text/javascript" }));
      /** @type {Worker.Start} */
      const start = { code, launch, files: Object.entries(files).map(([path, text]) => [path, bytesOf(text)]) };
      return () => new EngineWorker(script, start);
    });
  }

  /** @param {string} route @param {Blob} body @param {Api.Options<any>} options */
  async ask(route, body, { signal, onProgress }) {
    if (!onProgress) {
      const answer = this.#clerkIsFree.then(() => this.#askClerk(route, body, signal));
      this.#clerkIsFree = answer.catch(() => {});
      return answer;
    }
    const [makeWorker, bytes] = await Promise.all([this.#maker, body.arrayBuffer()]);
    signal?.throwIfAborted();
    const worker = this.#idle.pop() ?? makeWorker();
    const line = await worker.ask({ route, body: bytes }, onProgress, signal);
    if (worker.isAlive) this.#idle.push(worker);
    return line;
  }

  /** @param {string} route @param {Blob} body @param {AbortSignal} [signal] */
  async #askClerk(route, body, signal) {
    const [makeWorker, bytes] = await Promise.all([this.#maker, body.arrayBuffer()]);
    signal?.throwIfAborted();
    if (!this.#clerk?.isAlive) this.#clerk = makeWorker();
    return this.#clerk.ask({ route, body: bytes });
  }
}
