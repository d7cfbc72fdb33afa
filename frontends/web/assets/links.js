// A game in an address: "#game=1." and then JSON, in zlib's format and in base64url. The checksum of zlib tells a link
// that was cut short or changed on its way.
import { bytesOf } from "./workers.js";

const formatVersion = 1;
const maxLinkBytes = 1 << 20;
const damaged = "This link is damaged: some of it is missing or changed. Ask for it again, and copy all of it.";

/** @typedef {Api.GameRecord & {name: string, rules: string}} LinkedGame `rules` is the variant's identity. */

/** @param {LinkedGame} game */
export async function linkTo({ name, rules, variant, fen, moves }) {
  const text = "text" in variant ? variant.text : undefined;
  const json = JSON.stringify({ name: "name" in variant ? variant.name : name, rules, text, fen, moves });
  const packed = new Blob([json]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const digits = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const code = digits.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(`#game=${formatVersion}.${code}`, location.href).href;
}

/** Null if it would be too long. @param {string} code */
async function unpack(code) {
  const packed = new Blob([bytesOf(code.replaceAll("-", "+").replaceAll("_", "/"))]).stream();
  const reader = packed.pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks = [];
  for (let size = 0, chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    if ((size += chunk.value.length) > maxLinkBytes) return reader.cancel().then(() => null);
    chunks.push(chunk.value);
  }
  return JSON.parse(await new Blob(chunks).text());
}

/**
 * A link may have been wrapped over several lines, quoted in a reply, or put in brackets.
 * @param {string} link
 * @returns {Promise<LinkedGame>}
 */
export async function readLink(link) {
  const unwrapped = link.replace(/\s*\n[>\s]*/g, "").replace(/%20|%0D|%0A/gi, "");
  const [, version, code] = /(?:#|%23)game(?:=|%3D)(\d{1,9})\.([\w-]*)/i.exec(unwrapped) ?? [];
  if (!version) throw new Error(/#./.test(link) ? damaged : "This is not a link to a game. Copy all of it.");
  if (Number(version) !== formatVersion)
    throw new Error("This link is of a newer version of Boardwright than the page, or it is damaged.");
  const found = await unpack(code).catch(() => undefined);
  if (found === null) throw new Error(`This link holds more than the limit of ${maxLinkBytes} bytes.`);
  const { name, rules, text, fen, moves } = found ?? {};
  const isText = (/** @type {unknown} */ value) => typeof value === "string";
  if (!Array.isArray(moves) || ![name, rules, text ?? "", fen, ...moves].every(isText)) throw new Error(damaged);
  return { name, rules, variant: text ? { text } : { name }, fen, moves };
}
