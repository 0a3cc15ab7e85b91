// Says whether the puzzle has one solution, and then how hard it is.
import { byId, say } from "../backtrack.web/dom.js";
import { ask, cancel } from "../backtrack.web/server.js";

const KINDS = { empty: "", unique: "good", multiple: "warning", unread: "warning", unsolvable: "error" };
const message = byId("verdict");
let timer;

// While givens are being typed, it waits for a pause. `onSource` gets the puzzle's shortest source, to save the game by.
export function judge(game, onSource, pause = 0) {
  cancel("verdict");
  clearTimeout(timer);
  byId("rating").textContent = "";
  byId("go-on").hidden = true;
  say(message, "Checking the puzzle…");
  timer = setTimeout(() => askAbout(game, onSource), pause);
}

async function askAbout(game, onSource) {
  const verdict = await ask("verdict", game.source, { message, doing: "Checking the puzzle", slot: "verdict" });
  if (!verdict) return;
  game.view.level = null;
  onSource(verdict.source);
  byId("go-on").hidden = verdict.status !== "unread";
  say(message, verdict.words, KINDS[verdict.status]);
  if (verdict.status !== "unique") return;
  const rated = await ask("rate", game.source, { message: byId("rating"), doing: "Rating the puzzle", slot: "verdict" });
  if (!rated) return;
  byId("rating").textContent = rated.words;
  game.view.level = rated.level;
  game.save();
}
