// The browser's storage. Each item is a JSON object with a "format_version".
import { tell } from "./notices.js";
import { isOneGame, publication } from "./publication.js";

const formatVersion = 2;
// The pages of one host or disk share their storage, and a page for one game can open no other.
const prefix = isOneGame ? `boardwright-${publication?.key}` : "boardwright";
const settingsKey = `${prefix}.settings`;
const sides = ["white", "black", "both", "link", "neither"];

/** @typedef {"game" | "position" | "draft"} Noun */
/** @typedef {"localStorage" | "sessionStorage"} Area The first is shared by all tabs, and the second is one tab's. */

const usualSettings = {
  /** One of `sides`: what the user plays. With "link", a friend has the other side. */
  side: "white",
  player: "",
  /** Its label. */
  strength: "",
  /** The time control of new games; empty for none. */
  clock: "",
  /** How many lines an analysis shows. */
  lines: 3,
  flipped: false,
  small: false,
  /** "design" or "text". */
  workbenchTab: "design",
  /** The run of the server whose command line was last followed, so that a reload does not follow it again. */
  run: "",
  /** Tells this tab from all others. */
  tab: "",
  /** The keys of what is open. */
  game: "",
  position: "",
  draft: "",
};

/** @typedef {typeof usualSettings} Settings */

/** Storage may be turned off, or full. @template Result @param {() => Result} action */
function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

const uniqueName = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** @param {Noun} noun */
export const newKey = (noun) => `${prefix}.${noun}s.${uniqueName()}`;

/** @param {Noun} noun @param {string} key */
export const isKeyOf = (noun, key) => key.startsWith(`${prefix}.${noun}s.`) && !key.endsWith(".unread");

/** @param {Noun} noun */
export const keysOf = (noun) => (attempt(() => Object.keys(localStorage)) ?? []).filter((key) => isKeyOf(noun, key));

/** @param {string} key */
export const removeItem = (key) => attempt(() => localStorage.removeItem(key));

/** Gives whether it could. @param {string} key @param {object} item @param {Area} area */
export function writeItem(key, item, area = "localStorage") {
  const text = JSON.stringify({ format_version: formatVersion, ...item });
  return attempt(() => window[area].setItem(key, text)) !== null;
}

/** @param {unknown} value */
const typeOf = (value) => Object.prototype.toString.call(value);

/** @template {object} T @param {string} text @param {T} defaults A value of another type than its default is refused. */
function parseItem(text, defaults, version = formatVersion) {
  const found = JSON.parse(text);
  if (found.format_version !== version) throw new Error("it is in a format that this version does not know");
  const entries = Object.entries(defaults).map(([name, usual]) => {
    if (name in found && typeOf(found[name]) !== typeOf(usual)) throw new Error(`its ${name} is damaged`);
    return [name, found[name] ?? usual];
  });
  return /** @type {T} */ (Object.fromEntries(entries));
}

/** Moves an item that cannot be used out of the way of the next write. @param {string} key @param {unknown} error */
function setAside(key, error) {
  let aside = `${key}.unread`;
  attempt(() => {
    while (localStorage.getItem(aside) !== null) aside += ".unread";
    localStorage.setItem(aside, localStorage.getItem(key) ?? "");
    localStorage.removeItem(key);
  });
  const cause = error instanceof Error ? error.message : "";
  tell(`Something that was kept cannot be used: ${cause}. It stays in the browser's storage as ${aside}.`, "unread");
}

/** Null if there is none that can be used. @template {object} T @param {string} key @param {T} defaults */
export function readItem(key, defaults) {
  const text = attempt(() => localStorage.getItem(key));
  try {
    return text ? parseItem(text, defaults) : null;
  } catch (error) {
    setAside(key, error);
    return null;
  }
}

/** Version 1 had one item of each kind, and the settings in the game. Each gives the item of today. */
const migrations = {
  /** @param {string} text @param {Settings} settings */
  game(text, settings) {
    const { side, player, strength, flipped, small } = usualSettings;
    const usual = { variant: { name: "" }, fen: "", moves: [], setup: "", side, player, strength, flipped, small };
    const { variant, fen, moves, setup, ...seats } = parseItem(text, usual, 1);
    Object.assign(settings, seats);
    const [white, black] = ["white", "black"].map((side) =>
      [side, "both"].includes(seats.side) ? "Human" : seats.player || "boardwright",
    );
    return { name: variant.name ?? "workbench", variant, fen, moves, setup, white, black };
  },
  /** @param {string} text */
  position(text) {
    const { source, fen } = parseItem(text, { source: "", fen: "" }, 1);
    const [variant, start] = JSON.parse(source);
    return { name: variant.name ?? "workbench", variant, fen, spare: fen === start };
  },
  /** @param {string} text */
  draft: (text) => parseItem(text, { text: "" }, 1),
};

/** What version 1 set aside is tried too: that was the lot of a game whose variant was not on offer. @param {Settings} settings */
function migrate(settings) {
  for (const noun of /** @type {const} */ (["game", "position", "draft"])) {
    for (const old of [`${prefix}.${noun}.unread`, `${prefix}.${noun}`]) {
      const text = attempt(() => localStorage.getItem(old));
      if (!text) continue;
      try {
        const [key, item] = [newKey(noun), { ...migrations[noun](text, settings), changed: Date.now() }];
        // The old item makes room, and comes back if that was not enough.
        removeItem(old);
        if (writeItem(key, item)) settings[noun] = key;
        else localStorage.setItem(old, text);
      } catch (error) {
        if (!old.endsWith(".unread")) setAside(old, error);
      }
    }
  }
}

/** @param {Settings} settings */
export function saveSettings(settings) {
  writeItem(settingsKey, settings, "sessionStorage");
  writeItem(settingsKey, settings);
}

/** A tab has settings of its own. A new one starts from those that were changed last. */
export function openSettings() {
  const own = attempt(() => parseItem(sessionStorage.getItem(settingsKey) ?? "", usualSettings));
  const settings = own ?? readItem(settingsKey, usualSettings) ?? { ...usualSettings };
  // A duplicate of a tab gets a copy of its storage, so only a reload is sure to be the same tab.
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (!own || arrival?.type !== "reload") settings.tab = uniqueName();
  migrate(settings);
  if (!sides.includes(settings.side)) settings.side = usualSettings.side;
  saveSettings(settings);
  return settings;
}
