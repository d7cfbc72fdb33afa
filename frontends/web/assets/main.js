// Starts the page, and switches between its views.
import { act, on, part, report } from "./controls.js";
import { Editor } from "./editor.js";
import { startExchange } from "./exchange.js";
import { startPlay } from "./play.js";
import { ask } from "./server.js";
import { Session } from "./session.js";
import { openSettings } from "./storage.js";
import { Workbench } from "./workbench.js";

const views = ["play", "editor", "workbench"];

async function start() {
  const session = await Session.open(await ask("catalogue", {}), openSettings());
  const showPlay = () => void (location.hash = "play");
  const editor = new Editor(session, showPlay);
  const workbench = new Workbench(session, showPlay, editor);
  startPlay(session);
  startExchange(session);

  const wanted = () => views.find((name) => location.hash === `#${name}`) ?? "play";
  async function showView() {
    const view = wanted();
    if (view !== "play") session.pause(true);
    if (view === "editor") await editor.enter();
    if (view === "workbench") await workbench.enter();
    if (view !== wanted()) return;
    for (const name of views) {
      part(name).hidden = name !== view;
      part(`show-${name}`).ariaCurrent = String(name === view);
    }
    if (view === "play") session.pause(false);
  }

  for (const name of views) on(`show-${name}`, "click", () => (location.hash = name));
  addEventListener("hashchange", () => act(showView));
  await showView();
}

start().catch(report);
