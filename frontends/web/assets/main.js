// Starts the page.
import { act, part, report } from "./controls.js";
import { startExchange } from "./exchange.js";
import { startPlay } from "./play.js";
import { isOneGame } from "./publication.js";
import { ask } from "./server.js";
import { Session } from "./session.js";
import { openLink, startSharing } from "./sharing.js";
import { openSettings } from "./storage.js";

/** Whatever names no view is taken for a game, so that a mangled link gets its message. @param {Session} session */
async function followAddress(session) {
  const link = location.href;
  if (["", "#play", "#editor", "#workbench"].includes(location.hash)) return;
  // A reload must not go back to the link's moves.
  history.replaceState(null, "", link.slice(0, link.indexOf("#")));
  await openLink(session, link);
}

async function start() {
  document.body.classList.toggle("one-game", isOneGame);
  const session = await Session.open(await ask("catalogue", {}), openSettings());
  startPlay(session);
  startExchange(session);
  startSharing(session);
  await followAddress(session).catch(report);
  addEventListener("hashchange", () => act(() => followAddress(session)));
  if (!isOneGame) return (await import("./studio.js")).startStudio(session);
  part("title").textContent = session.variant.name;
  part("play").hidden = part("how-to-play").hidden = false;
  session.pause(false);
}

start()
  .catch(report)
  .finally(() => part("starting").remove());
