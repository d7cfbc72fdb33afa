// The editor for a variant's text.
import { CodeMirror } from "./codemirror.js";
import { allItems, folded, parse, pathOf, pathText, placeAt } from "./json_text.js";

/**
 * One way to go on. "$" in `text` is where the cursor then stands.
 * @typedef {{label: string, text: string, help?: string}} Completion
 * @typedef {ReturnType<typeof placeAt> & {written: string}} Place
 * @typedef {object} Listener
 * @property {(overwrites: boolean) => void} edited Hears whether most of the text went at one stroke.
 * @property {() => void} moved
 * @property {(place: Place) => Completion[]} complete
 * @property {(completion: Completion) => Node} drawCompletion
 */

// The origin of a change that the user did not type.
const byPage = "page";

export class CodeBox {
  #editor;
  #listener;
  #text = "";
  /** @type {import("./json_text.js").Item | null} */
  #parsed = null;
  /** @type {(() => void)[]} */
  #unmark = [];
  /** @type {CodeMirror.LineHandle[]} */
  #revised = [];

  /** @param {HTMLElement} box @param {Listener} listener */
  constructor(box, listener) {
    this.#listener = listener;
    this.#editor = CodeMirror(box, {
      mode: { name: "javascript", json: true },
      lineNumbers: true,
      lineWrapping: true,
      tabSize: 2,
      matchBrackets: true,
      autoCloseBrackets: '{}[]""',
      screenReaderLabel: "The variant's JSON",
      // A dropped file would be read without regard to its encoding.
      dragDrop: false,
      // Tab leaves the editor, as it leaves any control.
      extraKeys: { Tab: false, "Shift-Tab": false, "Ctrl-Space": () => this.complete(), "Ctrl-F": "findPersistent" },
    });
    this.#editor.on("changes", (_, changes) => this.#changed(changes));
    // It tells of the cursor before it tells of the change that moved it.
    this.#editor.on("cursorActivity", () => queueMicrotask(listener.moved));
    // It draws only the lines in sight, and so must hear when it comes into sight.
    new ResizeObserver(() => this.#editor.refresh()).observe(box);
  }

  get text() {
    return this.#text;
  }

  /** Another document, with no history. */
  set text(text) {
    this.mark([], "mistake");
    this.#editor.setValue(text);
    this.#editor.clearHistory();
  }

  /** What the cursor is at. @returns {Place} */
  get place() {
    const place = placeAt(this.#items, this.#editor.indexFromPos(this.#editor.getCursor()));
    return { ...place, written: this.#text.slice(place.from, place.to) };
  }

  /** That of the cursor, from 1. */
  get line() {
    return this.#editor.getCursor().line + 1;
  }

  get history() {
    return this.#editor.historySize();
  }

  get #items() {
    return (this.#parsed ??= parse(this.#text));
  }

  /** @param {"undo" | "redo"} command */
  step(command) {
    this.#editor.execCommand(command);
  }

  /** Changes the text as one step of its history, and points out what is new. @param {string} text */
  revise(text) {
    const old = this.#text;
    if (text === old) return;
    const most = Math.min(old.length, text.length);
    let [head, tail] = [0, 0];
    while (head < most && old[head] === text[head]) ++head;
    while (head + tail < most && old.at(-1 - tail) === text.at(-1 - tail)) ++tail;
    const at = (/** @type {number} */ offset) => this.#editor.posFromIndex(offset);
    this.#editor.replaceRange(text.slice(head, text.length - tail), at(head), at(old.length - tail), byPage);
    const oldLines = new Set(old.split("\n"));
    this.#revised = this.#editor.operation(() =>
      text
        .split("\n")
        .flatMap((line, index) =>
          oldLines.has(line) ? [] : this.#editor.addLineClass(index, "background", "revised"),
        ),
    );
  }

  /** @param {Api.Problem[]} problems @param {"mistake" | "warning"} kind */
  mark(problems, kind) {
    const editor = this.#editor;
    editor.operation(() => {
      for (const unmark of this.#unmark.splice(0)) unmark();
      const items = problems.length > 0 ? allItems(this.#items) : [];
      for (const problem of problems.filter(({ line }) => line > 0)) {
        const line = Math.min(problem.line, editor.lineCount()) - 1;
        const handle = editor.addLineClass(line, "wrap", `${kind}-line`);
        const [from, to] = this.#spanOf(problem, line, items).map((offset) => editor.posFromIndex(offset));
        const marker = editor.markText(from, to, { className: kind, attributes: { title: problem.message } });
        this.#unmark.push(() => (marker.clear(), editor.removeLineClass(handle, "wrap", `${kind}-line`)));
      }
    });
  }

  /** @param {number} line From 1. */
  goTo(line) {
    this.#editor.refresh();
    this.#editor.focus();
    this.#editor.setCursor(line - 1, Math.max(this.#editor.getLine(line - 1)?.search(/\S/) ?? 0, 0));
    this.#editor.scrollIntoView(null, 80);
  }

  /** Lists what may be written at the cursor. */
  complete() {
    this.#editor.focus();
    this.#editor.showHint({ hint: () => this.#hints(), completeSingle: false, closeCharacters: /[,:{}[\]]/ });
  }

  /** What on its line a problem is about: the item that it names, or else all. @param {Api.Problem} problem @param {number} line @param {import("./json_text.js").Item[]} items */
  #spanOf({ path }, line, items) {
    const text = this.#editor.getLine(line);
    const start = this.#editor.indexFromPos({ line, ch: 0 });
    const end = start + text.length;
    const isOnLine = (/** @type {(typeof items)[number]} */ item) => item.to > start && item.start < end;
    const item = items.find((each) => isOnLine(each) && pathText(pathOf(each)) === folded(path));
    if (!item || path === "") return [end - text.trimStart().length, end];
    return [item.start, item.items && item.keyEnd > item.start ? item.keyEnd : Math.min(item.to, end)];
  }

  /** @param {CodeMirror.EditorChange[]} changes */
  #changed(changes) {
    const lengthBefore = this.#text.length;
    [this.#text, this.#parsed] = [this.#editor.getValue(), null];
    this.#editor.operation(() =>
      this.#revised.splice(0).forEach((line) => this.#editor.removeLineClass(line, "background")),
    );
    const [{ origin = "", text, removed = [] }] = changes;
    if (origin === "setValue") return;
    const isTyped = ![byPage, "undo", "redo"].includes(origin);
    this.#listener.edited(isTyped && removed.join("\n").length > lengthBefore / 2);
    const beginsWord = isTyped && origin !== "complete" && /^([\w"]|"")$/.test(text.join("\n"));
    // The cursor is not yet between a pair of quotes.
    if (beginsWord && !this.#editor.state.completionActive) queueMicrotask(() => this.complete());
  }

  #hints() {
    const { place } = this;
    const cursor = this.#editor.getCursor();
    // Enter must not be taken for a choice in a comment, or after a text that is closed.
    const isPast = this.#editor.indexFromPos(cursor) === place.to && /^".*"$/.test(place.written);
    const isIdle = isPast || this.#editor.getTokenTypeAt(cursor) === "comment";
    const list = (isIdle ? [] : this.#listener.complete(place)).map((completion) => ({
      text: completion.text,
      render: (/** @type {HTMLElement} */ row) => row.append(this.#listener.drawCompletion(completion)),
      hint: () => this.#accept(completion.text),
    }));
    return { list, from: this.#editor.posFromIndex(place.from), to: this.#editor.posFromIndex(place.to) };
  }

  /** Puts in the commas that a new item needs, too. @param {string} completion */
  #accept(completion) {
    const editor = this.#editor;
    const { around, item, isKey, from, to } = this.place;
    const [head, tail] = completion.split(/\$(?=[^$]*$)/);
    const isNew = isKey ? item?.colon === undefined : !around.isObject;
    const previous = around.items?.filter(({ start }) => start < from).at(-1);
    const needsComma = isNew && item?.comma === undefined && around.items?.some(({ start }) => start > to);
    editor.operation(() => {
      editor.replaceRange(
        head + tail + (needsComma ? "," : ""),
        editor.posFromIndex(from),
        editor.posFromIndex(to),
        "complete",
      );
      editor.setCursor(editor.posFromIndex(from + head.length));
      if (isNew && previous && previous.comma === undefined)
        editor.replaceRange(",", editor.posFromIndex(previous.to), undefined, "complete");
    });
    if ((isKey && isNew) || tail !== "") setTimeout(() => this.complete());
  }
}
