// Sending the game as a link, and opening one that has come.
import { capitalised, dialog, on, part, tell, textArea } from "./controls.js";
import { linkTo, readLink } from "./links.js";
import { isOneGame } from "./publication.js";
import { Refusal } from "./server.js";

/** @typedef {import("./session.js").Session} Session */

/** The user then has the side that is to move. @param {Session} session @param {string} link */
export async function openLink(session, link) {
  const { name, rules, ...record } = await readLink(link);
  if (isOneGame) {
    const own = session.variant;
    if (rules !== own.identity && name !== own.name)
      throw new Error(`This link is to a game of “${name.slice(0, 100)}”, and this page plays only “${own.name}”.`);
    record.variant = session.choice;
  }
  try {
    await session.loadFromFriend(record);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new Error(`The game in this link cannot be opened: ${error.message}.`, { cause: error });
  }
  if (rules !== session.variant.identity)
    tell("This link comes from a page with other rules for the game. Its moves are legal here too.");
}

/** @param {Session} session */
export function startSharing(session) {
  const [box, link, received] = [dialog("sharing"), textArea("link"), textArea("received-link")];
  /** @param {string} message */
  const say = (message, kind = "bad") =>
    Object.assign(part("sharing-message"), { textContent: capitalised(message), className: kind });

  async function showLink() {
    const { variant, choice, desk } = session;
    const { fen, moves, ply } = desk.game;
    const shown = session.study ? moves.slice(0, ply) : moves;
    link.value = await linkTo({ name: variant.name, rules: variant.identity, variant: choice, fen, moves: shown });
    received.value = "";
    say("");
    box.showModal();
    link.select();
  }

  async function openReceived() {
    await openLink(session, received.value);
    box.close();
  }

  part("link-is-local").hidden = /^https?:\/\/(?!localhost\b|127\.0\.0\.1\b|\[::1])/.test(location.href);
  part("pass-link").hidden = !navigator.share || !part("link-is-local").hidden;
  on("show-sharing", "click", showLink);
  on("send-link", "click", showLink);
  on("close-sharing", "click", () => box.close());
  on("pass-link", "click", () => navigator.share({ url: link.value }), say);
  on("copy-link", "click", () => navigator.clipboard.writeText(link.value).then(() => say("Copied.", "good")), say);
  on("open-link", "click", openReceived, say);
  received.addEventListener("input", () => say(""));
}
