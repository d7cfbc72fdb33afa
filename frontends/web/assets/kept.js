// The games, positions or drafts that the browser keeps: which one is open, the list of all, and the way back.
// A tab changes only the items that it has made. It goes on with any other in a copy, so tabs cannot harm each other.
import { act, html, offer, part, refill, tell } from "./controls.js";
import { isKeyOf, keysOf, newKey, readItem, removeItem, saveSettings, writeItem } from "./storage.js";

const usualStamp = {
  /** When, in milliseconds since 1970, and by which tab. */
  changed: 0,
  tab: "",
  /** It has none of the user's work, so it is listed only while it is open. */
  spare: false,
};

/** @typedef {{step?: string, spare?: boolean}} How A step that has a name can be undone. */

/**
 * @template T
 * @typedef {object} View
 * @property {(item: T) => string} describe
 * @property {(item: T, opened: () => void) => unknown} open Calls `opened` as it shows the item, or throws.
 * @property {(step: string) => unknown} startAnew Replaces the open item by a spare one.
 */

/** @template {object} T */
export class Kept {
  #noun;
  #defaults;
  #settings;
  #view;
  /** Each has what was open before it. @type {{name: string, key: string, item: T & typeof usualStamp, inPlace: boolean}[]} */
  #steps = [];
  #isSaved = true;
  #undoButton;
  #deleteButton;
  /** The open item. @type {T & typeof usualStamp} */
  item;

  /**
   * @param {import("./storage.js").Noun} noun
   * @param {T} defaults
   * @param {import("./storage.js").Settings} settings
   * @param {View<T>} view
   */
  constructor(noun, defaults, settings, view) {
    this.#noun = noun;
    this.#settings = settings;
    this.#view = view;
    this.#defaults = { ...defaults, ...usualStamp };
    const open = readItem(this.#key, this.#defaults);
    const [newest] = open ? [] : this.#others();
    settings[noun] = open ? this.#key : (newest?.key ?? newKey(noun));
    this.item = open ?? newest?.item ?? { ...this.#defaults, spare: true };

    const list = html("select", { id: `${noun}-list`, "aria-label": `Your ${noun}s`, autocomplete: "off" });
    this.#deleteButton = html("button", { id: `delete-${noun}`, "aria-label": `Delete this ${noun}` }, "Delete");
    this.#undoButton = html("button", { id: `restore-${noun}`, class: "restore" });
    refill(
      part(`kept-${noun}s`),
      html("label", {}, html("span", {}, `Your ${noun}s`), list),
      this.#deleteButton,
      this.#undoButton,
    );
    list.addEventListener("change", () => act(() => this.#choose(list.value)));
    this.#deleteButton.addEventListener("click", () => act(() => this.#delete()));
    this.#undoButton.addEventListener("click", () => act(() => this.#undo()));
    addEventListener("storage", ({ key, newValue }) => {
      if (key === this.#key && newValue === null && this.#isOwn) this.#write();
      else if (key && isKeyOf(noun, key)) this.#list();
    });
    this.#list();
  }

  /** Changes the open item. @param {Partial<T>} changes @param {How} how */
  change(changes, { step, spare = false } = {}) {
    if (!this.#isOwn) this.#turnTo(newKey(this.#noun));
    const before = { ...this.item, tab: this.#settings.tab };
    if (step) this.#steps.push({ name: step, key: this.#key, item: before, inPlace: true });
    this.item = { ...before, ...changes, spare, changed: Date.now() };
    this.#write();
  }

  /** Opens a new item. The one before stays in the list. @param {Partial<T>} item @param {How} how */
  replace(item, { step, spare = false }) {
    // A run of like steps, as when the arrow keys go down a list, is undone at once.
    if (step && (!this.item.spare || this.#steps.at(-1)?.name !== step)) this.#remember(step);
    this.#turnTo(newKey(this.#noun));
    this.item = { ...this.#defaults, tab: this.#settings.tab };
    this.change(item, { spare });
  }

  /** Removes the items of which the open one has all. @param {(item: T) => boolean} isContained */
  absorb(isContained) {
    for (const { key, item } of this.#others()) if (isContained(item)) removeItem(key);
    this.#list();
  }

  get #key() {
    return this.#settings[this.#noun];
  }

  get #isOwn() {
    return this.item.tab === this.#settings.tab;
  }

  /** @param {string} name Of a step that leaves the open item. */
  #remember(name) {
    this.#steps.push({ name, key: this.#key, item: this.item, inPlace: false });
  }

  /** The newest first. */
  #others() {
    return keysOf(this.#noun)
      .flatMap((key) => {
        const item = key === this.#key ? null : readItem(key, this.#defaults);
        return item && !item.spare ? [{ key, item }] : [];
      })
      .sort((one, other) => other.item.changed - one.item.changed);
  }

  /** @param {string} key */
  #turnTo(key) {
    if (key !== this.#key && this.item.spare && this.#isOwn) removeItem(this.#key);
    this.#settings[this.#noun] = key;
    saveSettings(this.#settings);
  }

  #write() {
    const warning = `The browser's storage is full or turned off, so a reload will lose this ${this.#noun}. Download it, or delete others.`;
    this.#isSaved = writeItem(this.#key, this.item);
    tell(this.#isSaved ? "" : warning, `unsaved-${this.#noun}`);
    this.#list();
  }

  #list() {
    const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "short", timeStyle: "short" });
    const choices = [{ key: this.#key, item: this.item }, ...this.#others()]
      .sort((one, other) => other.item.changed - one.item.changed)
      .map(({ key, item }) => ({ value: key, label: `${this.#view.describe(item)} · ${dates.format(item.changed)}` }));
    offer(`${this.#noun}-list`, choices, this.#key);
    this.#deleteButton.disabled = this.item.spare;
    this.#undoButton.hidden = this.#steps.length === 0;
    this.#undoButton.textContent = `Undo ${this.#steps.at(-1)?.name ?? ""}`;
  }

  /** @param {string} key @param {T & typeof usualStamp} item @param {() => unknown} then */
  #open(key, item, then) {
    return this.#view.open(item, () => {
      then();
      this.#turnTo(key);
      // Another tab may have changed its item since it was read.
      const stored = readItem(key, this.#defaults);
      this.item = item;
      if (!this.#isOwn && stored && stored.changed > item.changed) this.change({});
      else this.#write();
    });
  }

  /** @param {string} key */
  async #choose(key) {
    const item = readItem(key, this.#defaults);
    // What could not be stored is in no list.
    const keepWayBack = () => this.#isSaved || this.#remember("the switch");
    try {
      if (item) await this.#open(key, item, keepWayBack);
    } finally {
      this.#list();
    }
  }

  async #delete() {
    const key = this.#key;
    await this.#view.startAnew("the deletion");
    removeItem(key);
    // This may have made the room that was lacking.
    this.#write();
  }

  async #undo() {
    const step = this.#steps.at(-1);
    if (!step) return;
    const stored = step.inPlace ? null : readItem(step.key, this.#defaults);
    const item = stored && stored.changed > step.item.changed ? stored : step.item;
    await this.#open(step.key, item, () => (this.#steps = this.#steps.filter((each) => each !== step)));
  }
}
