// Changing a puzzle under Enter never alters a game that has been played. The change is made in a copy.
// The copy keeps that game's id in `view.original`, until the player makes a move in the copy too.
import { linkOf } from "../backtrack.web/store.js";
import { isOfGivens, isPlayed } from "./game.js";

const FEW_GIVENS = 2, SHARE_OF_GIVENS = 1 / 4; // A correction may alter or erase this many, whichever is more.
const CORRECTED = "Your entries are kept. The game as it was before this change is under Recent.";
const REPLACED = "This is now another puzzle, so it starts with no entries. Your game is under Recent.";

const originalOf = (game) => game.view.original && game.store.game(game.view.original);

// To be called before a change to the puzzle is saved.
export function keepOriginal(game) {
  if (originalOf(game) || !isPlayed(game)) return;
  game.view.original = game.id;
  game.setAside();
  game.branch();
}

// A corrected puzzle gets the original's entries and their history, and any other gets none. Returns a message that says which.
export function carryEntries(game) {
  const original = originalOf(game), { givens } = game.state;
  if (!original) return "";
  const isCorrected = isCorrection(original.state.givens, givens);
  const carried = isCorrected ? original : { state: game.start, past: [], future: [] };
  game.state = { ...carried.state, givens };
  for (const moves of ["past", "future"]) game[moves] = [...game[moves].filter(isOfGivens), ...carried[moves].filter((move) => !isOfGivens(move))];
  return isCorrected ? CORRECTED : REPLACED;
}

function isCorrection(before, after) {
  const lost = before.filter((given, cell) => given && given !== after[cell]).length;
  return lost <= Math.max(FEW_GIVENS, SHARE_OF_GIVENS * before.filter(Boolean).length);
}

// A game with no entries of its own is replaced by a saved game of the same puzzle. Returns whether it did.
export function resumeSaved(game) {
  if (isPlayed(game) && !originalOf(game)) return false;
  const link = linkOf(game.source), saved = game.store.games().find((each) => each.id !== game.id && each.link === link && isPlayed(each));
  if (saved) game.replaceWith(saved);
  return Boolean(saved);
}
