// Finds things in JSON that is being written, and changes it in place, so that comments and layout stay.
// Whether it is sound is for the engine to say.

/**
 * A value, with its key if it has one. The numbers are offsets in the text.
 * @typedef {object} Item
 * @property {Item | null} parent
 * @property {string | number} key Folded.
 * @property {number} start Of the key, or else of the value.
 * @property {number} keyEnd
 * @property {number} [colon]
 * @property {number} [from] Of the value.
 * @property {number} to Of as much as is written.
 * @property {number} [comma] The one after it.
 * @property {Item[]} [items]
 * @property {boolean} [isObject]
 *
 * @typedef {(string | number)[]} Path
 */

const token = /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"?|[{}[\],:]|[^\s{}[\],:"/]+/g;
const widestLine = 100;

/** As the engine compares keys: the case of A to Z does not count. @template {string | number} Key @param {Key} key */
export const folded = (key) =>
  /** @type {Key} */ (typeof key === "string" ? key.replace(/[A-Z]/g, (letter) => letter.toLowerCase()) : key);

/** What a key or a text says, even if it is unfinished. @param {string} written @returns {string} */
export function unquoted(written) {
  try {
    return String(JSON.parse(written));
  } catch {
    return written.replace(/^"|"$/g, "");
  }
}

/** Its one item is the whole document. @param {string} text */
export function parse(text) {
  /** @type {Item} */
  const top = { parent: null, key: "", start: -1, keyEnd: -1, from: -1, to: Infinity, items: [] };
  const tokens = [...text.matchAll(token)].filter(([word]) => !word.startsWith("/"));
  let open = top;
  for (const [place, { 0: word, index }] of tokens.entries()) {
    const end = index + word.length;
    const items = open.items ?? [];
    const last = items.at(-1);
    const awaitsValue = last?.colon !== undefined && last.from === undefined && last.comma === undefined;
    const opens = word === "{" || word === "[";
    if (word === "}" || word === "]") {
      if (open.parent) [open.to, open] = [end, open.parent];
    } else if (word === ",") {
      if (last) last.comma ??= index;
    } else if (word === ":") {
      if (last && last.from === undefined) [last.colon, last.to] = [index, end];
    } else if (open.isObject && !opens && (!awaitsValue || tokens[place + 1]?.[0] === ":")) {
      items.push({ parent: open, key: folded(unquoted(word)), start: index, keyEnd: end, to: end });
    } else {
      const item = awaitsValue ? last : { parent: open, key: items.length, start: index, keyEnd: index, to: end };
      if (!awaitsValue) items.push(item);
      Object.assign(item, { from: index, to: end }, opens && { to: Infinity, items: [], isObject: word === "{" });
      if (opens) open = item;
    }
  }
  return top;
}

/** @param {Item} item @returns {Path} */
export function pathOf(item) {
  const path = [];
  for (let inner = item; inner.parent?.parent; inner = inner.parent) path.push(inner.key);
  return path.reverse();
}

/** As the engine's messages have it: "setups[0].fen". @param {Path} path */
export const pathText = (path) =>
  path.map((key, index) => (typeof key === "number" ? `[${key}]` : index > 0 ? `.${key}` : key)).join("");

/** @param {Item} top @param {Path} path */
export const find = (top, path) =>
  path.reduce((item, key) => item?.items?.find((inner) => inner.key === folded(key)), top.items?.[0]);

/** Each item inside `top`, outer ones first. @param {Item} top */
export function allItems(top) {
  const all = [...(top.items ?? [])];
  for (const item of all) for (const inner of item.items ?? []) all.push(inner);
  return all;
}

/**
 * What is being written at `offset`: a key of the object at `path`, or the value there. `from` and `to` are the ends of
 * what it has so far.
 * @param {Item} top @param {number} offset
 */
export function placeAt(top, offset) {
  const holds = (/** @type {Item} */ { items, from = 0, to }) => items !== undefined && from < offset && offset < to;
  let around = top;
  for (let inner; (inner = around.items?.find(holds));) around = inner;
  const last = around.items?.filter(({ start }) => start <= offset).at(-1);
  const awaitsValue = last?.colon !== undefined && last.from === undefined && offset <= (last.comma ?? Infinity);
  const item = last && (offset <= last.to || awaitsValue) ? last : null;
  const isKey = around.isObject === true && (!item || offset <= (item.colon ?? item.to));
  const [from, to] = isKey ? [item?.start, item?.keyEnd] : item?.items ? [] : [item?.from, item?.to];
  const span = from !== undefined && to !== undefined && from <= offset ? { from, to } : { from: offset, to: offset };
  const path = isKey || around === top ? pathOf(around) : [...pathOf(around), item?.key ?? around.items?.length ?? 0];
  return { around, item, isKey, path, ...span };
}

/** @param {unknown} value @returns {value is Record<string, any>} */
export const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @type {(one: unknown, other: unknown) => boolean} */
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** A user may call a piece "constructor". @type {(object: any, key: string | number) => any} */
export const member = (object, key) =>
  object instanceof Object && Object.hasOwn(object, key) ? object[key] : undefined;

/** On one line if it fits. @param {unknown} value @param {string} indent @returns {string} */
function layOut(value, indent) {
  if (!(value instanceof Object)) return JSON.stringify(value);
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  const members = Object.entries(value).map(
    ([key, inner]) => (open === "{" ? `${JSON.stringify(key)}: ` : "") + layOut(inner, `${indent}  `),
  );
  const line = open + members.join(", ") + close;
  if (indent.length + line.length <= widestLine) return line;
  return `${open}\n${members.map((text) => `${indent}  ${text}`).join(",\n")}\n${indent}${close}`;
}

/** @type {(text: string, from: number, to: number, inserted?: string) => string} */
const splice = (text, from, to, inserted = "") => text.slice(0, from) + inserted + text.slice(to);

/** @type {(text: string, offset: number) => number} */
const lineStart = (text, offset) => text.lastIndexOf("\n", offset - 1) + 1;

/** @type {(text: string, offset: number) => string} */
const indentAt = (text, offset) => /^[ \t]*/.exec(text.slice(lineStart(text, offset), offset))?.[0] ?? "";

/** @param {string} text @param {Item} around @param {string | number} key @param {unknown} value */
function append(text, around, key, value) {
  const last = around.items?.at(-1);
  const close = around.to - 1;
  const end = text.slice(0, close).trimEnd().length;
  const outer = indentAt(text, around.start);
  const label = around.isObject ? `${JSON.stringify(key)}: ` : "";
  const hasLines = text.slice(end, close).includes("\n");
  const standsAlone = last && text.slice(lineStart(text, last.start), last.start).trim() === "";
  const indent = standsAlone ? indentAt(text, last.start) : `${outer}  `;
  const entry = label + layOut(value, indent);
  if (!last && !hasLines && pathOf(around).length < 2) return splice(text, end, close, `\n${indent}${entry}\n${outer}`);
  const longer = splice(text, end, end, (hasLines || standsAlone ? `\n${indent}` : last ? " " : "") + entry);
  return last && last.comma === undefined ? splice(longer, last.to, last.to, ",") : longer;
}

/** A line that it leaves empty goes too, with the comment at its end. @param {string} text @param {Item} item */
function remove(text, item) {
  const end = item.comma === undefined ? item.to : item.comma + 1;
  const start = lineStart(text, item.start);
  const restOfLine = /^[ \t]*(\/\/.*)?\n/.exec(text.slice(end))?.[0];
  const siblings = item.parent?.items ?? [];
  const spareComma = item.comma === undefined ? siblings.at(-2)?.comma : undefined;
  const [spaceBefore, spaceAfter] = [/ *$/.exec(text.slice(start, item.start)), /^ */.exec(text.slice(end))];
  const shorter =
    restOfLine && text.slice(start, item.start).trim() === ""
      ? splice(text, start, end + restOfLine.length)
      : item.comma === undefined
        ? splice(text, item.start - (spaceBefore?.[0].length ?? 0), end)
        : splice(text, item.start, end + (spaceAfter?.[0].length ?? 0));
  return spareComma === undefined ? shorter : splice(shorter, spareComma, spareComma + 1);
}

/** What a file must say to make `wanted` of what it inherits. @param {unknown} inherited @param {unknown} wanted @returns {unknown} */
function patchOf(inherited, wanted) {
  if (wanted === undefined) return inherited === undefined ? undefined : null;
  if (!isObject(inherited) || !isObject(wanted)) return wanted;
  const keys = Object.keys({ ...inherited, ...wanted }).filter(
    (key) => !same(member(inherited, key), member(wanted, key)),
  );
  return Object.fromEntries(keys.map((key) => [key, patchOf(member(inherited, key), member(wanted, key))]));
}

/**
 * The smallest changes that can be made in the text. An undefined value removes the item.
 * @param {Item | undefined} item @param {Path} path @param {any} before @param {any} after @param {unknown} inherited
 * @returns {{path: Path, item?: Item, value?: unknown, newKey?: string}[]}
 */
function changesOf(item, path, before, after, inherited) {
  if (same(before, after)) return [];
  const areLists = Array.isArray(before) && Array.isArray(after) && after.length >= before.length;
  if (!item?.items || !(areLists || (isObject(before) && isObject(after))))
    return [{ path, item, value: patchOf(inherited, after) }];
  const items = new Map(item.items.map((inner) => [inner.key, inner]));
  const keys = areLists ? [...after.keys()] : Object.keys({ ...before, ...after });
  const base = (/** @type {string | number} */ key) => (areLists ? undefined : member(inherited, folded(key)));
  const [gone, come] = [after, before].map((side) => keys.find((key) => member(side, key) === undefined));
  const isRenamed =
    gone !== undefined &&
    come !== undefined &&
    same(member(before, gone), member(after, come)) &&
    !base(gone) &&
    !items.has(come) &&
    !base(come);
  return keys.flatMap((key) => {
    if (isRenamed && key === gone) return [{ path: [...path, key], item: items.get(key), newKey: `${come}` }];
    if (isRenamed && key === come) return [];
    return changesOf(items.get(folded(key)), [...path, key], member(before, key), member(after, key), base(key));
  });
}

/**
 * Makes sound `text`, which means `before` when it is merged onto `inherited`, mean `after`.
 * @param {string} text @param {object} before @param {object} after @param {object} inherited
 */
export function rewrite(text, before, after, inherited) {
  const changes = changesOf(find(parse(text), []), [], before, after, inherited);
  // These may be many, and disturb no comma, so one reading of the text serves for all.
  const inPlace = changes.flatMap(({ item, value, newKey }) => {
    if (item && newKey !== undefined) return { from: item.start, to: item.keyEnd, written: JSON.stringify(newKey) };
    if (!item || value === undefined) return [];
    return { from: item.from ?? item.to, to: item.to, written: layOut(value, indentAt(text, item.start)) };
  });
  let result = text;
  for (const { from, to, written } of inPlace.sort((one, other) => other.from - one.from))
    result = splice(result, from, to, written);
  for (const { path, item, value, newKey } of changes) {
    const comesOrGoes = item ? value === undefined && newKey === undefined : value !== undefined;
    if (!comesOrGoes) continue;
    const found = find(parse(result), item ? path : path.slice(0, -1));
    if (found) result = item ? remove(result, found) : append(result, found, path[path.length - 1], value);
  }
  return result;
}
