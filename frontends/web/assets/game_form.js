// The lists that choose the game, who plays it and with how much time, and the way to its rules.
import { drawRules } from "../../../lab/report/assets/rules.js";
import { controlText, timeControls } from "./clocks.js";
import { act, dialog, html, offer, on, part, refill, select } from "./controls.js";
import { isOneGame } from "./publication.js";
import { showVariants, wireVariantSearch } from "./variant_list.js";

/** @typedef {import("./session.js").Session} Session */

/** @param {Session} session */
export function showGameForm(session) {
  const { catalogue, settings, setup, variant, opponent, strength, control } = session;
  showVariants(session);
  const setups = variant.setups.map((value) => ({ value }));
  const players = catalogue.players.map(({ name, description }) => ({ value: name, title: description }));
  const strengths = opponent.strengths.map((value) => ({ value }));
  const controls = timeControls.map((value) => ({ value, label: controlText(value) }));
  offer("setup", setup === "" ? [{ value: "", label: "other position" }, ...setups] : setups, setup);
  offer("player", players, opponent.name);
  offer("strength", strengths, opponent.strengths[strength]);
  offer("clock", [{ value: "", label: "none" }, ...(settings.side === "link" ? [] : controls)], control);
  select("side").value = settings.side;
}

/** @param {Api.Variant} variant */
const rulesOf = (variant) => [html("p", {}, variant.description), drawRules(variant)];

/** @param {Session} session */
export function wireGameForm(session) {
  const { settings } = session;
  /** If it fails, the lists go back to the game that stays. @param {Api.VariantChoice} variant @param {string} setup */
  const newGame = (variant, setup) =>
    session.newGame(variant, setup).catch((error) => {
      showGameForm(session);
      throw error;
    });
  // A page may have been published for a position of its own.
  const { variant: name, fen, moves } = session.catalogue.start;
  const again = () =>
    isOneGame && session.game.fen === fen && (session.setup === "" || moves.length > 0)
      ? session.load({ variant: { name }, fen, moves }, { step: "the new game", spare: true })
      : newGame(session.choice, session.setup);

  on("variant", "change", () =>
    newGame(select("variant").value ? { name: select("variant").value } : session.choice, ""),
  );
  wireVariantSearch(session, (name) => act(() => newGame({ name }, "")));
  on("setup", "change", () => newGame(session.choice, select("setup").value));
  on("new-game", "click", again);
  on("clock", "change", () => {
    const clock = select("clock").value;
    return session.game.moves.length === 0 ? session.reseat({ clock }) : (session.adjust({ clock }), again());
  });
  on("side", "change", () => {
    const side = select("side").value;
    return session.reseat({ side, flipped: side === "black" || (side !== "white" && settings.flipped) });
  });
  on("player", "change", () => session.reseat({ player: select("player").value, strength: "" }));
  on("strength", "change", () => session.reseat({ strength: select("strength").value }));
  on("show-rules", "click", () => {
    part("rules-name").textContent = session.variant.name;
    refill(part("rules-text"), rulesOf(session.variant));
    dialog("rules").showModal();
  });
  on("close-rules", "click", () => dialog("rules").close());
  if (isOneGame) refill(part("how-to-play"), html("h2", {}, "How to play"), drawRules(session.variant));
}
