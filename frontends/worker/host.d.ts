// What Emscripten has in scope for host.js.
declare function addToLibrary(functions: object): void;
declare function giveText(text: string, lengthAt: number): number;
declare function takeBytes(start: number, length: number): Uint8Array;
declare function UTF8ToString(start: number): string;
declare function _malloc(bytes: number): number;
declare const HEAPU8: Uint8Array;
declare const HEAPU32: Uint32Array;
declare const Module: Worker.Engine;
