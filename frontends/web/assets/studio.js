// The position editor and the workbench, and the switch between them and the board. A page for one game has none of it.
import { on, part, report } from "./controls.js";
import { Editor } from "./editor.js";
import { Workbench } from "./workbench.js";

const views = ["play", "editor", "workbench"];

/** @param {import("./session.js").Session} session */
export async function startStudio(session) {
  const showPlay = () => void (location.hash = "play");
  const editor = new Editor(session, showPlay);
  const workbench = new Workbench(session, showPlay, editor);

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
  addEventListener("hashchange", () => showView().catch(report));
  await showView();
}
