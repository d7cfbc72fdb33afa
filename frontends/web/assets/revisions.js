// Changes to a variant's config that touch more than one key.
import { folded, isObject, member } from "./json_text.js";

/**
 * A variant's text with all that it inherits, and its keys folded.
 * @typedef {Record<string, any>} Config
 * @typedef {(change: (config: Config) => void) => Promise<void>} Revise Makes the change in the text.
 */

/** It is made if it is not there. @param {Config} config @param {string} key @returns {Config} */
export function section(config, key) {
  if (!isObject(config[key])) config[key] = {};
  return config[key];
}

/** An undefined value leaves the key out. @param {Config} object @param {string} key @param {unknown} value */
export function put(object, key, value) {
  if (value === undefined) delete object[key];
  else Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
}

/** @param {Config} config @param {string} name @returns {Config | undefined} */
export const pieceIn = (config, name) => member(config.pieces, folded(name));

/** @param {Config} config @param {string} name */
function refuseIfTaken(config, name) {
  if (name === "") throw new Error("a piece needs a name");
  if (pieceIn(config, name)) throw new Error(`there is a piece called ${name} already`);
}

/** It gets a letter of its name, if one is free. @param {Config} config @param {string} name @param {Config} keys */
export function addPiece(config, name, keys) {
  refuseIfTaken(config, name);
  const pieces = section(config, "pieces");
  const taken = Object.values(pieces).map(({ letter }) => `${letter}`.toLowerCase());
  const alphabet = [..."abcdefghijklmnopqrstuvwxyz"];
  const own = [...name.toLowerCase().normalize("NFD")].filter((letter) => alphabet.includes(letter));
  const pairs = alphabet.flatMap((first) => alphabet.map((second) => first + second));
  const letter = [...own, ...alphabet, ...pairs].find((letter) => !taken.includes(letter));
  put(pieces, name, { letter, ...keys });
}

/**
 * Undefined if nothing is left of it.
 * @param {any} value Part of the rules. @param {string} old @param {string | undefined} name
 * @param {number} depth The names of rules and of their options, at 0 and 1, are no pieces.
 * @returns {unknown}
 */
function withPieceRenamed(value, old, name, depth) {
  if (typeof value === "string") return folded(value) === old ? name : value;
  if (!(value instanceof Object) || Object.keys(value).length === 0) return value;
  const entries = Object.entries(value)
    .map(([key, inner]) => [depth > 1 && key === old ? name : key, withPieceRenamed(inner, old, name, depth + 1)])
    .filter((entry) => !entry.includes(undefined));
  if (entries.length === 0) return undefined;
  return Array.isArray(value) ? entries.map(([, inner]) => inner) : Object.fromEntries(entries);
}

/** In the rules too. With no `name`, it is removed. @param {Config} config @param {string} oldName @param {string} [name] */
export function renamePiece(config, oldName, name) {
  const old = folded(oldName);
  const piece = pieceIn(config, old);
  if (!piece) return;
  delete config.pieces[old];
  if (name !== undefined) {
    refuseIfTaken(config, name);
    put(config.pieces, name, piece);
  }
  if (config.rules) config.rules = withPieceRenamed(config.rules, old, name, 0) ?? {};
}

/** @param {Config} config @returns {{name: string, fen: string}[]} */
export const setupsOf = ({ setups }) =>
  (Array.isArray(setups) ? setups : []).map((setup, index) => ({
    name: `${setup?.name ?? (index === 0 ? "main" : index + 1)}`,
    fen: `${(isObject(setup) ? setup.fen : setup) ?? ""}`,
  }));

/** @param {Config} config @param {number} index @param {string} fen */
export function putSetup(config, index, fen) {
  if (!Array.isArray(config.setups)) config.setups = [];
  if (isObject(config.setups[index])) config.setups[index].fen = fen;
  else config.setups[index] = fen;
}
