// The worker of a published page. `publish` puts the module's own script, which defines startEngine, in front of this.
// The first message has the module; each later one is a request, and is answered in the server's lines of JSON.
/* global startEngine */

/** @param {Worker.Start} start */
async function openEngine({ code, files, launch }) {
  const engine = await startEngine({
    instantiateWasm(imports, done) {
      WebAssembly.instantiate(code, imports).then(done, giveUp);
      return {};
    },
  });
  engine.FS.mkdir("weights");
  for (const [path, bytes] of files) engine.FS.writeFile(path, bytes, { canOwn: true });
  let refusal = "";
  engine.send = (line) => (refusal = line);
  const api = engine.ccall("boardwright_open", "number", ["string"], [JSON.stringify(launch)]);
  engine.send = (line) => postMessage(line);

  return (/** @type {Worker.Request} */ { route, body }) => {
    if (api === 0) return postMessage(refusal);
    if (route === "bench") return engine.ccall("boardwright_bench", null, [], []);
    const start = engine._malloc(body.byteLength);
    engine.HEAPU8.set(new Uint8Array(body), start);
    const types = ["number", "string", "number", "number"];
    engine.ccall("boardwright_answer", null, types, [api, route, start, body.byteLength]);
    engine._free(start);
  };
}

/** The page hears of it as an error of the worker, and starts another. @param {unknown} error */
function giveUp(error) {
  reportError(error);
}

onmessage = ({ data: start }) => {
  const opened = openEngine(start);
  onmessage = ({ data: request }) => opened.then((answer) => answer(request)).catch(giveUp);
};
