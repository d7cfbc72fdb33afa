// What workers.js, worker.js and the module (../../worker) have in common.
declare namespace Worker {
  interface Start {
    code: WebAssembly.Module;
    files: [path: string, bytes: Uint8Array][];
    launch: object;
  }

  interface Request {
    route: string;
    body: ArrayBuffer;
  }

  interface Engine {
    FS: { mkdir(path: string): void; writeFile(path: string, bytes: Uint8Array, options: object): void };
    HEAPU8: Uint8Array;
    ccall(name: string, result: string | null, types: string[], values: unknown[]): number;
    _malloc(bytes: number): number;
    _free(start: number): void;
    /** Takes each line that the module answers. */
    send(line: string): void;
  }
}

declare function startEngine(options: {
  instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): object;
}): Promise<Worker.Engine>;
