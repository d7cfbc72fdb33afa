// What the schema says may stand at a place in a variant's text.
import { knownPieces } from "./betza.js";
import { folded, member, unquoted } from "./json_text.js";

/**
 * @typedef {import("./code_box.js").Completion} Completion
 * @typedef {import("./json_text.js").Path} Path
 * @typedef {{pieces: string[], variants: Api.Catalogue["variants"]}} Names
 */

const someZones = [
  "last rank",
  "first rank",
  "centre",
  "own half",
  "enemy half",
  "board",
  "rank 2",
  "ranks 2-4",
].concat(["last 3 ranks", "files a-c", "not last rank", "d1-f3", "e4"]);

/** @param {Api.Schema} schema @returns {Api.Schema[]} */
const alternativesOf = (schema) => [schema, ...(schema.anyOf ?? []).flatMap(alternativesOf)];

/** @type {(schemas: Api.Schema[], type: string) => boolean} */
const allow = (schemas, type) => schemas.some((schema) => [schema.type].flat().includes(type));

/** @type {(schemas: Api.Schema[], title: string) => boolean} */
const areCalled = (schemas, title) => schemas.some((schema) => schema.title?.startsWith(title));

/** @param {Api.Schema[]} schemas */
const keysOf = (schemas) => new Map(schemas.flatMap(({ properties }) => Object.entries(properties ?? {})));

/** @param {Api.Schema[]} schemas @param {string | number} key */
function within(schemas, key) {
  const named = schemas.flatMap(({ additionalProperties }) => additionalProperties || []);
  // What is for one side is written as it would be for both.
  if ((key === "white" || key === "black") && named.length === 0) return schemas;
  if (typeof key === "string")
    return [...schemas.flatMap(({ properties }) => member(properties, key) ?? []), ...named].flatMap(alternativesOf);
  return schemas.flatMap(({ items, title }) => (items ? alternativesOf({ title, ...items }) : []));
}

/** @type {(value: unknown, help?: string) => Completion} */
const literal = (value, help) => ({ label: `${value}`, text: `${JSON.stringify(value)}$`, help });

export class SchemaGuide {
  #schema;

  /** @param {Api.Schema} schema */
  constructor(schema) {
    this.#schema = schema;
  }

  /** @param {Path} path */
  #at(path) {
    return path.reduce(within, [this.#schema]);
  }

  /** That of the nearest key that has one. @param {Path} path @returns {string} */
  description(path) {
    const found = this.#at(path).find(({ description }) => description)?.description;
    const isKnown = this.#at(path).length > 0;
    return found ?? (isKnown && path.length > 1 ? this.description(path.slice(0, -1)) : "");
  }

  /** @param {Path} path */
  isBetza(path) {
    return (
      this.#at(path).some(({ description }) => description?.includes("Betza notation")) &&
      !allow(this.#at(path), "object")
    );
  }

  /** The forms that the value may take, in words. @param {Path} path */
  forms(path) {
    const schemas = this.#at(path);
    const title = schemas.find((schema) => schema.title)?.title;
    const keys = [...keysOf(schemas).keys()].filter((key) => key !== "white" && key !== "black");
    const forms = [
      allow(schemas, "boolean") && "true or false",
      ...schemas.flatMap((schema) => schema.enum ?? []).map((word) => `"${word}"`),
      ...schemas.map(({ minimum, maximum }) => minimum !== undefined && `a number from ${minimum} to ${maximum}`),
      title === "zone" ? 'a zone, such as "last rank" or "d1-f3"' : title,
      !title && allow(schemas, "string") && "text",
      !title && allow(schemas, "array") && "a list",
      keys.length > 0 && `{…} with ${keys.join(", ")}`,
    ];
    return [...new Set(forms.filter(Boolean))].join("; ");
  }

  /** Those that fit what is written so far, the best first. @param {import("./code_box.js").Place} place @param {Names} names */
  complete(place, names) {
    if (place.around.parent === null) return [];
    const typed = unquoted(place.written).toLowerCase();
    const fit = (/** @type {Completion} */ { label, help = "" }) =>
      [
        label.toLowerCase().startsWith(typed),
        typed.length > 2 && label.includes(typed),
        typed.length > 2 &&
          help
            .toLowerCase()
            .split(/\W/)
            .some((word) => word.startsWith(typed)),
      ].indexOf(true);
    const all = place.isKey ? this.#keys(place, names) : this.#values(place, names);
    const fitting = all.filter((one) => fit(one) >= 0).sort((one, other) => fit(one) - fit(other));
    // Enter should not be taken for a choice once the word is whole.
    return fitting.some(({ text }) => text === `${place.written}$`) ? [] : fitting;
  }

  /** @param {import("./code_box.js").Place} place @param {Names} names @returns {Completion[]} */
  #keys({ path, around, item }, names) {
    const isPieces = path.length === 1 && path[0] === "pieces";
    const known = isPieces
      ? names.pieces.map((name) => ({ label: name, help: "Changes this piece; null removes it." }))
      : [...keysOf(this.#at(path))].map(([label, { description }]) => ({ label, help: description }));
    const taken = new Set(around.items?.filter((other) => other !== item).map(({ key }) => key));
    const colon = item?.colon === undefined ? ": " : "";
    const fresh = [...(isPieces ? knownPieces : [])]
      .filter(([name]) => colon && !names.pieces.includes(name))
      .map(([name, moves]) => ({ label: name, text: `"${name}": {"letter": "$", "moves": "${moves}"}`, help: moves }));
    return [...known.map((key) => ({ ...key, text: `${JSON.stringify(key.label)}${colon}$` })), ...fresh].filter(
      ({ label }) => !taken.has(folded(label)),
    );
  }

  /** @param {import("./code_box.js").Place} place @param {Names} names @returns {Completion[]} */
  #values({ path, written }, names) {
    const schemas = this.#at(path);
    if (path[0] === "extends") return names.variants.map(({ name, description }) => literal(name, description));
    if (this.isBetza(path)) return [...knownPieces].map(([name, moves]) => literal(moves, name));
    const isNamed = areCalled(schemas, "zone") || areCalled(schemas, "piece names");
    const words = [
      ...new Set(schemas.flatMap((schema) => schema.enum ?? [])),
      ...(allow(schemas, "boolean") ? [true, false] : []),
      ...(areCalled(schemas, "zone") ? someZones : []),
      ...(areCalled(schemas, "piece names") ? names.pieces : []),
    ];
    const empties = [
      allow(schemas, "string") && !isNamed && { label: '"…"', text: '"$"', help: "text" },
      allow(schemas, "object") &&
        (!isNamed || allow(schemas, "boolean")) && { label: "{…}", text: "{$}", help: "with keys of its own" },
      allow(schemas, "array") && { label: "[…]", text: "[$]", help: "a list" },
    ];
    return [...words.map((word) => literal(word)), ...empties.flatMap((empty) => (written === "" && empty) || [])];
  }
}
