// What the module asks of the browser (host.hpp). Emscripten copies each function into the module's script by itself,
// so they share nothing but what they name in "__deps".
/* global addToLibrary, giveText, HEAPU8, HEAPU32, Module, takeBytes, UTF8ToString, _malloc */
addToLibrary({
  /** @param {number} start @param {number} length */
  $takeBytes: (start, length) => HEAPU8.subarray(start, start + length),

  $giveText__deps: ["malloc"],
  /** @param {string} text @param {number} lengthAt */
  $giveText: (text, lengthAt) => {
    const bytes = new TextEncoder().encode(text);
    const start = _malloc(bytes.length);
    HEAPU8.set(bytes, start);
    HEAPU32[lengthAt / 4] = bytes.length;
    return start;
  },

  host_send__deps: ["$takeBytes"],
  /** @param {number} line @param {number} length */
  host_send: (line, length) => Module.send(new TextDecoder().decode(takeBytes(line, length))),

  host_decode__deps: ["$giveText", "$takeBytes", "$UTF8ToString"],
  /** @param {number} bytes @param {number} length @param {number} encoding @param {number} lengthAt */
  host_decode: (bytes, length, encoding, lengthAt) =>
    giveText(new TextDecoder(UTF8ToString(encoding), { ignoreBOM: true }).decode(takeBytes(bytes, length)), lengthAt),

  host_fold_case__deps: ["$giveText", "$takeBytes"],
  /** @param {number} text @param {number} length @param {number} lengthAt */
  host_fold_case: (text, length, lengthAt) =>
    giveText(new TextDecoder().decode(takeBytes(text, length)).normalize("NFKC").toUpperCase().toLowerCase(), lengthAt),

  /** Scripts stand in for the East Asian width, which JavaScript does not tell. @param {number} code */
  host_columns: (code) => {
    const character = String.fromCodePoint(code);
    if (/[\p{Mn}\p{Me}\p{Cf}]/u.test(character)) return 0;
    return /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}\p{EPres}]/u.test(character) ? 2 : 1;
  },
});
