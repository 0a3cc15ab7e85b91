// Says whether the puzzle has one solution, and then how hard it is, or what may have been mistyped.
import { byId, say } from "../backtrack.web/dom.js";
import { ask, cancel } from "../backtrack.web/server.js";

const KINDS = { empty: "", unique: "good", multiple: "warning", unread: "warning", unsolvable: "error" };
const message = byId("verdict");
let timer;

// While givens are being typed, it waits for a pause. `onSource` gets the puzzle's shortest source, to save the game by.
// `redraw` is called once `game.suspects` has the cells to check.
export function judge(game, onSource, redraw, pause = 0) {
  game.suspects = [];
  cancel("verdict");
  clearTimeout(timer);
  byId("rating").textContent = "";
  byId("go-on").hidden = true;
  say(message, "Checking the puzzle…");
  timer = setTimeout(() => askAbout(game, onSource, redraw), pause);
}

async function askAbout(game, onSource, redraw) {
  const verdict = await ask("verdict", game.source, { message, doing: "Checking the puzzle", slot: "verdict" });
  if (!verdict) return;
  game.view.level = null;
  onSource(verdict.source);
  byId("go-on").hidden = verdict.status !== "unread";
  say(message, verdict.words, KINDS[verdict.status]);
  if (verdict.status === "unsolvable") return showSuspects(game, redraw);
  if (verdict.status !== "unique") return;
  const rated = await ask("rate", game.source, { message: byId("rating"), doing: "Rating the puzzle", slot: "verdict" });
  if (!rated) return;
  byId("rating").textContent = rated.words;
  game.view.level = rated.level;
  game.save();
}

async function showSuspects(game, redraw) {
  const found = await ask("suspects", game.source, { message: byId("rating"), doing: "Looking for a slip", slot: "verdict" });
  if (!found) return;
  byId("rating").textContent = found.words;
  game.suspects = found.cells;
  redraw();
}
