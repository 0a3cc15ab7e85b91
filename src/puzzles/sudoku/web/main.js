// The Sudoku page. It holds the game, and joins these:
//   game     the puzzle and the work on it      board    the grid and the keypad     keys     the keyboard
//   revise   a change to a played puzzle        caption  its title and rules         picture  a game in Recent
//   verdict  uniqueness and the rating          hints    hints and checks            forms    all other requests
//   share    the Share tab
//   photo    reading a photograph
import { byId, say } from "../backtrack.web/dom.js";
import { notice, showHistory, showTab, startFrame, store } from "../backtrack.web/frame.js";
import { setUpCount, showTable } from "../backtrack.web/results.js";
import { ask, cancel } from "../backtrack.web/server.js";
import { makeBoard } from "./board.js";
import { showCaption } from "./caption.js";
import { emptyGrid, setUpForms } from "./forms.js";
import { Game } from "./game.js";
import { forget, highlights, setUpHints } from "./hints.js";
import { setUpKeys } from "./keys.js";
import { check, doubtsOf, setUpPhoto, showPhoto } from "./photo.js";
import { picture } from "./picture.js";
import { carryEntries, keepOriginal, resumeSaved } from "./revise.js";
import { forgetShared, setUpShare } from "./share.js";
import { judge } from "./verdict.js";

const TYPING_PAUSE_MS = 250;
const RESUMED = "You have played this puzzle before, so your entries are back.";
let game, board, selected, judged, solution = null, pencil = false;

const isEntering = () => game.view.tab === "enter";
const isEditing = () => ["play", "enter"].includes(game?.view.tab);
const focusBoard = () => board.focus(selected, { preventScroll: true });

async function open(source, tab, id, message = notice, isNew = false) {
  say(message);
  const puzzle = await ask("open", source, { message, doing: "Reading", slot: "open" });
  if (!puzzle) return null;
  const warnings = message.dataset.kind === "warning" ? message.textContent : "";
  say(notice, warnings, "warning");
  if (isNew) game?.setAside();
  game = new Game(store, puzzle, id);
  game.view.automatic ??= store.get("automatic");
  board = makeBoard(game, { onSelect: select, onDigit: digit });
  selected = Math.max(0, game.digits.indexOf(0));
  showCaption(puzzle.caption);
  puzzleChanged();
  chooseTab(tab ?? game.view.tab);
  return puzzle;
}

function puzzleChanged(pause) {
  cancel();
  [judged, solution] = [game.state.givens.join("."), null];
  for (const message of document.querySelectorAll(".side .message")) say(message);
  showTable(byId("table"), {});
  forgetShared();
  judge(game, keep, show, pause);
}

// Saves the game. A puzzle that was typed may turn out to be that of a saved game, once it is no longer being entered.
function keep(source) {
  game.save(source);
  if (isEntering() || !resumeSaved(game)) return;
  game.save();
  say(byId("advice"), RESUMED);
  show();
}

function chooseTab(name) {
  showTab(name);
  game.view.tab = document.body.dataset.tab;
  solution = null;
  forget();
  say(byId("revised"));
  keep();
  show();
}

function show() {
  const { digits, marks, state, view } = game;
  if (isEntering()) board.show({ digits: state.givens, selected, doubtful: doubtsOf(game) });
  else if (isEditing()) board.show({ digits, marks, selected, ...highlights(marks) });
  else board.show({ digits: solution ?? state.givens });
  showPhoto(game, selected);
  showHistory(game);
  byId("pencil").ariaPressed = pencil;
  byId("keypad").classList.toggle("pencil", pencil && !isEntering());
  byId("automatic").checked = Boolean(view.automatic);
  byId("zoom").checked = Boolean(view.zoom);
  byId("solve").textContent = solution ? "Hide the solution" : "Show the solution";
}

function changed() {
  if (!isEntering()) delete game.view.original;
  if (game.state.givens.join(".") === judged) game.save();
  else givensChanged();
  say(notice);
  forget();
  show();
  if (game.view.tab === "play" && game.digits.every(Boolean) && !game.clashes(game.digits).length) hints.check();
}

function givensChanged() {
  keepOriginal(game);
  const words = carryEntries(game);
  game.save({ ...game.source, givens: game.state.givens.join(".") });
  puzzleChanged(TYPING_PAUSE_MS);
  say(byId("revised"), words);
}

// The server says which cells the rule makes differ, so the puzzle is opened again.
async function tickRule({ target: { name, checked } }) {
  const { [name]: _, ...without } = game.source;
  keepOriginal(game);
  game.save();
  if (await open(checked ? { ...without, [name]: "on" } : without, "enter", game.id)) say(byId("revised"), carryEntries(game));
  else showCaption(game.puzzle.caption);
}

// Makes an action of a function that changes the game.
const changing = (change) => (...values) => {
  change(...values);
  changed();
};

function select(cell) {
  selected = cell;
  show();
}

// Moves on by so many cells in reading order. The focus follows only if the board has it, so the keypad keeps its own.
function advance(cells) {
  select(Math.max(0, Math.min(game.digits.length - 1, selected + cells)));
  board.revealCell(selected);
  if (byId("board").contains(document.activeElement)) board.focus(selected);
}

function move(down, across) {
  board.focus(game.neighbour(selected, down, across));
  board.revealCell(selected);
}

const give = changing((digit) => {
  game.give(selected, digit);
  advance((check(game, selected) ?? selected + 1) - selected);
});

const digit = changing((digit, shifted = false) => {
  if (isEntering()) give(digit);
  else if (pencil !== shifted) game.mark(selected, digit);
  else game.enter(selected, digit);
});

// While entering, Backspace in an empty cell takes back the given before it, as in a text.
const erase = changing((backwards = false) => {
  if (!isEntering()) return game.erase(selected);
  if (backwards && !game.state.givens[selected]) advance(-1);
  game.give(selected, 0);
  check(game, selected);
});

function togglePencil() {
  pencil = !pencil;
  show();
}

async function toggleSolution() {
  const answer = solution ? null : await ask("solve", game.source, { message: byId("solved"), doing: "Solving" });
  solution = answer?.digits ?? null;
  if (answer?.status === "multiple") say(byId("solved"), "This is one of its solutions.", "warning");
  show();
}

const hints = setUpHints({ game: () => game, show, reveal: () => board.reveal(), changed });
byId("pad").onmousedown = (event) => event.preventDefault(); // The board keeps the focus.
// After a click, Space is meant for the board. On Hint it would give away the next stage. A key's click has no `detail`.
byId("play-panel").addEventListener("click", ({ detail, target }) => detail && target.matches("button") && focusBoard());
byId("play-panel").addEventListener("change", ({ target }) => target.matches(":focus-visible") || focusBoard());
byId("extra-rules").onchange = tickRule;
byId("another").onclick = () => chooseTab("new");
byId("go-on").onclick = () => {
  game.save({ ...game.source, ignore_unread: "on" });
  puzzleChanged();
  board.focus(selected);
};
byId("pencil").onclick = togglePencil;
byId("erase").onclick = () => erase();
byId("skip").onclick = () => give(0);
byId("solve").onclick = toggleSolution;
byId("restart").onclick = changing(() => game.change(game.start));
byId("automatic").onchange = changing(({ target }) => {
  game.view.automatic = target.checked;
  store.set("automatic", target.checked); // New puzzles start the same way.
});
byId("zoom").onchange = ({ target }) => {
  game.view.zoom = target.checked;
  game.save();
  show();
  board.revealCell(selected);
  board.reveal();
};
byId("start-playing").onclick = () => {
  chooseTab("play");
  board.focus(Math.max(0, game.digits.indexOf(0)));
};
addEventListener("serverback", () => game && judge(game, keep, show));
setUpCount(() => game.source);
setUpShare(() => game.source);
const openNew = (source, tab, message) => open(source, tab, null, message, true);
setUpForms({ game: () => game, focus: () => board.focus(selected), openNew });
setUpPhoto({ game: () => game, select, openNew });
setUpKeys({
  symbols: () => game.puzzle.symbols,
  isEditing,
  digit,
  move,
  erase,
  blank: () => (isEntering() ? give(0) : erase()),
  space: () => (isEntering() ? give(0) : togglePencil()),
  hint: () => isEntering() || hints.hint(),
  escape: () => chooseTab(game.view.tab),
});
startFrame({
  starts: { example: [{ puzzle: byId("board").dataset.example }, "play"], blank: [emptyGrid(9), "enter"] },
  open,
  picture,
  chooseTab,
  undo: changing(() => game.undo()),
  redo: changing(() => game.redo()),
});
