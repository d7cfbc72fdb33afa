// The workbench's changes to a text, which must mean what was wanted and leave the rest alone.
import assert from "node:assert/strict";
import { test } from "node:test";
import { isObject, parse, placeAt, rewrite } from "../../../frontends/web/assets/json_text.js";

/** @param {string} text */
const read = (text) => JSON.parse(text.replace(/\/\/.*|\/\*.*?\*\//g, "").replace(/,(\s*[}\]])/g, "$1"));

/** As RFC 7396 has it. @type {(base: any, patch: any) => any} */
function merged(base, patch) {
  if (!isObject(patch)) return patch;
  const result = isObject(base) ? { ...base } : {};
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete result[key];
    else result[key] = merged(result[key], value);
  }
  return result;
}

/** @param {string} text @param {(config: any) => void} change */
function changed(text, change, inherited = {}) {
  const before = merged(inherited, read(text));
  const after = structuredClone(before);
  change(after);
  return rewrite(text, before, after, inherited);
}

test("a change keeps the comments and the layout", () => {
  const text = '{\n  // above\n  "a": {"x": 1},  // beside a\n  "b": 2  // beside b\n}';
  assert.equal(
    changed(text, (config) => (config.a.y = [3])),
    text.replace("1}", '1, "y": [3]}'),
  );
  assert.equal(
    changed(text, (config) => (config.c = 3)),
    text.replace("2  // beside b", '2,  // beside b\n  "c": 3'),
  );
  assert.equal(
    changed(text, (config) => delete config.b),
    '{\n  // above\n  "a": {"x": 1}  // beside a\n}',
  );
  assert.equal(
    changed(text, (config) => ((config.c = config.a), delete config.a)),
    text.replace('"a"', '"c"'),
  );
  assert.equal(
    changed('{"a": {}}', (config) => (config.a.x = 1)),
    '{"a": {\n  "x": 1\n}}',
  );
});

test("what is inherited is removed by null, and is not written again", () => {
  const inherited = { a: { x: 1, y: 2, z: 3 } };
  assert.equal(
    changed('{"b": 1}', (config) => (delete config.a.x, (config.a.y = 5)), inherited),
    '{"b": 1, "a": {"x": null, "y": 5}}',
  );
});

test("a key is found in any letter case, and with escapes", () => {
  assert.equal(rewrite('{"N\\u0041me": "a"}', { name: "a" }, { name: 'b"' }, {}), '{"N\\u0041me": "b\\""}');
});

test("a key that was removed comes back in its place, whatever its capitals", () => {
  assert.equal(rewrite('{"ø": 1, "a": null}', { ø: 1 }, { ø: 1, Ø: 2, A: 3 }, { a: 4 }), '{"ø": 1, "a": 3, "Ø": 2}');
});

test("any config becomes any other, however its text is laid out", () => {
  let seed = 19;
  const below = (/** @type {number} */ count) => (seed = (seed * 48271) % 0x7fffffff) % count;
  /** @type {(depth: number) => Record<string, unknown>} */
  const object = (depth) =>
    Object.fromEntries([..."abcd"].filter(() => below(3) > 0).map((key) => [key, value(depth - 1)]));
  /** @type {(depth: number) => unknown} */
  const value = (depth) =>
    depth === 0 || below(3) === 0
      ? [1, "{,", true][below(3)]
      : below(3) > 0
        ? object(depth)
        : Array.from({ length: below(3) }, () => value(depth - 1));
  const gap = () => ["", " ", "\n", "\n  ", " // a, }\n", "/* ] */"][below(6)];
  /** @type {(item: unknown) => string} */
  function write(item) {
    if (!(item instanceof Object)) return JSON.stringify(item);
    const members = Object.entries(item).map(
      ([key, inner]) => gap() + (isObject(item) ? `"${key}"${gap()}:${gap()}` : "") + write(inner) + gap(),
    );
    const inside = members.join(",") + (members.length > 0 && below(3) === 0 ? "," : "") + gap();
    return isObject(item) ? `{${inside}}` : `[${inside}]`;
  }
  for (let round = 0; round < 2000; ++round) {
    const [inherited, own, wanted] = [round % 2 ? object(3) : {}, object(3), object(3)];
    const text = write(own);
    const result = rewrite(text, merged(inherited, own), wanted, inherited);
    assert.deepEqual(merged(inherited, read(result)), wanted, `${text}\nbecame\n${result}`);
  }
});

test("the cursor's place is known in a text that is unfinished", () => {
  for (const [marked, path, isKey, written] of /** @type {const} */ ([
    ['{"rules": {"sta|', ["rules"], true, '"sta'],
    ['{"rules": {"a": 1\n  go|\n  "b": 2}}', ["rules"], true, "go"],
    ['{"rules": {"goal": |\n  "b": 2}}', ["rules", "goal"], false, ""],
    ['{"Rules": {"goal": "ce|n"}}', ["rules", "goal"], false, '"cen"'],
    ['{"a": /* { */ ["x", |]}', ["a", 1], false, ""],
    ['{"a": {"b": 1}, |}', [], true, ""],
  ])) {
    const text = marked.replace("|", "");
    const place = placeAt(parse(text), marked.indexOf("|"));
    assert.deepEqual([place.path, place.isKey, text.slice(place.from, place.to)], [path, isKey, written], marked);
  }
});
