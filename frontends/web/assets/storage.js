// What a reload keeps. Each item is a JSON object with a "format_version".
import { tell } from "./controls.js";

const formatVersion = 1;

/** @template {object} T */
export class Kept {
  #key;
  #noun;
  #defaults;
  #warned = false;

  /** @param {string} noun @param {T} defaults A value of another type than its default is not taken. */
  constructor(noun, defaults) {
    this.#key = `boardwright.${noun}`;
    this.#noun = noun;
    this.#defaults = defaults;
  }

  /** @returns {T} */
  read() {
    const text = this.#attempt(() => localStorage.getItem(this.#key));
    if (!text) return { ...this.#defaults };
    try {
      const found = JSON.parse(text);
      if (found.format_version !== formatVersion) throw new Error("it is in a format that this version does not know");
      const entries = Object.entries(this.#defaults).map(([key, usual]) => {
        if (key in found && typeof found[key] !== typeof usual) throw new Error(`its ${key} is damaged`);
        return [key, found[key] ?? usual];
      });
      return /** @type {T} */ (Object.fromEntries(entries));
    } catch (error) {
      this.setAside(error instanceof Error ? error.message : "");
      return { ...this.#defaults };
    }
  }

  /** @param {T} value */
  write(value) {
    this.#attempt(() => localStorage.setItem(this.#key, JSON.stringify({ format_version: formatVersion, ...value })));
  }

  /** Moves an item that cannot be used out of the way of the next write. @param {string} cause */
  setAside(cause) {
    const aside = `${this.#key}.unread`;
    tell(`The kept ${this.#noun} cannot be used: ${cause}. It stays in the browser's storage as ${aside}.`);
    this.#attempt(() => {
      localStorage.setItem(aside, localStorage.getItem(this.#key) ?? "");
      localStorage.removeItem(this.#key);
    });
  }

  /** @template Result @param {() => Result} action */
  #attempt(action) {
    try {
      return action();
    } catch {
      if (!this.#warned) tell(`The browser's storage is full or turned off, so a reload will lose the ${this.#noun}.`);
      this.#warned = true;
      return null;
    }
  }
}
