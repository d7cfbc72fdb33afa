// FEN and PGN, in and out.
import { capitalised, dialog, download, on, openFile, part, tell, textArea } from "./controls.js";
import { ask } from "./server.js";

/** @param {import("./session.js").Session} session */
export function startExchange(session) {
  const [box, fen, pgn] = [dialog("exchange"), textArea("fen"), textArea("pgn")];
  /** @param {string} message */
  const say = (message, kind = "bad") =>
    Object.assign(part("exchange-message"), { textContent: capitalised(message), className: kind });
  /** @type {(id: string, action: () => unknown) => void} */
  const onClick = (id, action) => on(id, "click", action, say);

  async function loadPgn() {
    const present = session.settings.variant;
    const { record, hasMore } = await ask("pgn", { variant: present, pgn: pgn.value });
    const variant = record.variant === "" ? present : { name: record.variant };
    // It may have been loaded to be looked at, so the computer adds no move unasked.
    await session.load({ ...record, variant }, "", false);
    box.close();
    tell(hasMore ? "The text has more than one game; this is the first." : "");
  }

  onClick("show-exchange", () => {
    fen.value = session.game.position.fen;
    pgn.value = session.game.pgn;
    say("");
    box.showModal();
  });
  onClick("close-exchange", () => box.close());
  onClick("load-fen", async () => {
    const { variant, setup } = session.settings;
    await session.load({ variant, fen: fen.value.trim(), moves: [] }, setup);
    box.close();
  });
  onClick("load-pgn", loadPgn);
  onClick("open-pgn", async () => {
    const text = await openFile(".pgn,.txt");
    if (text === null) return;
    pgn.value = text;
    await loadPgn();
  });
  onClick("download-pgn", () => download(session.variant.name, "pgn", pgn.value));
  for (const field of [fen, pgn]) {
    onClick(`copy-${field.id}`, () => navigator.clipboard.writeText(field.value).then(() => say("Copied.", "good")));
  }
}
