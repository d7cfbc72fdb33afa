// FEN and PGN, in and out.
import { capitalised, dialog, download, on, openFile, part, tell, textArea } from "./controls.js";
import { isOneGame } from "./publication.js";
import { ask, connection } from "./server.js";

/** @param {import("./session.js").Session} session */
export function startExchange(session) {
  const [box, fen, pgn] = [dialog("exchange"), textArea("fen"), textArea("pgn")];
  /** @param {string} message */
  const say = (message, kind = "bad") =>
    Object.assign(part("exchange-message"), { textContent: capitalised(message), className: kind });
  /** @type {(id: string, action: () => unknown) => void} */
  const onClick = (id, action) => on(id, "click", action, say);

  async function loadPgn() {
    const present = session.choice;
    const { record, hasMore } = await ask("pgn", { variant: present, pgn: pgn.value });
    if (isOneGame && record.variant !== "")
      throw new Error(`this is a game of “${record.variant}”, and the page plays only “${session.variant.name}”`);
    const variant = record.variant === "" ? present : { name: record.variant };
    await session.load({ ...record, variant }, { step: "the loading" });
    box.close();
    tell(hasMore ? "The text has more than one game; this is the first." : "");
  }

  onClick("show-exchange", () => {
    fen.value = session.desk.game.position.fen;
    pgn.value = session.study?.pgn ?? session.game.pgn;
    say("");
    box.showModal();
  });
  onClick("close-exchange", () => box.close());
  onClick("load-fen", async () => {
    await session.load({ variant: session.choice, fen: fen.value.trim(), moves: [] }, { step: "the loading" });
    box.close();
  });
  onClick("load-pgn", loadPgn);
  onClick("open-pgn", async () => {
    const text = await openFile(".pgn,.pdn,.txt");
    if (text === null) return;
    pgn.value = text;
    await loadPgn();
  });
  onClick("download-pgn", () => download(session.variant.name, "pgn", pgn.value));
  connection.addEventListener("back", () => say(""));
  for (const field of [fen, pgn]) {
    field.addEventListener("input", () => say(""));
    onClick(`copy-${field.id}`, () => navigator.clipboard.writeText(field.value).then(() => say("Copied.", "good")));
  }
}
